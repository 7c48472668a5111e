"""Players that are written in Python: functions, networks and learning agents. It knows no game."""
