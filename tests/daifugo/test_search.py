"""The bot `search`, and bots' settings."""

import _thread
import random
import threading

import pytest

from rulelab import _core
from rulelab.daifugo import Game, Rules

from .batches import make_job, position, totals
from .mixes import random_rules

UECDA = Rules.preset("uecda")
LONGEST = "search:10000000"


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("UECda-default", "uecda_default"),
        (" Search : 500 ", "search:500"),
        ("search:playouts=10_000", "search:10000"),
        ("search:1e4", "search:10000"),
        ("search:2000", "search"),
        ("heuristic:mistakes=.10", "heuristic:0.1"),
        ("heuristic:1.0", "heuristic:1"),
        ("heuristic:0", "heuristic"),
    ],
)
def test_a_bot_has_one_name(spelling, name):
    assert _core.daifugo_bot_name(spelling) == name


@pytest.mark.parametrize(
    "setting", ["", "0", "-5", "1.5", "10000001", "1e999", "nan", "9:9", "mistakes=1", "多"]
)
def test_a_bad_budget_is_refused(setting):
    with pytest.raises(_core.EngineError, match="playouts from 1 to 10,000,000"):
        _core.daifugo_bot_name(f"search:{setting}")


@pytest.mark.parametrize("setting", ["", "-0.1", "1.1", "10%", "0,1", "playouts=1"])
def test_a_bad_rate_of_mistakes_is_refused(setting):
    with pytest.raises(_core.EngineError, match="mistakes from 0 to 1"):
        _core.daifugo_bot_name(f"heuristic:{setting}")


def test_a_bot_without_settings_takes_none():
    with pytest.raises(_core.EngineError, match="greedy takes no setting"):
        _core.daifugo_bot_name("greedy:1")


def test_it_makes_legal_moves_at_every_kind_of_decision():
    rng = random.Random(4)
    decisions = set()
    for index in range(100):
        rules = random_rules(rng, listable=index % 10 != 0)
        bots = [rng.choice(["search:1", "search:6", "random"]) for _ in range(rules.players)]
        played = []
        make_job(rules, bots, check=True).record(0, 3, played.append)
        for record in played:
            game = _core.DaifugoGame(rules._plan(), **position(record))
            for move in record["moves"]:
                if bots[record["seating"][game.turn]] != "random":
                    decisions.add(game.decision)
                assert game.play(move) == move
    assert decisions == {
        "play",
        "stop",
        "doubt",
        "give",
        "discard",
        "name",
        "hand_out",
        "cataclysm",
        "reform",
    }


def test_a_series_does_not_depend_on_those_played_before_it():
    job = make_job(UECDA, ["search:20", "search:5", "greedy", "uecda_default", "random"], series_length=4)
    together = job.play(0, 3, 4, "general", _core.Control())
    assert (together[2] == job.play(2, 1, 4, "general", _core.Control())[0]).all()


def test_playouts_add_to_its_lead_over_the_default_client():
    def points(bot):
        return totals(UECDA, [bot] + ["uecda_default"] * 4, series=8, games=50)["points"][:, 0].mean() / 50

    assert 4.2 < points("search:1") < points("search:150")


@pytest.mark.parametrize("preset", ["standard", "two_player", "federation", "party"])
def test_even_without_playouts_it_is_ahead_of_heuristic(preset):
    rules = Rules.preset(preset)
    points = totals(rules, ["search:1"] + ["heuristic"] * (rules.players - 1), series=100, games=10)["points"]
    assert points[:, 0].mean() > 1.1 * points.mean()


def lead_out(rules, hands, *moves, **start):
    """The plays of a bot that has no playouts, up to its first loss of the lead."""
    game = Game.from_hands(rules, hands, **start)
    for move in moves:
        game.play(move)
    seat, made = game.turn, []
    while game.hands[seat]:
        move = game.bot_move("search:1" if game.turn == seat else "greedy")
        assert game.turn == seat or move == "pass", made
        made += [move] if game.turn == seat else []
        game.play(move)
    return made


def test_it_finds_a_forced_win():
    hands = ["3S 8H 2S 2H 2D", "4S 4H 5S", "6S 6H 9D"]
    assert lead_out(Rules.preset("standard", jokers=0), hands)[-1] == "3S"


def test_a_forced_win_uses_the_sizes_of_the_other_hands():
    assert lead_out(Rules(), ["3S 3H 4S 4H 5D 6D 7D 9C", "2S", "JK"])[-1] == "9C"


def test_a_forced_win_ends_on_no_foul():
    rules = Rules(jokers=0, eight_cut=True, foul_finish=["strongest", "cut"])
    assert lead_out(rules, ["8S 2S KH", "AS 4S", "5S 6S"])[-1] == "KH"


def test_a_forced_win_uses_the_bound_from_a_tribute():
    # The payer's best card was a 6, so the 7 and the 9 are safe, with most of the deck unseen.
    hands = ["3S 3H 7D 9C", "4S 4H 5S 6H"]
    made = lead_out(Rules(later_lead="top"), hands, "give 3H", ranks=[1, 2], exchange=True)
    assert made[-1] == "3S"


def test_a_forced_win_can_go_through_a_gift():
    rules = Rules(seven_pass=True, ten_discard=True)
    assert lead_out(rules, ["3S 7H", "4S 2S", "5S JK"]) == ["7H", "give 3S"]


def test_it_doubts_a_claim_that_cannot_be_true():
    game = Game.from_hands(Rules(bluff=True, jokers=0), ["3S 4H", "KS KH KD KC 5S"])
    game.play("3S as K")
    assert game.bot_move("search:200") == "doubt"


def test_a_stop_ends_a_long_search():
    control = _core.Control()
    threading.Timer(0.05, control.stop).start()
    make_job(Rules(decks=16, jokers=32), LONGEST).play(0, 1, 1, "general", control)
    assert control.games == 0


def test_other_threads_run_during_a_long_search_and_can_interrupt_it():
    game = Game(Rules(decks=4), seed=1)
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        game.bot_move(LONGEST)
