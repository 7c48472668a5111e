"""The protocol's tables of 8 × 15 integers, to and from cards and moves."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from rulelab._errors import InputError
from rulelab.daifugo._cards import CARDS
from rulelab.daifugo._notation import FACES, JOKER, SUITS

PLAYERS = 5
VERSION = 20070
COLUMNS, CELLS = 15, 120
TABLE_BYTES = 4 * CELLS
PASS = "pass"
DECK = (*CARDS, JOKER)
NAME_LENGTH = 9
GO_ON, GAME_OVER, ALL_OVER = 0, 1, 2
REFUSED, ACCEPTED = 8, 9
NOBODY = 6

_FACES = ("-", *FACES, "+")
_CARD, _JOKER = 1, 2
_JOKER_ROW = 4
_CARD_CELLS = 5 * COLUMNS
_FLAGS, _PLAYER_FACTS = 5 * COLUMNS, 6 * COLUMNS

Table = Sequence[int]  # Row by row.


class ProtocolError(InputError):
    """The other side sent nonsense, fell silent or left."""


def pack(numbers: Sequence[int], order: str = ">") -> bytes:
    return struct.pack(f"{order}{len(numbers)}i", *numbers)


def unpack(data: bytes, order: str = ">") -> tuple[int, ...]:
    return struct.unpack(f"{order}{len(data) // 4}i", data)


def greeting(name: str) -> Table:
    table = [0] * CELLS
    table[0] = VERSION
    table[COLUMNS : COLUMNS + len(name)] = map(ord, name)
    return table


def read_greeting(table: Table) -> str:
    """The client's name."""
    if table[0] != VERSION:
        raise ProtocolError(f"greeted with version {table[0]}, but this server speaks version {VERSION}")
    name = bytes(code % 256 for code in table[COLUMNS : COLUMNS + NAME_LENGTH]).partition(b"\0")[0]
    return "".join(char if char.isprintable() else "?" for char in name.decode(errors="replace"))


def _marks(table: Table) -> Iterator[tuple[int, int, bool]]:
    """The row and the column of each card, and whether it is the joker."""
    for cell, mark in enumerate(table[:_CARD_CELLS]):
        if mark not in (0, _CARD, _JOKER):
            raise ProtocolError(
                f"sent a table with {mark} in [{cell // COLUMNS}][{cell % COLUMNS}], not 0, 1 or 2"
            )
        if mark:
            yield *divmod(cell, COLUMNS), mark == _JOKER


def _natural(row: int, column: int) -> str:
    if row == _JOKER_ROW or _FACES[column] not in FACES:
        raise ProtocolError(f"sent a table with a card in [{row}][{column}], which only the joker may take")
    return _FACES[column] + SUITS[row]


def _cell(card: str) -> int:
    return SUITS.index(card[1]) * COLUMNS + _FACES.index(card[0])


def hand_table(cards: Iterable[str]) -> list[int]:
    """A hand, or a gift."""
    table = [0] * CELLS
    for card in cards:
        if card == JOKER:
            table[_JOKER_ROW * COLUMNS + 1] = _JOKER
        else:
            table[_cell(card)] = _CARD
    return table


def read_cards(table: Table) -> list[str]:
    return [JOKER if joker else _natural(row, column) for row, column, joker in _marks(table)]


def play_table(move: str, revolution: bool) -> list[int]:
    words = [] if move == PASS else move.split()
    naturals = [word for word in words if not word.startswith(JOKER)]
    table = hand_table(naturals)
    if words == [JOKER]:
        table[0 if revolution else COLUMNS - 1] = _JOKER  # Where the tournament's own client puts it.
    elif len(naturals) < len(words):
        role = next(word for word in words if word.startswith(JOKER)).partition("=")[2]
        # Without a suit it is the fifth card of a set, or one whose suit nothing reads.
        column = range(_FACES.index(role[0]), _CARD_CELLS, COLUMNS)
        table[_cell(role) if len(role) == 2 else next(cell for cell in column if not table[cell])] = _JOKER
    return table


def read_play(table: Table) -> str:
    """The move that a table spells. It may be no legal one, or none at all."""
    marks = list(_marks(table))
    words = []
    for row, column, joker in marks:
        if not joker:
            words.append(_natural(row, column))
        elif row == _JOKER_ROW:
            words.append(f"{JOKER}={_FACES[column] if len(marks) == len(SUITS) + 1 else '?'}")
        else:
            words.append(JOKER if len(marks) == 1 else f"{JOKER}={_FACES[column]}{SUITS[row]}")
    return " ".join(words) or PASS


def suits_of(table: Table) -> set[int]:
    return {row for row, _, _ in _marks(table) if row != _JOKER_ROW}


def gift_size(rank: int) -> int:
    return max(3 - rank, 0)


def strongest(cards: Iterable[str], count: int) -> list[str]:
    """A tribute: the joker, then from the top down, spades first."""
    return sorted(cards, key=lambda card: (-(DECK.index(card) // len(SUITS)), DECK.index(card)))[:count]


@dataclass(frozen=True, kw_only=True)
class Status:
    """Rows 5 and 6. Lists go by player, but for `seating`, which has the player in each seat."""

    counts: Sequence[int]
    ranks: Sequence[int] | None
    seating: Sequence[int]
    mover: int
    dealing: bool = False
    to_give: int = 0
    yours: bool = False
    empty: bool = False
    revolution: bool = False
    lock: bool = False

    def under(self, cards: Table) -> Table:
        flags = [
            self.dealing,
            self.to_give,
            self.yours,
            self.mover,
            self.empty,
            0,
            self.revolution,
            self.lock,
        ]
        ranks = [rank - 1 for rank in self.ranks or [1] * PLAYERS]
        rows = [*flags, *[0] * (COLUMNS - len(flags)), *self.counts, *ranks, *self.seating, *[0] * COLUMNS]
        return [*cards[:_CARD_CELLS], *rows]

    @classmethod
    def read(cls, table: Table) -> Self:
        dealing, to_give, yours, mover, empty, _, revolution, lock = table[_FLAGS : _FLAGS + 8]
        counts, ranks, seating = (table[_PLAYER_FACTS + PLAYERS * i :][:PLAYERS] for i in range(3))
        players = list(range(PLAYERS))
        if sorted(seating) != players:
            raise ProtocolError(f"sent the seating {list(seating)}, which is not the players 0 to 4")
        if min(counts) < 0 or sum(counts) > len(DECK):
            raise ProtocolError(f"sent the hand sizes {list(counts)}, which no deck allows")
        if mover not in (*players, NOBODY):
            raise ProtocolError(f"named player {mover} as the one to move")
        return cls(
            counts=counts,
            # The stock server overwrites the ranks as players go out.
            ranks=[rank + 1 for rank in ranks] if sorted(ranks) == players else None,
            seating=seating,
            mover=mover,
            dealing=bool(dealing),
            to_give=to_give if 0 < to_give < PLAYERS else 0,
            yours=bool(yours),
            empty=bool(empty),
            revolution=bool(revolution),
            lock=bool(lock),
        )
