import numpy as np
import pytest
from scipy import stats

import rulelab
from rulelab import InputError, RuleWarning
from rulelab.daifugo import Rules
from studies import interval_coverage
from studies.common import STANDARD, counts


def test_each_side_is_the_run_that_it_would_be_alone():
    pair = rulelab.compare(STANDARD, {"exchange": [1]}, 1234, seed=2, series_length=10)
    for side, rules in ((pair.base, STANDARD), (pair.changed, STANDARD.replace(exchange=[1]))):
        assert counts(side) == counts(rulelab.simulate(rules, 1234, seed=2, series_length=10))
    deltas = pair.changed.win_rates()["rate"] - pair.base.win_rates()["rate"]
    assert pair.difference()["delta"].tolist() == pytest.approx(deltas.tolist())


@pytest.mark.parametrize("games", [100, 500, 3000])
@pytest.mark.parametrize("change", [{}, {"titles": "president"}])
def test_a_variant_against_itself_is_exactly_zero(games, change):
    pair = rulelab.compare(STANDARD, change, games, bots="random")
    for name in pair.table_names:
        assert not pair.table(name)[["delta", "low", "high"]].fillna(0).to_numpy().any()
    assert pair.difference()[["delta", "low", "high"]].to_numpy().tolist() == [[0, 0, 0]] * 5


def test_a_rule_that_has_not_fired_yet_is_not_called_harmless():
    with pytest.warns(RuleWarning, match="never fired"):
        value, low, high = rulelab.compare(Rules(), {"revolution": True}, 10, series_length=2).metric("turns")
    assert low < value == 0 < high


def test_the_interval_is_the_paired_t_interval():
    pair = rulelab.compare(STANDARD, {"eight_cut": False}, 2000, series_length=10)
    jobs = [side._outcome.setup.job() for side in (pair.changed, pair.base)]
    turns = [
        job.play(0, 200, 10, "general", rulelab._core.Control())[:, job.columns["turns"]] for job in jobs
    ]
    expected = stats.ttest_rel(*(np.ravel(column) / 10 for column in turns)).confidence_interval()
    assert pair.metric("turns")[1:] == pytest.approx(expected, rel=1e-4)


def test_pairing_saves_games_on_a_rule_that_seldom_fires():
    assert interval_coverage.pairing_saving(STANDARD, {"revolution": False}, 2, 20_000) > 5


def test_precision_is_asked_of_the_difference_on_any_thread_count():
    one, three = (
        rulelab.compare(STANDARD, {"exchange": [1]}, precision=0.03, series_length=5, threads=n)
        for n in (1, 3)
    )
    assert counts(one) == counts(three)
    assert 0.04 < (one.difference().high - one.difference().low).max() <= 0.06


def test_tables_of_different_sizes_share_their_first_ranks():
    pair = rulelab.compare(STANDARD, {"players": 4}, 1000)
    assert pair.difference()["rank"].tolist() == [1, 2, 3, 4]
    assert pair.metric("bottom_wins").value == pytest.approx(
        pair.changed.win_rates()["rate"][3] - pair.base.win_rates()["rate"][4]
    )
    with pytest.raises(InputError, match="unknown metric"):
        pair.metric("rank.5")
