"""Which bot each player is. The one place that reads what users write for bots."""

import re
from collections.abc import Sequence

from rulelab._errors import InputError
from rulelab._protocol import Adapter
from rulelab._options import quote
from rulelab._text import choose


def read_bots(adapter: Adapter, bots: object) -> tuple[str, ...]:
    """The names as the engine spells them: one for all, or one for each player."""
    if bots is None:
        bots = adapter.default_bot
    if isinstance(bots, str):
        bots = re.split("[,，、]", bots)
    if not isinstance(bots, Sequence) or not bots:
        raise InputError(f"bots must be one name, or a list with a name for each player, not {quote(bots)}")
    return tuple(bot if bot in adapter.bots else choose("bot", bot, adapter.bots) for bot in bots)


def seat_bots(bots: tuple[str, ...], players: int) -> tuple[str, ...]:
    if len(bots) not in (1, players):
        raise InputError(
            f"there are {len(bots)} bots for {players} players; name one for all, or one for each"
        )
    return bots * (players // len(bots))
