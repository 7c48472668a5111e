"""The engine against the reference, under random mixes of all options.

RULELAB_REFERENCE_GAMES sets how many games are compared, and RULELAB_REFERENCE_SEED the first mix.
"""

import os
from itertools import count

import pytest

from .differential import GAMES_A_MIX, check_mix

GAMES = int(os.environ.get("RULELAB_REFERENCE_GAMES", "1200"))
FIRST_SEED = int(os.environ.get("RULELAB_REFERENCE_SEED", "0"))
PARTS = 4


@pytest.mark.parametrize("part", range(PARTS))
def test_the_engine_agrees_with_the_reference_at_every_move(part):
    finished = started = 0
    seeds = count(FIRST_SEED + part, PARTS)
    while finished * PARTS < GAMES:
        finished += len(check_mix(next(seeds)))
        started += GAMES_A_MIX
        assert finished > 0.8 * started - 20, "too many games are dropped as too large to list or too long"
