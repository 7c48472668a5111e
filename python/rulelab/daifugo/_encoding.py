"""A view as an array, and the words of which moves are made."""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from rulelab.daifugo import _table
from rulelab.daifugo._cards import CARDS
from rulelab.daifugo._game import MAX_LEGAL_MOVES
from rulelab.daifugo._notation import FACES, JOKER, KEYWORDS, SUITS
from rulelab.daifugo._rules import MAX_PLAYERS, MAX_REFORMS, Rules
from rulelab.daifugo._view import TOP_JOKER, View, cards_of

_DECISIONS = ("play", "stop", "doubt", "give", "discard", "name", "hand_out", "cataclysm", "reform")
_FLAGS = ("reversed", "revolution", "backwards", "number_lock")
_STRENGTHS = TOP_JOKER + 2  # From the step below the weakest value.


def _too_many_moves(rules: Rules) -> str | None:
    cards = _table.dealt_cards(rules)
    for phase in rules._phases():
        # A doubt can leave nearly all the cards in one hand.
        largest = cards if phase.max_set == "any" else int(phase.max_set)
        claims = sum(math.comb(cards, size) for size in range(1, min(largest, cards) + 1)) * len(FACES)
        if phase.bluff and claims > MAX_LEGAL_MOVES:
            return f"with bluff a hand can have over {MAX_LEGAL_MOVES:,} face-down leads; lower max_set to 2"
    hand = -(-cards // _table.seats_with_ranks(rules))
    for count in _table.exchanged(rules) if rules.exchange_return == "chosen" else ():
        held = min(hand + min(count, hand) * (rules.exchange_order == "tribute_first"), cards)
        if math.comb(held, min(count, hand)) > MAX_LEGAL_MOVES and rules.decks == 1:
            return f"there are over {MAX_LEGAL_MOVES:,} ways to give {count} of {held} cards in the exchange"
    return None


class Encoding:
    """The same for all rules with as many seats and ungraded jokers, so a network can try other rules."""

    def __init__(self, rules: Rules) -> None:
        grades = range(1, rules.jokers + 1) if rules.graded_jokers else ()
        jokers = (JOKER, *(f"{JOKER}{grade}" for grade in grades))
        roles = (face + suit for face in ("-", *FACES, "+") for suit in (*SUITS, ""))
        wilds = (f"{joker}={role}" for joker, role in itertools.product(jokers, roles))
        numbers = map(str, range(max(MAX_PLAYERS, MAX_REFORMS)))
        # "3" is both a value and a seat.
        self.words = tuple(dict.fromkeys((*CARDS, *jokers, *wilds, *FACES, *numbers, *KEYWORDS)))
        self.repeats = max(rules.decks, 1 if grades else rules.jokers)
        self.refusal = _too_many_moves(rules)

        self._seats, self._cards = _table.seats(rules), _table.dealt_cards(rules)
        copies = dict.fromkeys(CARDS, rules.decks) | dict.fromkeys(jokers, 1) | {JOKER: rules.jokers or 1}
        self._slots = {card: (slot, 1 / count) for slot, (card, count) in enumerate(copies.items())}
        sizes = {
            **dict.fromkeys(("hand", "unseen", "played", "table"), len(copies)),
            "known": len(copies) * (self._seats - 1),
            "table_strength": _STRENGTHS,
            "table_size": 1,
            "lock": len(SUITS),
            **dict.fromkeys(_FLAGS, 1),
            "decision": len(_DECISIONS),
            "asked": 1,
            **dict.fromkeys(("hand_sizes", "ranks", "turn", "table_seat", "passed", "out"), self._seats),
        }
        ends = list(itertools.accumulate(sizes.values()))
        self.fields = {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}
        self._at = {name: span.start for name, span in self.fields.items()}
        self._size = ends[-1]

    def observe(self, view: View) -> NDArray[np.float32]:
        at, values = self._at, [0.0] * self._size
        table = cards_of(view.table) if view.table else ()
        piles = {
            at["hand"]: view.hand,
            at["unseen"]: view.unseen,
            at["played"]: view.played,
            at["table"]: table,
        }
        for offset in range(1, self._seats):
            piles[at["known"] + (offset - 1) * len(self._slots)] = view.known[
                (view.seat + offset) % self._seats
            ]
        for start, cards in piles.items():
            for card in cards:
                slot, share = self._slots[card]
                values[start + slot] += share
        if view.table:
            values[at["table_strength"] + view.strength(view.table) + 1] = 1
            values[at["table_size"]] = (len(table) + view.table.count("?")) / self._cards
        for suit in view.lock:
            values[at["lock"] + SUITS.index(suit)] = 1
        for flag in _FLAGS:
            values[at[flag]] = getattr(view, flag)
        if view.decision:
            values[at["decision"] + _DECISIONS.index(view.decision)] = 1
        values[at["asked"]] = min(view.asked / self._cards, 1)  # A bomb may ask for more values.
        for seat in range(self._seats):
            offset = (seat - view.seat) % self._seats
            values[at["hand_sizes"] + offset] = view.hand_sizes[seat] / self._cards
            values[at["ranks"] + offset] = view.ranks[seat] / self._seats if view.ranks else 0
            values[at["turn"] + offset] = seat == view.turn
            values[at["table_seat"] + offset] = seat == view.table_seat
            values[at["passed"] + offset] = seat in view.passed
            values[at["out"] + offset] = seat in view.out
        return np.array(values, np.float32)
