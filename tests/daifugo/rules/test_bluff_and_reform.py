"""Section 12: what reforms and bluffs do inside a game."""

import pytest

from ..notation import leads, legal, play

HANDS = "3S 9H KS | 4H 5H | 6D 7D"


@pytest.mark.rule("S5")
@pytest.mark.parametrize(("by", "chooser"), [("top", 0), ("bottom", 1)])
@pytest.mark.parametrize(("wins", "due"), [(1, False), (2, True), (3, False), (5, True)])
def test_a_reform_follows_each_run_of_wins(by, chooser, wins, due):
    game = play("3S | 4H", "3S", ranks=[1, 2], top_wins=wins, reform_after=3, reform_by=by)
    assert (game.turn, game.decision) == ((chooser, "reform") if due else (None, None))


@pytest.mark.rule("S5")
def test_the_default_menu():
    assert legal(play("3S | 4H", "3S", reform_after=1)) == {f"reform {index}" for index in range(5)}
    assert play(HANDS, reform_after=1, reform=0).reversed
    assert play("8S 9S | 4H", "8S", eight_cut=True, reform_after=1, reform=1).table == "8S"
    assert leads("4S 4H", 2, reform_after=1, reform=2) == set()
    assert leads("4S 5S 6S", 3, reform_after=1, reform=3) == set()
    assert legal(play("2S 9S | 4H", "2S", reform_after=1, reform=4)) == {"pass", "4H"}


@pytest.mark.rule("S5")
def test_a_menu_of_ones_own():
    assert (
        play("9S 3S | 4H", "9S", reform_after=1, reform_menu=[{"extra_cuts": ["9"]}], reform=0).table is None
    )


@pytest.mark.rule("S6")
def test_any_cards_may_be_led_under_any_value():
    claims = {f"{cards} as {value}" for cards in ("3S", "9H", "3S 9H") for value in "3456789TJQKA2"}
    assert leads("3S 9H", bluff=True) == {"3S", "9H", *claims}


@pytest.mark.rule("S6")
@pytest.mark.parametrize(
    ("moves", "hands", "leader"),
    [
        ("3S as K, believe, doubt", ["3S 9H KS", "4H 5H", "6D 7D"], 2),
        ("KS as K, doubt", ["3S 9H", "4H 5H KS", "6D 7D"], 0),
        ("3S, 4H, pass, pass, 5H as 9, doubt", ["9H KS", "3S 4H 5H", "6D 7D"], 2),
    ],
)
def test_who_takes_the_cards_after_a_doubt(moves, hands, leader):
    game = play(HANDS, moves, bluff=True)
    assert (game.hands, game.turn, game.table) == (hands, leader, None)


@pytest.mark.rule("S6")
def test_a_claim_that_all_believe_has_its_effects():
    game = play(HANDS, "3S as 8, believe, believe", bluff=True, eight_cut=True)
    assert (game.turn, game.table, game.hands[0]) == (0, None, "9H KS")


@pytest.mark.rule("S6")
@pytest.mark.parametrize(
    ("moves", "over"),
    [("3S as K", False), ("3S as K, doubt", False), ("3S as K, believe", True), ("3S as 3, doubt", True)],
)
def test_a_player_is_out_once_the_last_play_stands(moves, over):
    assert play("3S | 4H", moves, bluff=True).over == over


@pytest.mark.rule("S6")
def test_bluffing_turns_locks_off():
    assert legal(play("3S 9H | 4H", "3S", bluff=True, lock="lead")) == {"pass", "4H"}


@pytest.mark.rule("S6")
def test_a_game_that_runs_too_long_goes_to_the_fewest_cards():
    # Each lie is caught and taken back, so the hands stay as they are.
    lies = ", ".join(["3S as K, doubt, 4H as K, believe, doubt"] * 50)
    game = play("3S 9H KS | 4H | 6D 7D", lies, bluff=True, max_turns=100)
    assert (game.cut_short, game.places) == (True, [3, 1, 2])
