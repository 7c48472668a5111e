"""What happens between games, checked on the records of one series (section 3, R5, X8, S3-S5)."""

from collections import Counter
from typing import NamedTuple

from .before_play import beggar_rule
from .rules import Rules, is_joker


class Outcome(NamedTuple):
    """One game across the tables. Lists of players are by seat, or best first."""

    records: list
    games: list
    seating: list
    by_rank: list | None
    by_place: list


def check_series(options, records, replay):
    """Returns an Outcome for each game. `replay` turns a record into a finished reference game."""
    leagues = options["leagues"]
    seats = options["players"] // leagues
    tables = [Table(options, list(range(n * seats, (n + 1) * seats))) for n in range(leagues)]
    outcomes = []
    for number in range(len(records) // leagues):
        group = records[number * leagues : (number + 1) * leagues]
        assert [(record["game"], record["table"]) for record in group] == [
            (number, n) for n in range(leagues)
        ]
        for table, record in zip(tables, group, strict=True):
            table.check_start(number, record)
        by_rank = [player for table in tables for player in table.by_rank or ()] or None
        seating = [player for table in tables for player in table.seating]

        games = [replay(record) for record in group]
        for record, game in zip(group, games, strict=True):
            assert game.places == record["places"], "the places of the record are not those of its moves"
        orders = move_between_tables(
            [table.finishers(game) for table, game in zip(tables, games, strict=True)],
            [table.fallen_top(game) for table, game in zip(tables, games, strict=True)],
        )
        for table, game, order in zip(tables, games, orders, strict=True):
            table.finish(game, order)
        outcomes.append(Outcome(group, games, seating, by_rank, [p for order in orders for p in order]))
    return outcomes


def move_between_tables(finishers, fallen):
    """S4. Takes and returns each table's players, best first."""
    up, down = [[] for _ in range(len(finishers) + 1)], [[] for _ in range(len(finishers) + 1)]
    for lower in range(1, len(finishers)):
        down[lower] = finishers[lower - 1][-2:] if fallen[lower - 1] is None else [fallen[lower - 1]]
        up[lower] = [player for player in finishers[lower] if player != fallen[lower]][: len(down[lower])]
    orders = []
    for n, players in enumerate(finishers):
        staying = [player for player in players if player not in up[n] + down[n + 1]] + up[n + 1]
        orders.append(staying + down[n] if n and fallen[n - 1] is not None else down[n] + staying)
    return orders


class Table:
    def __init__(self, options, seating):
        self.options = options
        self.seating = seating
        self.by_rank = None
        self.top_wins = self.bottom_losses = 0
        self.reform = None
        self.carried = False

    def finishers(self, game):
        return [player for _, player in sorted(zip(game.places, self.seating, strict=True))]

    def fallen_top(self, game):
        seat = game.state.standings.fallen_top
        return None if seat is None else self.seating[seat]

    def finish(self, game, order):
        old = self.by_rank or [None]
        self.top_wins = self.top_wins + 1 if order[0] == old[0] else 1
        self.bottom_losses = self.bottom_losses + 1 if order[-1] == old[-1] else 1
        newcomers = (player for player in order if player not in self.seating)
        self.seating = [player if player in order else next(newcomers) for player in list(self.seating)]
        self.by_rank = order
        self.carried = game.state.order.revolution
        if game.reform_chosen is not None:
            self.reform = game.reform_chosen

    def check_start(self, number, record):
        rules = Rules(self.options, self.reform)
        assert record.get("reform") == self.reform, "S5"
        assert record["exchange"]
        starts_reversed = rules.start_reversed or (rules.revolution_carries and self.carried)
        assert (record.get("reversed", False) or rules.start_reversed) == starts_reversed, "R5"

        if rules.reset_every and number % rules.reset_every == 0:
            self.by_rank = None
        if self.by_rank and rules.seating != "fixed":
            self.seating = self.by_rank[:: 1 if rules.seating == "by_rank" else -1]
        elif number and rules.reseat_every and number % rules.reseat_every == 0:
            assert sorted(record["seating"]) == sorted(self.seating), "D7"
            self.seating = list(record["seating"])
        assert list(record["seating"]) == self.seating, "D7, S4"

        ranks = [self.by_rank.index(player) + 1 for player in self.seating] if self.by_rank else None
        assert record.get("ranks") == ranks, "ranks"
        if ranks:
            assert (record["top_wins"], record["bottom_losses"]) == (self.top_wins, self.bottom_losses), (
                "runs"
            )
        check_deal(rules, [hand.split() for hand in record["hands"]], ranks, record.get("dealer"))


def check_deal(rules, hands, ranks, dealer):
    """D1-D3 and S3."""
    players = len(hands)
    deck, dealt = Counter(rules.deck()), Counter(card for hand in hands for card in hand)
    assert dealt <= deck, "cards that are not in the deck"
    assert rules.aside_jokers or not any(map(is_joker, deck - dealt)), "a joker was set aside (D3)"

    if ranks:
        dealer = ranks.index(players)
    takers = [(dealer + 1 + n) % players for n in range(players)]
    if ranks and beggar_rule(rules, players) == "no_deal":
        takers.remove(dealer)
    each, odd = divmod(deck.total() - rules.set_aside, len(takers))
    sizes = [each * (seat in takers) for seat in range(players)]

    how = rules.odd_cards if ranks or rules.odd_cards in ("random", "aside") else "in_turn"
    if how == "from_top":
        takers.sort(key=lambda seat: (seat - ranks.index(1)) % players)
    elif how == "by_rank":
        takers.sort(key=ranks.__getitem__)
    elif how == "random":
        takers.sort(key=lambda seat: -len(hands[seat]))
    elif how == "top":
        takers = [ranks.index(1)] * odd
    elif how == "aside":
        takers = []
    for seat in takers[:odd]:
        sizes[seat] += 1
    assert [len(hand) for hand in hands] == sizes, f"hands should have {sizes} cards (D2)"
