"""Players who drive a series themselves: a person at the terminal, and learning agents. It knows no game."""
