"""Section 1: cards and plays."""

import pytest

from rulelab._core import EngineError

from ..notation import after, answers, leads, play


@pytest.mark.rule("C1")
def test_values_have_strength_and_suits_have_none():
    assert answers("3C 9C TS TD JH AS 2S", "TH") == {"JH", "AS", "2S"}


@pytest.mark.rule("C1")
def test_a_bot_takes_suits_in_order():
    assert after("4S", "9C 9D 9H").bot_move("greedy", 0) == "9H"


@pytest.mark.rule("C2")
def test_copies_of_a_card_make_one_move():
    assert leads("5S 5S 5H", decks=2) == {"5S", "5H", "5S 5S", "5S 5H", "5S 5S 5H"}


@pytest.mark.rule("C2")
def test_one_deck_has_each_card_once():
    with pytest.raises(EngineError, match="5S"):
        play("5S | 5S", decks=1)


@pytest.mark.rule("C2")
def test_sixteen_players_with_sixteen_decks_and_all_the_jokers():
    game = play("|".join(["5S JK JK"] * 16), "5S" + ", pass" * 15, players=16, decks=16, jokers=32)
    assert (game.turn, game.table) == (0, None)


@pytest.mark.rule("C3")
@pytest.mark.parametrize(("most", "sizes"), [(1, {1}), (4, {1, 2, 3, 4}), ("any", {1, 2, 3, 4, 5})])
def test_the_largest_set(most, sizes):
    assert {len(move.split()) for move in leads("5S 5H 5D 5C JK", max_set=most, sequences=False)} == sizes


@pytest.mark.rule("C3")
def test_no_pairs():
    assert leads("5S 5H 5D", pairs=False) == {"5S", "5H", "5D", "5S 5H 5D"}


@pytest.mark.rule("C4")
@pytest.mark.parametrize(
    ("shortest", "plays"),
    [(2, {"4S 5S", "5S 6S", "4S 5S 6S"}), (3, {"4S 5S 6S"}), (4, set())],
)
def test_the_shortest_sequence(shortest, plays):
    assert leads("4S 5S 6S 7H", sequence_min=shortest) == {"4S", "5S", "6S", "7H", *plays}


@pytest.mark.rule("C4")
def test_a_sequence_never_wraps():
    assert leads("3S 4S KS AS 2S", 3) == {"KS AS 2S"}


@pytest.mark.rule("C4")
def test_no_sequences():
    assert leads("4S 5S 6S", sequences=False) == {"4S", "5S", "6S"}


@pytest.mark.rule("C5")
@pytest.mark.parametrize(
    ("strongest", "weakest"),
    [
        *[("2", "3"), ("3", "4"), ("4", "5"), ("5", "6"), ("6", "7"), ("7", "8"), ("8", "9")],
        *[("9", "T"), ("T", "J"), ("J", "Q"), ("Q", "K"), ("K", "A"), ("A", "2")],
    ],
)
def test_the_order_turns_like_a_ring(strongest, weakest):
    assert answers(f"{strongest}S", f"{weakest}S", strongest_value=strongest) == {f"{strongest}S"}
    assert answers(f"{weakest}S", f"{strongest}S", strongest_value=strongest) == set()


@pytest.mark.rule("C5")
def test_sequences_follow_the_order():
    assert leads("3S 4S KS AS 2S", 3, strongest_value="A") == {"2S 3S 4S"}


@pytest.mark.rule("C6")
@pytest.mark.parametrize(
    ("lock", "pairs"),
    [("off", {"5H JK=5"}), ("anytime", {"JK=5S 5H", "5H JK=5D", "5H JK=5C"})],
)
def test_a_jokers_suit_makes_a_move_only_when_a_rule_reads_it(lock, pairs):
    assert leads("5H JK", 2, lock=lock) == pairs


@pytest.mark.rule("C6")
def test_a_joker_for_which_no_suit_is_left():
    assert leads("5S 5H 5D 5C JK", 5, lock="anytime", max_set="any") == {"5S 5H 5D 5C JK=5"}


@pytest.mark.rule("C6")
@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("5H 5S", "5S 5H"),
        ("JK 5H", "5H JK=5"),
        ("5H JK=5C", "5H JK=5"),
        ("7H JK 5H", "5H JK=6H 7H"),
        ("5H JK=6 7H", "5H JK=6H 7H"),
    ],
)
def test_what_a_reader_accepts(typed, written):
    assert play("5S 5H 7H 9C JK | 3C", typed).table == written


@pytest.mark.rule("C6")
def test_a_bare_joker_at_the_end_of_a_sequence_is_refused():
    with pytest.raises(EngineError, match="C6"):
        play("5H 6H 9C JK | 3C", "5H 6H JK")
