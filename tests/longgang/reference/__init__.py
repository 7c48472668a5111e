"""The rulebook in slow, plain Python. It shares no code with rulelab, and reads only the options' values."""
