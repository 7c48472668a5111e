"""The general engine's shortcuts change no game.

With `check` the engine takes every turn singly, sends each play through all the rules, and compares the quick
move generator with the general one. Without, it takes every shortcut that it has.
"""

import random

import numpy as np
import pytest

from rulelab import _core
from rulelab.daifugo import Rules

from .batches import make_job
from .mixes import random_rules

PRESETS = ("basic", "standard", "two_player", "uecda", "federation", "tycoon", "president", "party")


def assert_same_with_check(rules, bots, games):
    checked, quick = (
        make_job(rules, bots, series_length=games, firings=rules._counted_rules(), check=check).play(
            0, 2, games, "general", _core.Control()
        )
        for check in (True, False)
    )
    assert np.array_equal(checked, quick), rules


@pytest.mark.parametrize("bot", ["random", "greedy"])
@pytest.mark.parametrize("preset", PRESETS)
def test_presets(preset, bot):
    assert_same_with_check(Rules.preset(preset), bot, 1000)


@pytest.mark.parametrize("seed", range(8))
def test_random_mixes(seed):
    rng = random.Random(seed)
    for _ in range(40):
        rules = random_rules(rng)
        mixed = rng.choices(["random", "greedy"], k=rules.players)
        assert_same_with_check(rules, rng.choice(["random", "greedy", mixed]), max(1, 64 // rules.decks**2))


@pytest.mark.parametrize("max_turns", [1, 2, 16, 17, 18, 40])
def test_a_round_of_passes_stops_at_max_turns(max_turns):
    assert_same_with_check(Rules(players=16, max_turns=max_turns), "random", 50)
