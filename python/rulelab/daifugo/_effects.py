"""A user's own card effects: any effect, on any value or card, in any number."""

import functools
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple

from rulelab._errors import InputError
from rulelab._options import Choice, Integer, Kind, fold, quote, suggest
from rulelab.daifugo._cards import Target
from rulelab.daifugo._notation import JOKER

NO_LIMIT = 1000
MAX_EFFECTS = 64

EFFECTS = Choice(
    {
        "cut": "the trick ends at once",
        "back": "the order turns over until the trick ends",
        "revolution": "the order turns over until the game ends",
        "skip": "play skips {} player(s)",
        "pass": "the player gives {} card(s) to the next player",
        "discard": "the player discards {} card(s)",
        "direction": "the direction of play turns",
        "bomb": "the player names {} value(s), which everyone discards",
    },
    aliases={
        **{"切り": "cut", "バック": "back", "革命": "revolution", "スキップ": "skip", "飛ばし": "skip"},
        **{"渡し": "pass", "捨て": "discard", "リバース": "direction", "ボンバー": "bomb"},
        **{"切牌": "cut", "反转": "back", "跳过": "skip", "传牌": "pass", "弃牌": "discard"},
        **{"转向": "direction", "炸弹": "bomb"},
    },
)
_WITH_AMOUNT = ("skip", "pass", "discard", "bomb")
_COUNT = Integer(1, NO_LIMIT - 1)
_KEYS = ("effect", "on", "cards", "amount")
_SHORT_FORM = re.compile(
    r"(?P<effect>\S+)(?: (?P<amount>\S+))? on (?P<on>\S+?)(?: ?[x×] ?(?P<cards>\S+))?", re.I
)


class Effect(NamedTuple):
    effect: str
    on: str
    fewest: int
    most: int
    amount: int
    """0 for as many as the play has of those cards."""

    def __str__(self) -> str:
        amount = f" {self.amount}" if self.amount else ""
        cards = f" x{self.fewest}+" if self.most == NO_LIMIT else f" x{self.fewest}"
        return f"{self.effect}{amount} on {self.on}{'' if cards == ' x1+' else cards}"

    def sentence(self) -> str:
        count = f"{self.fewest} or more" if self.most == NO_LIMIT else f"exactly {self.fewest}"
        cards = "top jokers" if self.on == JOKER else f"of the {self.on}"
        result = EFFECTS.meanings()[self.effect].format(self.amount or "that many")
        return f"When a play has {count} {cards}, {result}."


@functools.lru_cache(maxsize=1024)
def effect_of(checked: str) -> Effect:
    """The parts of an entry of `Rules.effects`."""
    return _from_text("effects", checked)


def _from_text(name: str, text: str) -> Effect:
    match = _SHORT_FORM.fullmatch(" ".join(unicodedata.normalize("NFKC", text[:200]).split()))
    if match is None:
        raise OwnEffect().refusal(name, text)
    table: dict[str, object] = {key: part for key, part in match.groupdict().items() if part}
    if match["amount"]:
        table["amount"] = _COUNT.read(match["amount"])
    return _from_table(name, table)


def _from_table(name: str, entry: Mapping[Any, object]) -> Effect:
    table = {fold(key) if isinstance(key, str) else key: value for key, value in entry.items()}
    for key in table:
        if key not in _KEYS:
            hint = suggest(key, _KEYS) or f"; the keys are {', '.join(_KEYS)}"
            raise InputError(f"{name} has the unknown key {quote(key)}{hint}")
    for key in ("effect", "on"):
        if key not in table:
            raise InputError(f'{name} lacks "{key}", as in {{effect = "skip", on = "5"}}')
    effect = EFFECTS.check(f"{name}: the effect", table["effect"])
    on = Target().check(f"{name}: on", table["on"])
    amount = _COUNT.check(f"{name}: amount", table["amount"]) if "amount" in table else 0
    if amount and effect not in _WITH_AMOUNT:
        raise InputError(f"{name}: {effect} takes no amount; only {', '.join(_WITH_AMOUNT)} do")
    return Effect(effect, on, *_card_range(name, table.get("cards", "1+")), amount)


def _card_range(name: str, cards: object) -> tuple[int, int]:
    count, open_ended = cards, False
    if isinstance(cards, str):
        text = unicodedata.normalize("NFKC", cards).strip()
        count, open_ended = _COUNT.read(text.removesuffix("+")), text.endswith("+")
    try:
        fewest = _COUNT.check(name, count)
    except InputError:
        raise InputError(
            f'{name}: cards must be {_COUNT.describe()}, or "2+" for two or more, not {quote(cards)}'
        ) from None
    return fewest, NO_LIMIT if open_ended else fewest


class OwnEffect(Kind):
    """A table or a short text, kept as the text."""

    engine_type = "list"

    def describe(self) -> str:
        return 'a text such as "skip on 5H" or a table such as {effect = "skip", on = "5H"}'

    def check(self, name: str, value: object) -> str:
        if isinstance(value, str):
            return str(_from_text(name, value))
        if isinstance(value, Mapping):
            return str(_from_table(name, value))
        raise self.refusal(name, value)

    def encode(self, value: Any) -> list[object]:
        effect, on, fewest, most, amount = effect_of(value)
        return [EFFECTS.encode(effect), Target().encode(on), fewest, most, amount]
