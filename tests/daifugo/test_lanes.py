"""The lanes play the same games as the general engine, at every width.

RULELAB_LANE_MIXES sets how many random mixes are compared.
"""

import os
import random

import numpy as np
import pytest

from rulelab import _core
from rulelab.daifugo import Rules

from .batches import make_job
from .mixes import lanes_refusal, random_rules, variant_on_the_lanes

MIXES = int(os.environ.get("RULELAB_LANE_MIXES", "400"))
PARTS = 4
BOTS = ["greedy", "heuristic", "heuristic:0.3"]
PRESETS = ["basic", "standard", "two_player", "federation", "tycoon", "president", "uecda", "party"]


def assert_same_rows(rules, job, first, series, games):
    expected = job.play(first, series, games, "general", _core.Control())
    for target in _core.lane_targets():
        rows = job.play(first, series, games, target, _core.Control())
        different = [
            name for name, at in job.columns.items() if not np.array_equal(rows[:, at], expected[:, at])
        ]
        assert different == [], (target, rules)


def test_every_machine_has_the_portable_width():
    assert _core.lane_targets()[-1] == "portable"


@pytest.mark.parametrize("bot", [*BOTS, "random"])
@pytest.mark.parametrize("preset", PRESETS)
def test_the_lanes_play_each_common_preset(preset, bot):
    rules = Rules.preset(preset)
    assert lanes_refusal(rules) is None
    job = make_job(rules, bot, series_length=150, firings=rules._counted_rules())
    assert_same_rows(rules, job, 0, 37, 150)


@pytest.mark.parametrize("players", range(2, 9))
def test_the_lanes_play_two_to_eight_players(players):
    rules = Rules.preset("party", players=players)
    assert_same_rows(rules, make_job(rules, firings=rules._counted_rules()), 0, 33, 10)


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize("all_random", [False, True])
def test_the_lanes_agree_under_random_mixes(part, all_random):
    for seed in range(part, MIXES, PARTS):
        rng = random.Random(seed)
        bots = "random" if all_random else "greedy"
        rules = random_rules(rng, lanes=bots)
        if not all_random:
            bots = rng.choice(["greedy", "heuristic", rng.choices(BOTS, k=rules.players)])
        length = rng.randint(1, 20)
        job = make_job(
            rules,
            bots,
            seed=rng.getrandbits(63),
            series_length=length,
            burn_in=rng.choice([0, 0, 1, 5]),
            firings=rules._counted_rules(),
        )
        games = rng.choice([length, length, rng.randint(1, length)])
        assert_same_rows(rules, job, rng.choice([0, 7, (1 << 32) - 5]), rng.choice([1, 7, 17, 33, 67]), games)


@pytest.mark.parametrize("preset", ["standard", "federation"])
def test_the_lanes_agree_near_the_presets_that_have_a_loop_of_their_own(preset):
    for seed in range(MIXES):
        rng = random.Random(seed)
        rules = variant_on_the_lanes(rng, preset)
        job = make_job(
            rules, rng.choice(BOTS[:2]), seed=seed, series_length=10, firings=rules._counted_rules()
        )
        assert_same_rows(rules, job, 0, 33, 10)


@pytest.mark.parametrize("joker_locks", [False, True])
def test_random_agrees_where_sets_of_five_are_locked(joker_locks):
    rules = Rules(players=2, jokers=2, max_set="any", lock="lead", joker_locks=joker_locks, short_deck=True)
    assert_same_rows(rules, make_job(rules, "random", series_length=500), 0, 64, 500)


@pytest.mark.parametrize("burn_in", [0, 100])
def test_a_series_with_a_game_cut_short_is_played_again(burn_in):
    # With one card each, twenty passes in a row end a game in a million. This series has such a game.
    stalled = 1745
    rules = Rules(players=2, jokers=0, set_aside=50, exchange=[], lead_may_pass=True)
    rows = make_job(rules, "random", series_length=100).play(stalled, 1, 100, "general", _core.Control())
    job = make_job(rules, "random", series_length=100, burn_in=burn_in)
    assert rows[0, job.columns["cut_short"]].sum() == 1
    assert_same_rows(rules, job, stalled - 3, 40, 100)
    control = _core.Control()
    job.play(stalled - 3, 40, 100, "portable", control)
    assert control.games == 40 * (100 + burn_in)


@pytest.mark.parametrize(
    ("bots", "changes", "cause"),
    [
        (["random", *["greedy"] * 4], {}, "random beside other bots"),
        ("random", {"effects_optional": True, "ten_discard": True}, "random with effects_optional"),
        ("uecda_default", {}, "the bot uecda_default"),
    ],
)
def test_the_lanes_say_which_bots_they_cannot_play(bots, changes, cause):
    assert cause in make_job(Rules(**changes), bots).lanes_refusal


def test_the_lanes_refuse_what_they_cannot_play():
    job = make_job(Rules(bluff=True))
    assert "bluff" in job.lanes_refusal
    with pytest.raises(ValueError, match="bluff"):
        job.play(0, 1, 1, "portable", _core.Control())
