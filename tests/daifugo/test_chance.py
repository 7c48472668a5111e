"""Chance is fair: the `random` bot, the deal, and what the rules leave to luck."""

import random
from collections import Counter

import pytest
from scipy.stats import chi2, chisquare

from rulelab import _core
from rulelab.daifugo import Rules

from .batches import records
from .mixes import random_rules
from .notation import after, dealt, legal, play
from .positions import random_position

# The draws are seeded, so a test that passes once always does.
UNLIKELY = 1e-5


def assert_uniform(draws, outcomes):
    counts = Counter(draws)
    assert counts.keys() == set(outcomes)
    assert chisquare(list(counts.values())).pvalue > UNLIKELY


EVERY_KIND = dict.fromkeys(
    ("double_sequences", "skip_sequences", "rainbow_sequences", "emperor", "joker_extends"), True
)
POSITIONS = {
    "sets and sequences": lambda: after("", "3S 3H 4S 5S 5D 9C JK"),
    "read suits": lambda: after("", "3S 3H 4S 5S JK JK", lock="anytime", max_set="any"),
    "every kind": lambda: after("", "3S 3H 4S 4D 5D 6C 7S JK", extra_cuts=["5H"], **EVERY_KIND),
    "decks": lambda: after("", "3S 3S 3H 4S 4S 5S JK JK", decks=3, lock="lead", double_sequences=True),
    "graded": lambda: after("", "3S 4S 4H JK1 JK2 JK3", graded_jokers=True, max_set="any"),
    "graded follow": lambda: after(
        "JK2 JK3", "3S JK1 JK4 JK5", graded_jokers=True, killer_sets=True, joker_killer="any_three"
    ),
    "wild": lambda: after("", "5S JK JK", joker_use="wild", sequence_min=2),
    "quiet": lambda: after("4S", "9S JS JH JK", jack_back="any", jack_optional=True),
    "breach": lambda: after(
        "3S 3H, 7S 7H", "6S 6H 9S 9D JK", lock="anytime", lock_breach="foul", reverse_lock="once"
    ),
    "forbidden": lambda: after(
        "", "5S 5H 5D 5C JK", revolution=True, top_revolution="cannot_play", ranks=[1, 2]
    ),
    "lead card": lambda: dealt("3S 3D 4D JK | 9S", ranks=None, first_lead="card", lead_card_must_play=True),
    "bluff": lambda: after("", "3S 3S JK", decks=2, bluff=True, lead_may_pass=True),
    "stop": lambda: after("8S", "4S 4H 4D JK", eight_cut=True, four_stop=True),
    "give": lambda: dealt("3S 3S 3S 4H 5D JK | AS 2S JK", decks=3, exchange=[3]),
    "discard": lambda: play("3S 3S 4H TS TH | 9S", "TS TH", decks=2, ten_discard=True, effects_optional=True),
    "name": lambda: play("QS QH | 9S", "QS QH", queen_bomber=True),
    "hand out": lambda: play(
        "3S | 4H 4H 9H | 6D | 7C", "3S", ranks=[2, 1, 3, 4], decks=2, capital_fall="give"
    ),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_random_is_uniform_over_the_legal_moves(name):
    game = POSITIONS[name]()
    moves = legal(game)
    assert_uniform((game.bot_move("random", seed) for seed in range(100 * len(moves))), moves)


def test_random_is_uniform_under_random_mixes():
    statistic = freedom = 0
    for seed in range(150):
        rng = random.Random(seed)
        rules = random_rules(rng, listable=True)
        game = _core.DaifugoGame(rules._plan(), **random_position(rng, rules.to_dict()))
        for _ in range(6):
            if not game.over and 1 < game.count_moves(150) <= 150:
                moves = legal(game)
                counts = Counter(game.bot_move("random", rng.getrandbits(32)) for _ in range(25 * len(moves)))
                assert counts.keys() == moves, seed
                result = chisquare(list(counts.values()))
                assert result.pvalue > UNLIKELY / 100, seed
                statistic, freedom = statistic + result.statistic, freedom + len(moves) - 1
            if not game.over:
                game.play(game.bot_move("random", seed))
    assert chi2.sf(statistic, freedom) > UNLIKELY


@pytest.mark.rule("D1")
@pytest.mark.parametrize(
    "options",
    [{"players": 3, "jokers": 2}, {"players": 5}, {"players": 7, "decks": 3, "jokers": 5, "set_aside": 9}],
)
def test_each_card_goes_to_each_seat_alike(options):
    rules, deals = Rules(**options), 3000
    plan = rules._plan()
    counts = Counter()
    for seed in range(deals):
        for seat, hand in enumerate(_core.DaifugoGame.deal(plan, seed)["hands"]):
            counts.update((card, seat) for card in hand.split())
    naturals = [count for (card, _), count in counts.items() if card != "JK"]
    assert len(naturals) == 52 * rules.players
    assert chisquare(naturals).pvalue > UNLIKELY
    assert chisquare([counts["JK", seat] for seat in range(rules.players)]).pvalue > UNLIKELY


@pytest.mark.rule("D1")
def test_whole_deals_are_equally_likely():
    # Where four cards lie together shows a bias that each card alone would hide.
    plan = Rules(players=2, jokers=0, short_deck=True)._plan()
    deals = 20_000
    seen = Counter(
        tuple(card in _core.DaifugoGame.deal(plan, seed)["hands"][0] for card in ("3S", "3H", "AD", "2C"))
        for seed in range(deals)
    )
    ways = {0: 16 * 15 * 14 * 13, 1: 16 * 16 * 15 * 14, 2: 16 * 15 * 16 * 15}
    expected = [deals * ways[min(sum(held), 4 - sum(held))] / (32 * 31 * 30 * 29) for held in seen]
    assert chisquare(list(seen.values()), expected).pvalue > UNLIKELY


@pytest.mark.rule("D1")
def test_the_first_dealer_is_random():
    plan = Rules()._plan()
    assert_uniform((_core.DaifugoGame.deal(plan, seed)["dealer"] for seed in range(1000)), range(5))


@pytest.mark.rule("D2")
def test_random_odd_cards_go_to_any_players():
    plan = Rules(odd_cards="random")._plan()
    deals = [_core.DaifugoGame.deal(plan, seed, [1, 2, 3, 4, 5])["hands"] for seed in range(1000)]
    short = [tuple(seat for seat in range(5) if len(hands[seat].split()) == 10) for hands in deals]
    assert_uniform(short, [(one, other) for other in range(5) for one in range(other)])


@pytest.mark.rule("D7")
def test_reseating_is_a_fair_shuffle():
    seatings = [tuple(record["seating"]) for record in records(Rules(players=3, reseat_every=1), 600)[1:]]
    assert_uniform(seatings, [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)])


@pytest.mark.rule("F3")
def test_a_fallen_tops_cards_are_shared_at_random():
    plan = Rules(players=4, capital_fall="share")._plan()

    def share(seed):
        game = _core.DaifugoGame(plan, ["3S", "4H 5H 9H", "6D", "7C"], ranks=[2, 1, 3, 4], seed=seed)
        game.play("3S")
        return game.hands[3]

    assert_uniform(map(share, range(600)), ["4H 7C", "5H 7C", "7C 9H"])
