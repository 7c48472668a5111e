"""Section 8: revolution."""

import pytest

from ..notation import after, answers, dealt, leads, play

FOUR, COUNTER = "TS TH TD TC", "5S 5H 5D 5C"
FIVE, SIX = f"{FOUR} JK=T", f"{FOUR} JK=T JK=T"


@pytest.mark.rule("R1")
def test_a_revolution_outlasts_the_trick_until_it_is_countered():
    assert play(f"{FOUR} 3S | 4H", f"{FOUR}, pass", revolution=True).reversed
    assert not after(f"{FOUR}, {COUNTER}", revolution=True).reversed


@pytest.mark.rule("R2")
@pytest.mark.parametrize(("on", "turned"), [(False, False), (True, True)])
def test_each_trigger_has_a_switch(on, turned):
    assert after(FOUR, revolution=on).reversed == turned
    assert after("3S 3H 3D", three_threes=on).reversed == turned
    assert after("JK JK", joker_pair_revolution=on).reversed == turned
    assert after("9S 9H 9D", coup=on).reversed == turned


@pytest.mark.rule("R2")
@pytest.mark.parametrize(("length", "four", "five"), [(0, False, False), (4, True, True), (5, False, True)])
def test_a_long_sequence(length, four, five):
    assert after("3S 4S 5S 6S", sequence_revolution=length).reversed == four
    assert after("3S 4S 5S 6S 7S", sequence_revolution=length).reversed == five


@pytest.mark.rule("R2")
def test_three_sixes_end_only_a_coup():
    assert not after("9S 9H 9D, 6S 6H 6D", coup=True).reversed
    assert after("9S 9H 9D, 6S 6H 6D", coup=True, reversed=True).reversed
    assert not after("6S 6H 6D", coup=True).reversed


@pytest.mark.rule("R2")
def test_several_triggers_count_once():
    assert after(FIVE, revolution=True, great_revolution=True, max_set="any").reversed


@pytest.mark.rule("R3")
@pytest.mark.parametrize("on", [False, True])
def test_which_sets_count(on):
    assert after(FIVE, revolution=True, max_set="any", revolution_exactly_four=on).reversed != on
    assert after("TS TH TD JK=T", revolution=True, revolution_with_joker=on).reversed == on


@pytest.mark.rule("R4")
def test_no_counter_revolution():
    assert after(f"{FOUR}, {COUNTER}", revolution=True, counter_revolution=False).reversed


@pytest.mark.rule("R5")
def test_a_game_that_begins_reversed_reverses_the_tribute():
    game = dealt("9S 2S | 3H KH", start_reversed=True, exchange_return="weakest")
    assert (game.reversed, game.hands) == (True, ["3H 9S", "KH 2S"])


@pytest.mark.rule("R6")
@pytest.mark.parametrize(("second", "turned"), [(COUNTER, True), (f"{COUNTER} JK=5", False)])
def test_only_five_cards_counter_a_great_revolution(second, turned):
    game = play(
        f"{FOUR} {COUNTER} 3S JK JK | 4H",
        f"{FIVE}, pass, {second}",
        great_revolution=True,
        revolution=True,
        revolution_exactly_four=True,
        max_set="any",
    )
    assert game.reversed == turned


@pytest.mark.rule("R6")
def test_nothing_counters_a_nuke():
    assert after(f"{SIX}, {COUNTER} JK=5 JK=5", nuke=True, revolution=True, max_set="any").reversed


@pytest.mark.rule("R7")
def test_a_revolution_that_ends_the_trick():
    assert after(FOUR, revolution=True, revolution_clears=True).table is None
    assert after(FOUR, revolution=False, revolution_clears=True).table == FOUR


@pytest.mark.rule("R8")
@pytest.mark.parametrize(("order", "answer"), [("new_order", "9S 9H 9D 9C"), ("old_order", "JS JH JD JC")])
def test_the_answer_to_a_revolution(order, answer):
    assert answers("9S 9H 9D 9C JS JH JD JC", FOUR, revolution=True, revolution_answer=order) == {answer}
    assert play(f"{FOUR} 3S | 4H", f"{FOUR}, pass", revolution=True, revolution_answer=order).reversed


@pytest.mark.rule("R9")
@pytest.mark.parametrize(
    ("top", "starts", "counters"),
    [("allowed", True, True), ("no_effect", False, False), ("counter_only", False, True)],
)
def test_a_revolution_by_the_top(top, starts, counters):
    assert after(FOUR, revolution=True, top_revolution=top, ranks=[1, 2, 3]).reversed == starts
    assert (
        after(FOUR, revolution=True, top_revolution=top, ranks=[1, 2, 3], reversed=True).reversed != counters
    )


@pytest.mark.rule("R9")
@pytest.mark.parametrize(("ranks", "plays"), [([1, 2], set()), ([2, 1], {FOUR}), (None, {FOUR})])
def test_a_top_who_cannot_play_a_revolution(ranks, plays):
    assert leads(FOUR, 4, revolution=True, top_revolution="cannot_play", ranks=ranks) == plays


@pytest.mark.rule("R10")
@pytest.mark.parametrize(("rest", "hands"), [("3S", ["6D 7D", "4H", "3S"]), ("", ["", "4H", "6D 7D"])])
def test_a_revolution_that_swaps_hands(rest, hands):
    game = play(f"{FOUR} {rest} | 4H | 6D 7D", FOUR, revolution=True, revolution_effect="swap_right")
    assert (game.hands, game.reversed) == (hands, False)


@pytest.mark.rule("R11")
@pytest.mark.parametrize(("punishes", "places"), [(False, [1, 2, 3]), (True, [3, 1, 2])])
def test_a_counter_sends_down_a_starter_who_is_already_out(punishes, places):
    game = play(f"{FOUR} | {COUNTER} | 3S", f"{FOUR}, {COUNTER}", revolution=True, counter_punishes=punishes)
    assert game.places == places


@pytest.mark.rule("R11")
def test_countering_ones_own_revolution_is_not_punished():
    game = play(
        f"{FOUR} {COUNTER} 3S | 4H", f"{FOUR}, pass, {COUNTER}", revolution=True, counter_punishes=True
    )
    assert game.hands == ["3S", "4H"]
    assert not game.over
