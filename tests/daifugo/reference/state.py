"""What lies on the table and in the hands, and how a player is asked for a move."""

from typing import NamedTuple

from .order import Order
from .rules import choices
from .standings import Standings
from .trick import Trick


class Question(NamedTuple):
    """The rules are generators that yield one of these, and are sent what the chosen text maps to."""

    seat: int
    decision: str
    moves: dict


class GameOver(Exception):
    def __init__(self, places, cut_short=False):
        self.places, self.cut_short = places, cut_short


class State:
    def __init__(self, rules, hands, ranks, reverse, chance):
        self.rules = rules
        self.chance = chance
        self.hands = [hand.split() for hand in hands]
        self.players = len(hands)
        self.ranks = ranks
        self.by_rank = sorted(range(self.players), key=ranks.__getitem__) if ranks else []
        self.top, self.bottom = (self.by_rank[0], self.by_rank[-1]) if ranks else (None, None)
        self.order = Order(revolution=reverse, seen=reverse)
        self.trick = Trick(rules)
        self.standings = Standings(self.players, rules.foul_vs_fall)
        self.direction = 1
        self.turns = 0
        self.passes_in_a_row = 0
        self.must_play = None  # D6
        self.numbers = None  # F7, until it has happened
        self.capital_fell = False  # F3 and not F6, for S4
        self.top_must_counter = False  # F6
        self.played = []  # S6
        self.claim = None  # S6, while it may be doubted

    def others(self, seat, direction=1):
        """The other players still in, starting on the left of `seat`; with -1, on its right."""
        seats = ((seat + n * direction * self.direction) % self.players for n in range(1, self.players))
        return [other for other in seats if other in self.standings.still_in]

    def take(self, seat, cards):
        for card in cards:
            self.hands[seat].remove(card)

    def hand_over(self, giver, receiver, cards):
        self.take(giver, cards)
        self.hands[receiver] += cards

    def swap_hands(self, one, other):
        self.hands[one], self.hands[other] = self.hands[other], self.hands[one]

    def ask_for_cards(self, seat, decision, sizes):
        hand = self.rules.weakest_first(self.hands[seat])
        picks = [cards for size in sizes for cards in choices(hand, size)]
        return Question(seat, decision, {" ".join([decision, *c]) if c else "decline": c for c in picks})
