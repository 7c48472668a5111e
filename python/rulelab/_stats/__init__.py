"""From integer counts to figures with intervals. Knows no game."""
