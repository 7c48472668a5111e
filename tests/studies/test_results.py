import pickle
from unittest import mock

import pytest

import rulelab
from rulelab._play.run import _Clock
from studies.common import STANDARD, VARY

PLAYS = {
    "run": lambda: rulelab.simulate(STANDARD, 300, challenger="greedy"),
    "longgang": lambda: rulelab.simulate(rulelab.longgang.Rules(), 20),
    "sweep": lambda: rulelab.sweep(STANDARD, VARY, 300),
    "compare": lambda: rulelab.compare(STANDARD, {"jokers": 2}, 300),
    "arena": lambda: rulelab.arena(STANDARD, ["greedy", "random"], 1000, series_length=10),
}


@pytest.mark.parametrize("kind", PLAYS)
def test_a_result_can_go_to_another_process(kind):
    result = PLAYS[kind]()
    shown = repr(result)
    copy = pickle.loads(pickle.dumps(result))
    assert (repr(copy), copy.to_dict("all")) == (shown, result.to_dict("all"))


def test_a_study_can_be_sliced():
    assert [result.rules.eight_cut for result in PLAYS["sweep"]()[1:3]] == [False, True]


def test_a_comparison_counts_its_time_once():
    with mock.patch.object(_Clock, "seconds", 8.0):
        pair = PLAYS["compare"]()
    assert pair.base.seconds + pair.changed.seconds == 8
    assert "Played in 8.00 s" in repr(pair)
