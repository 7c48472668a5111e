"""Options whose values are cards or card values."""

from collections.abc import Iterable
from typing import Any

from rulelab._options import Kind
from rulelab._options.kinds import whole_number
from rulelab.daifugo._notation import FACES, JOKER, SUITS, card_text

CARDS = tuple(face + suit for face in FACES for suit in SUITS)
SHORT_DECK = tuple("345JQKA2")


class _CardWord(Kind):
    engine_type = "int"
    words: tuple[str, ...]

    def check(self, name: str, value: object) -> str:
        number = whole_number(value)
        text = str(number) if number is not None and 0 <= number <= 10 else value
        if not isinstance(text, str) or card_text(text) not in self.words:
            raise self.refusal(name, value)
        return card_text(text)


class Face(_CardWord):
    """One of some card values. The engine counts them from the 3."""

    def __init__(self, faces: Iterable[str] = FACES) -> None:
        self.words = tuple(faces)

    def describe(self) -> str:
        return f"one of the values {' '.join(self.words)}"

    def encode(self, value: Any) -> int:
        return FACES.index(value)


class Card(_CardWord):
    """A natural card."""

    words = CARDS

    def describe(self) -> str:
        return "a card such as 3D"

    def encode(self, value: Any) -> int:
        return CARDS.index(value)


class Target(_CardWord):
    """The cards that a rule is put on. The engine gets a bit for each card, then one for a joker."""

    words = (*FACES, *CARDS, JOKER)

    def describe(self) -> str:
        return "a value such as 9, a card such as KH, or JK"

    def encode(self, value: Any) -> int:
        if value == JOKER:
            return 1 << len(CARDS)
        return sum(1 << index for index, card in enumerate(CARDS) if card.startswith(value))
