"""Facts about the rank table that follow from the rules, with no other source."""

import random

import numpy as np
import pytest
from scipy.stats import chi2

from rulelab.daifugo import Rules

from .batches import totals
from .mixes import random_rules


def rank_table(rules, bots, series, games):
    return (
        totals(rules, bots, series=series, games=games)["transitions"].sum(axis=0).reshape(rules.players, -1)
    )


def chance_of_being_level(table):
    n, cell = len(table), table.mean()
    # Each game adds a permutation, which takes a row and a column of freedom.
    return chi2.sf(((table - cell) ** 2 / cell).sum() * (n - 1) / n, (n - 1) ** 2)


@pytest.mark.parametrize("bots", ["greedy", "random"])
def test_rank_says_nothing_when_no_rule_reads_it(bots):
    blind = Rules.preset("standard", exchange=[], odd_cards="random", later_lead="card", reseat_every=1)
    assert chance_of_being_level(rank_table(blind, bots, 400, 100)) > 1e-4
    assert chance_of_being_level(rank_table(blind.replace(exchange=[1]), bots, 100, 100)) < 1e-4


@pytest.mark.parametrize("fall", ["discard", "share", "give", "play_on"])
def test_under_a_capital_fall_the_top_ends_first_or_last(fall):
    top = rank_table(Rules.preset("standard", capital_fall=fall), "random", 20, 100)[0]
    assert np.flatnonzero(top).tolist() == [0, 4]


def test_rows_and_columns_have_equal_sums():
    for seed in range(100):
        rules = random_rules(random.Random(seed), listable=True)
        counts = totals(rules, "random", series=2, games=5)
        table = counts["transitions"].sum(axis=0).reshape(rules.players, -1)
        assert {*table.sum(axis=0), *table.sum(axis=1)} == {counts["ranked_games"].sum()}, seed
