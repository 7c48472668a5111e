"""Players outside the engine: functions, networks, learning agents and people. It knows no game."""
