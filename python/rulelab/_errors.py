"""What rulelab raises and warns."""


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the cause."""


class IllegalMoveError(InputError):
    """A move cannot be read, or the rules forbid it. The game is as it was."""


class BotError(InputError):
    """A bot of the user's own raised an exception or made an illegal move."""

    record: dict[str, object]
    """The game up to that move, as `rulelab replay` and `Game.from_record` read it."""


class RuleWarning(UserWarning):
    """A run went ahead, but a rule in it may not do what the user hoped."""
