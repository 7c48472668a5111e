"""Kinds of fault that other Daifugō programs have had, each in all its forms."""

from itertools import combinations, combinations_with_replacement, permutations

import pytest

from rulelab._core import EngineError

from .notation import after, answers, legal, play

EFFECTS = ("cut", "back", "revolution", "skip", "pass", "discard", "direction", "bomb")
CHOICES = {"pass": "give 3S", "discard": "discard 3S", "bomb": "name 3"}
ALL_FOULS = ["strongest", "joker", "wild_joker", "killer", "cut", "revolution", "jack", "effect"]
OTHERS = "6H KH | 7D KD | 9C KC"


def own(*effects):
    return [{"effect": effect, "on": value} for effect, value in zip(effects, "45", strict=False)]


@pytest.mark.parametrize("fall", ["discard", "share", "give", "play_on"])
@pytest.mark.parametrize("last", ["2S", "JK", "3S", "8S", "JS", "5S", "TS TH TD TC", "6S JK=6"])
def test_a_foul_neither_fells_the_top_nor_overthrows(last, fall):
    game = play(
        f"{last.split('=')[0]} | {OTHERS}",
        last,
        ranks=[4, 1, 2, 3],
        foul_finish=ALL_FOULS,
        capital_fall=fall,
        overthrow=True,
        **{"joker_killer": "spade_three", "eight_cut": True, "jack_back": "any"},
        **{"five_skip": True, "revolution": True},
    )
    assert (game.over, game.hands) == (False, ["", "6H KH", "7D KD", "9C KC"])


@pytest.mark.parametrize(
    ("first", "lead", "options"),
    [
        ("JK", "3S", {"joker_killer": "spade_three"}),
        ("JK", "3S 3H 3D", {"sandstorm": True}),
        ("JS", "3S", {"jack_back": "any"}),
        ("9H", "3S", {"lock": "lead"}),
        ("9S", "3S", {"lock": "anytime", "lock_match": "any"}),
        ("4S", "3S", {"number_lock": True}),
        ("3C", "3S 3H 3D", {"four_in_a_row": True}),
        ("9S", "3S", {"pass_rule": "out"}),
    ],
)
def test_nothing_of_a_trick_reaches_the_next(first, lead, options):
    size = len(lead.split())
    answer = " ".join(["6S", "6H", "6D"][:size])
    game = play(f"{first} {lead} KC | {answer} 9D | 7C", f"{first}, pass, pass, {lead}", **options)
    assert (game.turn, game.table) == (1, lead)
    assert legal(game) == {"pass", answer} | (
        {"9D"} if size == 1 and options.get("lock") != "lead" else set()
    )


@pytest.mark.parametrize(
    ("table", "reverse", "plays"),
    [
        ("JK=8S 9S TS", False, {"9H TH JH"}),
        ("9S TS JK=JS", False, set()),
        ("JK=8S 9S TS", True, {"7H 8H 9H"}),
        ("9S TS JK=JS", True, {"7H 8H 9H", "8H 9H TH"}),
        ("JK=7S JK=8S 9S", False, {"8H 9H TH", "9H TH JH"}),
    ],
)
def test_a_joker_is_as_strong_as_it_was_declared(table, reverse, plays):
    assert answers("7H 8H 9H TH JH", table, reversed=reverse) == plays


@pytest.mark.parametrize("move", ["9S TS JK", "JK 9S TS", "9S TS JK JK", "9S JS JK JK"])
def test_a_bare_joker_that_could_stand_at_either_end_is_refused(move):
    with pytest.raises(EngineError):
        play("4D 9S TS JS JK JK | 5C", move)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
@pytest.mark.parametrize("reverse", [False, True])
def test_top_jokers_beat_any_set_and_never_each_other(size, reverse):
    jokers = " ".join(["JK"] * size)
    strongest = " ".join("23"[reverse] + suit for suit in "SHDC"[:size])
    assert answers(jokers, strongest, reversed=reverse) == {jokers}
    assert answers(f"{jokers} {strongest}", jokers, reversed=reverse) == set()


@pytest.mark.parametrize(
    ("effect", "turn", "table"),
    [
        *[("cut", 1, None), ("back", 1, "4S"), ("revolution", 1, "4S"), ("skip", 2, "4S")],
        *[("pass", 1, "4S"), ("discard", 1, "4S"), ("direction", 3, "4S"), ("bomb", 1, "4S")],
    ],
)
def test_going_out_on_each_effect(effect, turn, table):
    game = play(f"4S | {OTHERS}", "4S, name 3" if effect == "bomb" else "4S", effects=own(effect))
    assert (game.turn, game.decision, game.table) == (turn, "play", table)


