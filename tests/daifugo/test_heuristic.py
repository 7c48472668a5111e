"""The bot `heuristic`: its judgement in positions, its legality under any rules, and its strength."""

import random

import pytest

from rulelab import _core
from rulelab.daifugo import Rules

from .batches import make_job
from .mixes import random_rules

STANDARD = Rules.preset("standard", players=2, jokers=2)
FEDERATION = Rules.preset("federation", players=2)
RIVAL = "3C 4C 6D 9D TC JC KC AC"


def choice(rules, hands, moves=(), **position):
    game = _core.DaifugoGame(rules._plan(), hands, **position)
    for move in moves:
        game.play(move)
    return game.bot_move("heuristic", 0)


def first_players_share(rules, bots, column, games=12_000):
    length = rules.series_length
    job = make_job(rules, bots, seed=2026, series_length=length)
    engine = "general" if job.lanes_refusal else _core.lane_targets()[0]
    rows = job.play(0, games // length, length, engine, _core.Control())
    return rows[:, job.columns[column]][:, 0].sum() / games


def test_it_does_not_break_a_pair_to_follow():
    assert choice(STANDARD, [RIVAL, "5S 5H 7H 9S QH"], ["4C"]) == "7H"


def test_it_does_not_break_a_sequence_to_follow():
    assert choice(STANDARD, [RIVAL, "3S 5H 6H 7H TS"], ["4C"]) == "TS"


def test_it_saves_its_best_card_while_it_has_many_weak_ones():
    assert choice(STANDARD, [RIVAL, "3S 4H 6S 7H 9S 2S"], ["KC"]) == "pass"


def test_it_spends_its_best_card_to_go_out():
    assert choice(STANDARD, [RIVAL, "3S 2S"], ["KC"]) == "2S"


def test_it_leads_its_controls_before_its_last_weak_card():
    assert choice(STANDARD, ["4S 8H", RIVAL]) == "8H"


@pytest.mark.parametrize("last", ["2S", "8S", "JK"])
def test_it_plays_a_card_that_would_foul_before_the_last(last):
    assert choice(FEDERATION, [f"5S {last}", RIVAL]) == last


def test_it_passes_rather_than_foul():
    assert choice(FEDERATION, [RIVAL, "2S"], ["KC"]) == "pass"


def test_it_starts_a_revolution_only_with_a_weak_hand():
    assert choice(STANDARD, ["3S 4H 5D TS TH TD TC", "6S 7S"]) == "TS TH TD TC"
    assert choice(STANDARD, ["3S 3H 3D 3C JS QH KD AS", "6S 7S 2D"]) != "3S 3H 3D 3C"


def test_it_gives_away_singles_and_keeps_pairs_and_cuts():
    hands = ["3S 3H 8H 9S TD AS", "4C 5D KC 2C"]
    rules = STANDARD.replace(exchange=[2])
    assert choice(rules, hands, ranks=[1, 2], exchange=True) == "give 9S TD"


def test_it_reads_a_users_own_cut():
    hands = ["4S 6H", RIVAL]
    assert choice(Rules(players=2), hands) == "4S"
    assert choice(Rules(players=2, effects=[{"effect": "cut", "on": "6"}]), hands) == "6H"


def test_it_doubts_a_claim_that_its_own_cards_rule_out():
    rules = Rules(players=2, jokers=0, bluff=True)
    assert choice(rules, ["3S 4S 5S", "KS KH KD"], ["3S 4S as K"]) == "doubt"
    assert choice(rules, ["3S 4S 5S", "KS QH QD"], ["3S 4S as K"]) == "believe"


def test_its_moves_are_legal_under_random_mixes():
    for seed in range(250):
        rules = random_rules(random.Random(seed))
        job = make_job(rules, "heuristic", series_length=3, check=True)
        assert job.play(seed, 1, 3, "general", _core.Control())[0, job.columns["games"]] == 3


def test_it_scores_four_points_against_the_tournaments_default_client():
    assert first_players_share(Rules.preset("uecda"), ["heuristic"] + ["uecda_default"] * 4, "points") > 4


@pytest.mark.parametrize("preset", ["standard", "federation", "tycoon", "party"])
def test_it_wins_twice_its_share_against_greedy(preset):
    rules = Rules.preset(preset)
    bots = ["heuristic"] + ["greedy"] * (rules.players - 1)
    assert first_players_share(rules, bots, "player_wins") > 2 / rules.players


def test_more_mistakes_make_a_weaker_player():
    rules = Rules.preset("standard")
    shares = [
        first_players_share(rules, [f"heuristic:{rate}"] + ["greedy"] * 4, "player_wins")
        for rate in (0, 0.3, 1)
    ]
    assert shares[0] > shares[1] + 0.03 > shares[2] + 0.06
