"""Section 5: tricks."""

import pytest

from ..notation import after, answers, leads, legal, play

THREE = "3S 9S KS | 4H TH KH | 5D JD KD"


@pytest.mark.rule("T1")
def test_the_leader_may_not_pass():
    assert leads("4S 4H") == {"4S", "4H", "4S 4H"}


@pytest.mark.rule("T1")
def test_a_follower_plays_the_same_kind_and_number():
    assert answers("6S 6H 6D 7S 8S", "5S 5H 5D") == {"6S 6H 6D"}
    assert answers("6S 6H 6D 7S 8S 9S", "3C 4C 5C") == {"6S 7S 8S", "7S 8S 9S"}


@pytest.mark.rule("T1")
def test_a_forced_pass_is_still_a_turn():
    game = after("2S", "4H")
    assert (game.turn, legal(game)) == (1, {"pass"})


@pytest.mark.rule("T2")
@pytest.mark.parametrize(("rule", "turn"), [("reenter", 1), ("out", 2)])
def test_playing_after_a_pass(rule, turn):
    assert play(THREE, "3S, pass, 5D, 9S", pass_rule=rule).turn == turn


@pytest.mark.rule("T2")
@pytest.mark.parametrize(("rule", "turn", "table"), [("reenter", 1, "5D"), ("out", 2, None)])
def test_when_passes_end_the_trick(rule, turn, table):
    game = play(THREE, "3S, pass, 5D, pass", pass_rule=rule)
    assert (game.turn, game.table) == (turn, table)


@pytest.mark.rule("T3")
def test_beating_ones_own_play():
    assert legal(play(THREE, "9S, pass, pass", beat_own_play=True)) == {"pass", "KS"}
    assert legal(play(THREE, "9S, pass, pass, pass", beat_own_play=True)) == {"3S", "KS"}


@pytest.mark.rule("T3")
def test_a_pass_on_an_empty_table_is_a_pass_like_any_other():
    game = play(THREE, "pass, 4H, 5D", lead_may_pass=True, pass_rule="out")
    assert game.turn == 1


@pytest.mark.rule("T3")
def test_the_trick_starts_afresh_when_all_pass():
    game = play(THREE, "pass, pass, pass, 3S", lead_may_pass=True, pass_rule="out")
    assert (game.turn, game.table) == (1, "3S")


@pytest.mark.rule("T3")
def test_twenty_passes_cut_the_game_short():
    hands = "3S | 4H | 5D"
    assert not play(hands, "3S" + ", pass" * 19, lead_may_pass=True).over
    games = [play(hands, "3S" + ", pass" * 20, lead_may_pass=True, seed=seed) for seed in range(20)]
    assert all(game.cut_short for game in games)
    assert {tuple(game.places) for game in games} == {(1, 2, 3), (1, 3, 2)}


@pytest.mark.rule("T4")
@pytest.mark.parametrize(("hand", "leader"), [("2H 4H", 1), ("2H", 2)])
def test_who_leads_the_next_trick(hand, leader):
    game = play(f"3S 9S | {hand} | 5D", "3S, 2H, pass, pass")
    assert (game.turn, game.table) == (leader, None)


@pytest.mark.rule("T5")
@pytest.mark.parametrize(("then", "moves"), [("stands", {"pass", "TH"}), ("clears", {"4H", "TH"})])
def test_after_a_finishing_play(then, moves):
    assert legal(play("9S | 4H TH | 5D", "9S", after_out=then)) == moves


@pytest.mark.rule("T6")
def test_places_go_in_the_order_of_going_out():
    assert play("6S | 3H | 4D | 5C", "4D, 5C, 6S", leader=2).places == [3, 4, 1, 2]


@pytest.mark.rule("T7")
@pytest.mark.parametrize(
    ("beats", "upwards", "downwards"),
    [
        (
            "higher",
            {"4H 5H 6H", "5H 6H 7H", "6H 7H 8H", "7H 8H 9H"},
            {"4H 5H 6H", "5H 6H 7H", "6H 7H 8H", "7H 8H 9H"},
        ),
        ("no_overlap", {"6H 7H 8H", "7H 8H 9H"}, {"4H 5H 6H", "5H 6H 7H"}),
        ("adjacent", {"6H 7H 8H"}, {"5H 6H 7H"}),
    ],
)
def test_which_sequences_beat_the_table(beats, upwards, downwards):
    assert answers("4H 5H 6H 7H 8H 9H", "3S 4S 5S", sequence_beats=beats) == upwards
    assert answers("4H 5H 6H 7H 8H 9H", "8S 9S TS", sequence_beats=beats, reversed=True) == downwards


@pytest.mark.rule("T8")
def test_double_sequences():
    assert leads("4S 4H 5D 5C 7S 7H", 4, double_sequences=True) == {"4S 4H 5D 5C"}
    assert answers("5S 5H 6S 7S 8S JK", "4S 4H 5D 5C", double_sequences=True) == {"5S 5H 6S JK=6"}


@pytest.mark.rule("T8")
def test_skip_sequences():
    assert answers("5H 6H 7H 9H JD", "4S 6S 8S", skip_sequences=True) == {"5H 7H 9H"}


@pytest.mark.rule("T8")
def test_a_rainbow_is_a_kind_of_its_own_and_a_revolution():
    assert answers("3D 4D 5D 6D 6C", "7S 8S 9S TH", rainbow_sequences=True) == {"3D 4D 5D 6C"}


@pytest.mark.rule("T8", "C6")
@pytest.mark.parametrize(
    ("hand", "options", "plays"),
    [
        ("3S 4H 5S JK", {}, {"3S 4H 5S JK=6"}),
        ("3S 4S 5S JK", {}, {"3S 4S 5S JK=6S", "3S 4S 5S JK=6H"}),
        ("3S 4H 5D JK", {"emperor": True}, {"3S 4H 5D JK=6S", "3S 4H 5D JK=6C"}),
        ("3S 4H 5S JK", {"extra_cuts": ["6D"]}, {f"3S 4H 5S JK=6{suit}" for suit in "SHDC"}),
    ],
)
def test_a_joker_in_a_rainbow_has_a_suit_only_where_a_rule_reads_it(hand, options, plays):
    assert leads(hand, 4, rainbow_sequences=True, **options) == plays


@pytest.mark.rule("T9")
@pytest.mark.parametrize(("effects", "table"), [(True, None), (False, "7S 8S 9S")])
def test_effects_inside_a_sequence(effects, table):
    assert after("7S 8S 9S", eight_cut=True, sequence_effects=effects).table == table


@pytest.mark.rule("T9")
def test_a_wild_joker_has_the_effect_of_its_card():
    assert after("7S JK=8S 9S", eight_cut=True).table is None
