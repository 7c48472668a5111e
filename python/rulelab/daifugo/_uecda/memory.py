"""What a client has seen of a game, and a whole game that agrees with it.

No bot reads a hidden card, so each decides in such a game as it would in the real one.
"""

from collections.abc import Sequence

from rulelab._errors import InputError
from rulelab.daifugo._game import Game
from rulelab.daifugo._rules import Rules
from rulelab.daifugo._uecda.tables import DECK, PLAYERS, Status, gift_size, strongest
from rulelab.daifugo._view import cards_of

_LEAD_CARD = "3D"


class Memory:
    """Everything here goes by seat."""

    def __init__(self, rules: Rules, player: int, deal: Status, cards: Sequence[str]) -> None:
        self._rules = rules
        self._seat = deal.seating.index(player)
        self._sizes = [deal.counts[other] for other in deal.seating]
        self._ranks = deal.ranks and [deal.ranks[other] for other in deal.seating]
        self._moves: list[tuple[int, str]] = []
        self._leader: int | None = None

        rank = self._ranks[self._seat] if self._ranks else (PLAYERS + 1) // 2
        self._is_rich = gift_size(rank) > 0
        self._partner = self._ranks.index(PLAYERS + 1 - rank) if self._ranks else self._seat
        self._shown = set(cards)
        # The richer player is not told which cards were the tribute. If they were its best, it learns the
        # least about its partner's other cards, so nothing that it then concludes is false.
        self._tribute = set(strongest(cards, gift_size(min(rank, PLAYERS + 1 - rank))))
        # Until the exchange is over, the tribute counts as handed back.
        self._hand = self._shown - self._tribute if self._is_rich else self._shown

    def begin_play(self, hand: Sequence[str], leader: int) -> None:
        self._hand, self._leader = set(hand), leader

    def note(self, seat: int, move: str) -> None:
        self._moves.append((seat, move))

    def _hands_after_exchange(self) -> list[set[str]]:
        hands: list[set[str]] = [set() for _ in range(PLAYERS)]
        hands[self._seat] |= self._hand
        hands[self._partner] |= self._shown - self._hand
        for seat, move in self._moves:
            hands[seat].update(cards_of(move))
        if self._leader is not None and not any(_LEAD_CARD in hand for hand in hands):
            hands[self._leader].add(_LEAD_CARD)
        # The partner first, and from the weakest up: a payer has nothing better than its tribute.
        unseen = strongest(set(DECK).difference(*hands), len(DECK))
        for seat in sorted(range(PLAYERS), key=lambda seat: seat != self._partner):
            while unseen and len(hands[seat]) < self._sizes[seat]:
                hands[seat].add(unseen.pop())
        return hands

    def _with_exchange(self) -> Game:
        hands, gifts = self._hands_after_exchange(), []
        for rank in (1, 2) if self._ranks else ():
            rich, poor = (self._ranks or []).index(rank), (self._ranks or []).index(PLAYERS + 1 - rank)
            tribute = gift = set(strongest(hands[poor], gift_size(rank)))
            if self._seat in (rich, poor):
                tribute = self._tribute
                gift = self._shown - self._hand if self._is_rich else self._hand - (self._shown - tribute)
            hands[rich], hands[poor] = (hands[rich] | gift) - tribute, (hands[poor] - gift) | tribute
            gifts.append((rich, " ".join(["give", *gift])))
        game = Game.from_hands(
            self._rules, [" ".join(hand) for hand in hands], ranks=self._ranks, exchange=True
        )
        if self._leader is None:
            gifts = gifts[: [seat for seat, _ in gifts].index(self._seat)]
        return self._replayed(game, [*gifts, *self._moves])

    def _without_exchange(self) -> Game:
        hands = [" ".join(hand) for hand in self._hands_after_exchange()]
        game = Game.from_hands(self._rules, hands, ranks=self._ranks, leader=self._leader or 0)
        return self._replayed(game, self._moves)

    def _replayed(self, game: Game, moves: Sequence[tuple[int, str]]) -> Game:
        for seat, move in [*moves, (self._seat, None)]:
            if game.turn != seat:
                raise InputError(f"the turn went to seat {seat}, not {game.turn}")
            if move is not None:
                game.play(move)
        return game

    def game(self) -> Game:
        """With this player to move. Raises InputError if the rules allow no such game."""
        if self._leader is None:
            if not self._is_rich:
                raise InputError("a gift was asked of a player who has neither rank 1 nor rank 2")
            return self._with_exchange()
        try:
            return self._with_exchange()
        except InputError:
            return self._without_exchange()  # A server may have the exchange switched off.
