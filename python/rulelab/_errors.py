"""What rulelab raises and warns."""


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the cause."""


class RuleWarning(UserWarning):
    """A run went ahead, but a rule in it may not do what the user hoped."""
