"""Section 9: locks."""

import pytest

from ..notation import after, answers, legal, play


@pytest.mark.rule("L1")
@pytest.mark.parametrize(
    ("lock", "length", "locking"),
    [
        ("off", 2, []),
        ("anytime", 2, ["3H, 5H", "3H, pass, 5H", "3S, 5H, 7H", "3H, 5H, 7H"]),
        ("anytime", 3, ["3H, 5H, 7H"]),
        ("opening", 2, ["3H, 5H", "3H, pass, 5H", "3H, 5H, 7H"]),
        ("opening", 3, ["3H, 5H, 7H"]),
    ],
)
def test_what_starts_a_lock(lock, length, locking):
    tricks = ["3H", "3S, 5H", "3H, 5H", "3H, pass, 5H", "3S, 5H, 7H", "3H, 5H, 7H"]
    assert [t for t in tricks if answers("9S 9H", t, lock=lock, lock_after=length) == {"9H"}] == locking


@pytest.mark.rule("L1")
def test_a_lead_locks_until_the_trick_ends():
    assert answers("9S 9H", "3H", lock="lead") == {"9H"}
    assert legal(play("3H 4S 5S | 9S 9H", "3H, pass, 4S", lock="lead")) == {"pass", "9S"}


@pytest.mark.rule("L2")
@pytest.mark.parametrize(
    ("match", "plays", "expected"),
    [
        ("all", "3S 3H, 5S 5D", {"9S 9H", "9S 9D", "9H 9D"}),
        ("all", "3S 3H, 5S 5H", {"9S 9H"}),
        ("any", "3S 3H, 5S 5D", {"9S 9H", "9S 9D"}),
        ("any", "3S 3H, 5S 5D, 7S 7D", {"9S 9D"}),
    ],
)
def test_which_suits_lock(match, plays, expected):
    assert answers("9S 9H 9D", plays, lock="anytime", lock_match=match) == expected


@pytest.mark.rule("L2")
def test_sequences_lock_and_double_sequences_do_not():
    assert answers("9S TS JS 9H TH JH", "3H 4H 5H", lock="lead") == {"9H TH JH"}
    assert answers("9D 9C TD TC", "3S 3H 4S 4H", lock="lead", double_sequences=True) == {"9D 9C TD TC"}


@pytest.mark.rule("L3")
def test_jokers_under_a_lock():
    assert answers("9S JK", "3H, 5H", lock="anytime") == {"JK"}
    assert answers("9S TD JK", "3S 3H, 5S 5H", lock="anytime") == {"9S JK=9H"}


@pytest.mark.rule("L3")
@pytest.mark.parametrize(("locks", "plays"), [(True, set()), (False, {"9D 9C"})])
def test_whether_a_wild_joker_helps_to_lock(locks, plays):
    assert answers("9D 9C", "3S 3H, 5S JK=5H", lock="anytime", joker_locks=locks) == plays


@pytest.mark.rule("L4")
@pytest.mark.parametrize(("plays", "expected"), [("4S, 5H", {"6D", "JK"}), ("3S, 5H", {"6D", "7D", "JK"})])
def test_a_number_lock(plays, expected):
    assert answers("6D 7D JK", plays, number_lock=True) == expected


@pytest.mark.rule("L5")
@pytest.mark.parametrize(("reverse", "plays"), [("off", {"8H"}), ("once", {"6H", "8H"})])
def test_a_step_down_needs_the_locked_suit(reverse, plays):
    assert answers("5H 6S 6H 8H", "3H, 7H", lock="anytime", reverse_lock=reverse) == plays
    assert answers("6H 8H", "3S, 7H", lock="anytime", reverse_lock=reverse) == {"8H"}


@pytest.mark.rule("L5")
@pytest.mark.parametrize(("reverse", "plays"), [("continue", {"5H"}), ("once", {"8H", "JK"})])
def test_after_a_step_down(reverse, plays):
    assert answers("5H 7H 8H JK", "3H, 7H, 6H", lock="anytime", reverse_lock=reverse, decks=2) == plays


@pytest.mark.rule("L5")
def test_a_step_down_that_clears():
    game = after("3H, 7H, 6H", lock="anytime", reverse_lock="clear")
    assert (game.turn, game.table) == (2, None)


@pytest.mark.rule("L6")
def test_a_breach_sends_the_player_down_and_leaves_the_table():
    assert answers("4S 9S", "3H, 5H", lock="anytime", lock_breach="foul") == {"9S"}
    game = play("3H 4D | 5H 6D | 9S TS | 7H", "3H, 5H, 9S", lock="anytime", lock_breach="foul")
    assert (game.turn, game.table, game.hands[2]) == (3, "5H", "")
    for move in ("7H", "pass", "pass", "4D"):
        game.play(move)
    assert game.places == [2, 3, 4, 1]
