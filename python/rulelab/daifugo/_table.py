"""Numbers that follow from the options: the size of a table, of the deck and of the exchange."""

from typing import TYPE_CHECKING

from rulelab.daifugo._cards import SHORT_DECK
from rulelab.daifugo._notation import FACES, SUITS

if TYPE_CHECKING:
    from rulelab.daifugo._rules import Rules


def seats(rules: "Rules") -> int:
    """Players at one table (S4)."""
    return rules.players // rules.leagues


def faces(rules: "Rules") -> tuple[str, ...]:
    return SHORT_DECK if rules.short_deck else FACES


def natural_cards(rules: "Rules") -> int:
    return len(faces(rules)) * len(SUITS) * rules.decks


def dealt_cards(rules: "Rules") -> int:
    return natural_cards(rules) + rules.jokers - rules.set_aside


def seats_with_ranks(rules: "Rules") -> int:
    """Players who are dealt cards and exchange them once there are ranks (S3)."""
    return seats(rules) - (rules.beggar == "no_deal" and seats(rules) >= 5)


def most_odd_cards(rules: "Rules") -> int:
    """The most cards that a deal leaves over (D2)."""
    return max(dealt_cards(rules) % seats(rules), dealt_cards(rules) % seats_with_ranks(rules))


def _resolve(counts: str | tuple[int, ...], players: int) -> list[int]:
    if isinstance(counts, str):
        return [2, 1] if players >= 5 else [1]
    return list(counts)


def exchange(rules: "Rules") -> list[int]:
    return _resolve(rules.exchange, seats(rules))


def points(rules: "Rules") -> list[int]:
    return _resolve(rules.points, rules.players)


def exchanged(rules: "Rules") -> list[int]:
    """The entries of `exchange` that have a pair of players (X1)."""
    return exchange(rules)[: seats_with_ranks(rules) // 2]


def exchange_moves_cards(rules: "Rules") -> bool:
    counts = exchanged(rules)
    raised = rules.inheritance_tax > 0 or (rules.beggar == "streak" and seats(rules) >= 5)
    return any(counts) or (bool(counts) and raised)