@pytest.mark.parametrize("effect", CHOICES)
@pytest.mark.parametrize("also", [None, *EFFECTS])
def test_a_hand_emptied_in_the_middle_of_effects_wins_and_never_fouls(effect, also):
    effects = own(effect, also) if also else own(effect)
    game = play(f"3S 4S 5S | {OTHERS}", "4S 5S", effects=effects, sequence_min=2, foul_finish=ALL_FOULS)
    assert game.turn == 0
    while not game.over:
        game.play(game.bot_move("greedy", 0))
    assert game.places[0] == 1


def test_hands_emptied_at_once_go_out_from_the_player_in_the_order_of_play():
    hands = "3H | 3S QS | 3D | 9C | 3C"
    assert play(hands, "QS, name 3", leader=1, queen_bomber=True).places == [4, 1, 2, 5, 3]
    turned = play(hands, "QS, name 3", leader=1, queen_bomber=True, effects=["direction on Q"])
    assert turned.places == [2, 1, 4, 5, 3]


def test_a_bomb_that_empties_another_hand_fells_the_bomber():
    game = play(
        "9S QS | 3H | 4D | 5C", "QS, name 3", ranks=[1, 2, 3, 4], queen_bomber=True, capital_fall="discard"
    )
    assert (game.hands, game.turn) == (["", "", "4D", "5C"], 2)


@pytest.mark.parametrize(("one", "other"), list(combinations_with_replacement(EFFECTS, 2)))
def test_every_pair_of_effects_in_one_play(one, other):
    both = [one, other]
    game = play(f"3S 3H 3D 4S 5S AS | {OTHERS}", "4S 5S", effects=own(one, other), sequence_min=2)
    asked = []
    while game.decision != "play":
        move = game.bot_move("greedy", 0)
        asked.append((game.decision, len(move.split()) - 1))
        game.play(move)

    order = (("pass", "give"), ("discard", "discard"), ("bomb", "name"))
    assert asked == [(decision, both.count(effect)) for effect, decision in order if effect in both]
    direction = -1 if "direction" in both else 1
    assert game.turn == (0 if "cut" in both else direction * (1 + both.count("skip")) % 4)
    assert game.reversed == (("revolution" in both) != ("back" in both and "cut" not in both))


@pytest.mark.parametrize(
    "named",
    list(
        combinations(
            ["five_skip", "seven_pass", "ten_discard", "nine_reverse", "queen_bomber", "eight_cut"], 2
        )
    ),
)
def test_going_out_on_every_pair_of_named_effects(named):
    run = "5S 6S 7S 8S 9S TS JS QS"
    game = play(
        f"{run} | {OTHERS}", run + ", name 3" * ("queen_bomber" in named), **dict.fromkeys(named, True)
    )
    seats = 1 + ("five_skip" in named and "eight_cut" not in named)
    assert (game.turn, game.decision) == ((-seats if "nine_reverse" in named else seats) % 4, "play")


@pytest.mark.parametrize(("fours", "leader"), [("4H 4D", 2), ("4H 4D KC", 1)])
def test_a_stop_when_either_player_goes_out(fours, leader):
    game = play(f"8S | {fours} | 5C 6C | 7D", "8S, 4H 4D", eight_cut=True, four_stop=True)
    assert (game.turn, game.table) == (leader, None)


@pytest.mark.parametrize(
    ("last", "options"),
    [
        ("8S", {"eight_cut": True}),
        ("TS", {"extra_cuts": ["T"]}),
        ("JK JK", {"unbeatable_clears": True}),
        ("JS", {"jack_back": "any", "jack_back_span": "next_trick"}),
        ("3S 3H 3D", {"three_threes": True, "revolution_clears": True}),
        ("9S 9H", {"ambulance": True}),
        ("5S 5H 5D", {"five_skip": True}),
        ("TS TH TD TC", {"four_in_a_row": True}),
        ("TS", {"after_out": "clears"}),
    ],
)
def test_going_out_on_any_end_of_a_trick_hands_the_lead_to_the_left(last, options):
    game = play(f"{last} | {OTHERS}", last, **options)
    assert (game.turn, game.table) == (1, None)


def test_a_killer_that_goes_out_hands_the_lead_to_the_left():
    game = play("JK 4S | 3S | 5D", "JK, 3S", joker_killer="spade_three")
    assert (game.turn, game.table) == (2, None)


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_places_do_not_depend_on_seats(order):
    cards = dict(zip(order, ["4S", "5S", "6S", "3D"], strict=True))
    game = play(" | ".join(cards[seat] for seat in range(4)), leader=order[0])
    for seat in order[:3]:
        while game.turn != seat:
            game.play("pass")
        game.play(cards[seat])
    assert game.places == [order.index(seat) + 1 for seat in range(4)]


def test_a_wild_joker_is_no_top_joker_to_a_killer():
    assert legal(after("JK=9", "3S", joker_use="wild", joker_killer="spade_three")) == {"pass"}
