"""Section 6: cuts."""

import pytest

from ..notation import after


def cuts(plays, **keywords):
    game = after(plays, **keywords)
    return game.table is None and game.turn == plays.count(",")


@pytest.mark.rule("K1")
@pytest.mark.parametrize("plays", ["8S", "4H, 8S", "8S 8H", "6S 7S 8S"])
def test_an_eight_ends_the_trick(plays):
    assert cuts(plays, eight_cut=True)
    assert not cuts(plays, eight_cut=False)


@pytest.mark.rule("K2")
@pytest.mark.parametrize(
    ("plays", "expected"),
    [("9C", True), ("KH", True), ("KS", False), ("8S", False), ("KS JK=KH", True), ("KS JK=KD", False)],
)
def test_extra_cuts(plays, expected):
    assert cuts(plays, extra_cuts=["9", "KH"]) == expected


@pytest.mark.rule("K3")
@pytest.mark.parametrize(
    ("value", "reverse", "card"), [("8", True, "8S"), ("6", True, "6S"), ("6", False, "8S")]
)
def test_the_cut_during_a_revolution(value, reverse, card):
    cutting = [c for c in ("6S", "8S") if cuts(c, eight_cut=True, cut_in_revolution=value, reversed=reverse)]
    assert cutting == [card]


@pytest.mark.rule("K3")
def test_the_cut_is_read_from_the_state_before_the_play():
    assert cuts("8S 8H 8D 8C", eight_cut=True, cut_in_revolution="6", revolution=True)
    assert not cuts("6S 6H 6D 6C", eight_cut=True, cut_in_revolution="6", revolution=True)


@pytest.mark.rule("K4")
@pytest.mark.parametrize(
    ("plays", "reverse", "expected"),
    [
        ("JK", False, False),
        ("JK JK", False, True),
        ("5S 5H 5D 5C JK=5", False, False),
        ("5S 5H 5D 5C JK=5 JK=5", False, True),
        ("AS 2S JK=+S", False, True),
        ("AS 2S JK=+S", True, False),
        ("JK=-S 3S 4S", True, True),
    ],
)
def test_unbeatable_plays(plays, reverse, expected):
    assert (
        cuts(plays, unbeatable_clears=True, max_set="any", joker_extends=True, reversed=reverse) == expected
    )
