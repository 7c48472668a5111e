"""Where chance acts inside a game, the reference checks the engine's outcome and adopts it."""

from collections import Counter


class EngineChance:
    """`engine` is a game that is always one move ahead of the reference."""

    def __init__(self, engine):
        self.engine = engine

    def leader(self, allowed):
        assert self.engine.turn in allowed, f"seat {self.engine.turn} leads, not one of {allowed} (D4, D5)"
        return self.engine.turn

    def shares(self, hands, top, receivers):
        after = [Counter(hand.split()) for hand in self.engine.hands]
        shares = [list((after[seat] - Counter(hands[seat])).elements()) for seat in receivers]
        sizes = [len(hands[top][index :: len(receivers)]) for index in range(len(receivers))]
        assert [len(share) for share in shares] == sizes, f"shares {shares}, not of sizes {sizes} (F3)"
        assert Counter(card for share in shares for card in share) == Counter(hands[top]), "other cards (F3)"
        return shares

    def finishing_order(self, seats):
        game = self.engine.copy()
        if game.decision == "reform":
            game.play("reform 0")
        assert game.over, "20 passes in a row end the game (T3)"
        return sorted(seats, key=game.places.__getitem__)
