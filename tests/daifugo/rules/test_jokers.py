"""Section 2: jokers."""

import pytest

from ..notation import after, answers, leads, legal, play


@pytest.mark.rule("J1")
@pytest.mark.parametrize(
    ("use", "singles", "pairs"),
    [
        ("both", {"2S", "JK"}, {"2S JK=2"}),
        ("top", {"2S", "JK"}, set()),
        ("wild", {"2S", "JK=2"}, {"2S JK=2"}),
    ],
)
def test_what_a_joker_may_be(use, singles, pairs):
    assert answers("2S JK", "AS", joker_use=use) == singles
    assert answers("2S JK", "AS AH", joker_use=use) == pairs


@pytest.mark.rule("J2")
@pytest.mark.parametrize(("reverse", "table"), [(False, "2S 2H"), (True, "3S 3H")])
def test_top_jokers_beat_every_value(reverse, table):
    assert answers("9S JK JK", table, reversed=reverse) == {"JK JK"}


@pytest.mark.rule("J3")
def test_a_joker_stands_for_any_card_that_completes_the_play():
    assert leads("5S 6S 7S JK", 3) == {
        *("5S 6S 7S", "JK=4S 5S 6S", "6S 7S JK=8S"),
        *("JK=5S 6S 7S", "5S JK=6S 7S", "5S 6S JK=7S"),
    }


@pytest.mark.rule("J3")
def test_a_wild_joker_is_exactly_as_strong_as_its_card():
    assert answers("5D 5C 6S 6H", "5S JK=5") == {"6S 6H"}


@pytest.mark.rule("J3")
@pytest.mark.parametrize(("decks", "repeats"), [(1, False), (2, True)])
def test_only_several_decks_let_a_joker_repeat_a_card(decks, repeats):
    assert ("5S JK=5S" in leads("5S JK", lock="anytime", decks=decks)) == repeats


@pytest.mark.rule("J4")
def test_a_joker_never_beats_a_joker():
    assert answers("JK", "JK") == set()


@pytest.mark.rule("J4")
def test_graded_jokers_compare_by_their_highest():
    assert answers("JK1 JK3", "JK2", graded_jokers=True) == {"JK3"}
    assert answers("JK1 JK2 JK5", "JK3 JK4", graded_jokers=True) == {"JK1 JK5", "JK2 JK5"}


@pytest.mark.rule("J5")
@pytest.mark.parametrize(("extends", "plays"), [(False, set()), (True, {"AS 2S JK=+S", "JK=-H 3H 4H"})])
def test_a_joker_beyond_the_ends(extends, plays):
    assert leads("3H 4H AS 2S JK", 3, joker_extends=extends) == {"JK=KS AS 2S", "3H 4H JK=5H", *plays}


@pytest.mark.rule("J6")
@pytest.mark.parametrize(
    ("killer", "plays"), [("off", set()), ("spade_three", {"3S"}), ("any_three", {"3S", "3H"})]
)
def test_which_threes_kill_a_joker(killer, plays):
    assert answers("3S 3H 2S", "JK", joker_killer=killer) == plays


@pytest.mark.rule("J6")
def test_a_lock_does_not_prevent_a_killer():
    assert answers("3S", "4H, 6H, JK", joker_killer="spade_three", lock="anytime") == {"3S"}


@pytest.mark.rule("J7")
@pytest.mark.parametrize(("sets", "plays"), [(False, set()), (True, {"3S JK=3"})])
def test_killer_sets(sets, plays):
    assert answers("3S 3H JK", "JK JK", joker_killer="spade_three", killer_sets=sets) == plays


@pytest.mark.rule("J8")
@pytest.mark.parametrize(("sandstorm", "plays"), [(False, set()), (True, {"3S 3H 3D"})])
def test_a_sandstorm_is_three_natural_threes(sandstorm, plays):
    assert answers("3S 3H 3D JK", "JK", sandstorm=sandstorm) == plays


@pytest.mark.rule("J9")
@pytest.mark.parametrize(("then", "turn", "table"), [("clear", 1, None), ("continue", 2, "3S")])
def test_after_a_killer(then, turn, table):
    game = after("JK, 3S", joker_killer="spade_three", after_killer=then)
    assert (game.turn, game.table) == (turn, table)


@pytest.mark.rule("J9")
def test_a_sandstorm_that_stays_is_followed_by_three_cards():
    game = play("JK 9C | 3S 3H 3D 9D | 4S 4H 4D", "JK, 3S 3H 3D", sandstorm=True, after_killer="continue")
    assert legal(game) == {"pass", "4S 4H 4D"}


@pytest.mark.rule("J10")
@pytest.mark.parametrize(
    ("value", "reverse", "killer"), [("three", True, "3S"), ("two", True, "2S"), ("two", False, "3S")]
)
def test_the_killer_during_a_revolution(value, reverse, killer):
    assert answers(
        "3S 2S", "JK", joker_killer="spade_three", killer_in_revolution=value, reversed=reverse
    ) == {killer}
