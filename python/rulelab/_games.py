"""The games that rulelab knows. A game is a package `rulelab.<name>` with `Rules` and `_adapter.ADAPTER`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from rulelab._errors import InputError
from rulelab._options import fold, quote
from rulelab._text import choose

if TYPE_CHECKING:
    from rulelab._options import BaseRules
    from rulelab._protocol import Adapter

GAMES = ("daifugo", "longgang")
DEFAULT_GAME = GAMES[0]
_OTHER_NAMES = {
    **dict.fromkeys(("daifugō", "daihinmin", "大富豪", "大貧民", "大贫民"), "daifugo"),
    **dict.fromkeys(("龙港", "龙港麻将"), "longgang"),
}


def game_name(text: object) -> str:
    """The game that a user means."""
    other = _OTHER_NAMES.get(fold(text)) if isinstance(text, str) else None
    return other or choose("game", text, GAMES)


def rules_class(game: str) -> type[BaseRules]:
    found: type[BaseRules] = import_module(f"rulelab.{game_name(game)}").Rules
    return found


def adapter(game: str) -> Adapter:
    found: Adapter = import_module(f"rulelab.{game}._adapter").ADAPTER
    return found


def game_of(rules: object) -> str:
    """The game whose rules these are."""
    for game in GAMES:
        if isinstance(rules, import_module(f"rulelab.{game}").Rules):
            return game
    raise InputError(f"expected rules, such as {DEFAULT_GAME}.Rules.preset('basic'), not {quote(rules)}")
