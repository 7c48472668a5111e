"""Section 7: jack back."""

import pytest

from ..notation import after, answers, leads, play


@pytest.mark.rule("B1")
@pytest.mark.parametrize(
    ("back", "turning"), [("off", []), ("single", ["JS"]), ("any", ["JS", "JS JH", "9S TS JS"])]
)
def test_which_jacks_turn_the_order(back, turning):
    assert [
        plays for plays in ("JS", "JS JH", "9S TS JS") if after(plays, jack_back=back).reversed
    ] == turning


@pytest.mark.rule("B1")
def test_a_jack_back_lasts_for_the_trick():
    assert answers("4H QH", "JS", jack_back="any") == {"4H"}
    assert not play("JS 3S | 4H", "JS, pass", jack_back="any").reversed


@pytest.mark.rule("B1")
def test_a_jack_back_undoes_a_revolution_or_another_jack():
    assert answers("4H QH", "JS", jack_back="any", reversed=True) == {"QH"}
    assert not after("JS QS KS, 9H TH JH", jack_back="any").reversed


@pytest.mark.rule("B2")
@pytest.mark.parametrize(("plays", "turned"), [("JS", True), ("JS JH", False), ("JS JH JD", True)])
def test_an_even_number_of_jacks(plays, turned):
    assert after(plays, jack_back="any", jack_even_cancels=True).reversed == turned


@pytest.mark.rule("B3")
def test_a_jack_may_be_waived():
    assert leads("4S JS", jack_back="any", jack_optional=True) == {"4S", "JS", "JS quiet"}
    assert answers("4H QH", "JS quiet", jack_back="any", jack_optional=True) == {"QH"}


@pytest.mark.rule("B4")
@pytest.mark.parametrize(("moves", "turned"), [("JS", True), ("JS, 9S, 4H", True), ("JS, 9S, pass", False)])
def test_a_jack_that_turns_the_next_trick(moves, turned):
    assert play("3S 9S JS | 4H 5H", moves, jack_back="any", jack_back_span="next_trick").reversed == turned


@pytest.mark.rule("B5")
@pytest.mark.parametrize("value", ["J", "4", "6", "7"])
def test_the_jack_during_a_revolution(value):
    def turns(card, reverse):
        return after(card, jack_back="any", jack_in_revolution=value, reversed=reverse).reversed != reverse

    assert [each for each in "J467" if turns(each + "S", True)] == [value]
    assert [each for each in "J467" if turns(each + "S", False)] == ["J"]
