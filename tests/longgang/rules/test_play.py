"""Claims, kongs and bans."""

import pytest

from rulelab.longgang import IllegalMoveError, is_complete

from ..tables import EAST, NORTH, SOUTH, WEST, claims, table


@pytest.mark.rule("M21")
@pytest.mark.parametrize(
    ("hand", "complete"),
    [
        ("123456789m123p111s77z", True),
        ("123456m891p123p111s77z", False),
        ("123456m123p111s123z77z", False),
        ("123456789m123p1111s7z", False),
        ("1122m3344p5566s11777z", False),
    ],
)
def test_complete_hands(hand, complete):
    assert is_complete(hand, "9s") == complete


@pytest.mark.rule("M20", "M21")
def test_winning_is_optional():
    assert table(east="1111m23m7z 7z").legal_moves() == ["win", "ckong:1111m", "1m", "2m", "3m", "7z"]


@pytest.mark.rule("M22")
def test_who_may_claim_a_discard():
    game = table("5m", east="1z 5m", south="3467m147z", west="555m2z", north="46m13z")
    assert claims(game) == {
        SOUTH: ["chow:345m", "chow:456m", "chow:567m"],
        WEST: ["kong:5555m", "pung:555m"],
    }


@pytest.mark.rule("M22")
@pytest.mark.parametrize(
    ("answers", "melder", "winner"),
    [
        ("chow, pass, pass", SOUTH, None),
        ("chow, pung, pass", WEST, None),
        ("chow, pung, win", None, NORTH),
    ],
)
def test_priority(answers, melder, winner):
    game = table(f"5m, {answers}", east="1z 5m", south="34m47z", west="55m26z", north="67m33z")
    assert (game.turn, game.winner) == (melder, winner)


@pytest.mark.rule("M22")
def test_play_goes_on_from_the_caller():
    game = table("5m, pung, 2z", east="1z 5m", west="55m26z", wall="7z")
    assert (game.turn, game.drawn, game.discards) == (NORTH, "7z", ["", "", "2z", ""])


@pytest.mark.rule("M23")
def test_the_first_claim_to_win_in_turn_order_has_it():
    game = table("5m, win, win", turn=WEST, west="1z 5m", north="34m22z", south="67m33z")
    assert game.winner == NORTH


@pytest.mark.rule("M24")
@pytest.mark.parametrize(
    ("moves", "seats", "seat", "meld"),
    [
        ("5m, kong", {"east": "1z 5m", "west": "555m2z"}, WEST, "kong:5555m"),
        ("kong:5555m", {"east": "2z 5m pung:555m"}, EAST, "kong:5555m"),
        ("ckong:5555m", {"east": "2z 5555m"}, EAST, "ckong:5555m"),
    ],
)
def test_the_three_kongs(moves, seats, seat, meld):
    game = table(moves, tail="2z", **seats)
    assert (game.turn, game.legal_moves()) == (seat, ["win", "2z"])
    assert meld in game.melds[seat]


@pytest.mark.rule("M24")
def test_a_discard_cannot_join_a_pung():
    assert claims(table("5m", east="1z 5m", west="2z pung:555m")) == {}


@pytest.mark.rule("M25")
@pytest.mark.parametrize(("kong_after_call", "kongs"), [(False, []), (True, ["ckong:1111p", "kong:5555m"])])
def test_a_kong_after_a_call(kong_after_call, kongs):
    start = {"east": "1z 5m", "west": "555m1111p267z", "wall": "3444z", "kong_after_call": kong_after_call}
    assert table("5m, pung", **start).legal_moves() == [*kongs, "1p", "2z", "6z", "7z"]
    assert table("5m, pung, 2z, 3z, 4z, 4z", **start).legal_moves()[:2] == ["ckong:1111p", "kong:5555m"]


@pytest.mark.rule("M26")
@pytest.mark.parametrize(
    ("added_kong", "moves"), [("optional", ["kong:5555m", "2z"]), ("forced", ["kong:5555m"])]
)
def test_the_fourth_copy_of_a_pung(added_kong, moves):
    assert table(east="2z 5m pung:555m", added_kong=added_kong).legal_moves() == moves
    assert table(east="5m 2z pung:555m", added_kong=added_kong).legal_moves() == ["kong:5555m", "2z"]
    assert table(east="34m22z 5m pung:555m", added_kong=added_kong).legal_moves()[0] == "win"


@pytest.mark.rule("M27")
def test_only_an_added_kong_can_be_robbed():
    assert claims(table("ckong:5555m", east="2z 5555m", west="46m11z")) == {}
    game = table("kong:5555m", east="2z 5m pung:555m", south="46m17z", west="46m11z")
    assert (game.decision, claims(game)) == ("rob", {WEST: ["win"]})
    game.play("win")
    assert game.finished_hand["win"] == {"seat": WEST, "tile": "5m", "by": "rob", "from": EAST}
    assert "pung:555m" in game.melds[EAST]
    assert game.result["tai"][WEST] == 1


@pytest.mark.rule("M28")
def test_a_passed_win_bars_every_kind_until_the_next_draw():
    start = {"east": "1z 2m", "north": "34m77z", "wall": "5m2z3z5m"}
    assert claims(table("2m, North: pass, 5m", **start)) == {}
    assert claims(table("2m, North: pass, 5m, 2z, 3z, 5m", **start)) == {NORTH: ["win"]}
    assert "win" in table("2m, North: pass, 5m, 2z", **start | {"wall": "5m2z5m"}).legal_moves()


@pytest.mark.rule("M28")
def test_calling_instead_of_winning_is_a_passed_win():
    start = {"east": "1z 7z", "north": "77z 11p 234m 345s", "wall": "5m"}
    game = table("7z, North: pung, 2m, 5m", **start)
    assert (game.hands[NORTH], claims(game)) == ("34m11p345s", {})


@pytest.mark.rule("M28")
@pytest.mark.parametrize(
    ("passed_win_until", "drawn", "free"),
    [("draw", "5m", True), ("discard", "5m", False), ("discard", "4z", True)],
)
def test_when_the_ban_of_a_passed_win_ends(passed_win_until, drawn, free):
    start = {"east": "1z 2m", "west": "34m77z", "wall": f"3z{drawn}2m", "passed_win_until": passed_win_until}
    assert bool(claims(table(f"2m, West: pass, 3z, {drawn}, 2m", **start))) == free


@pytest.mark.rule("M29")
def test_no_win_or_chow_on_ones_own_discard():
    start = {"turn": SOUTH, "south": "34m77z 5m", "east": "66z 25m", "wall": "6z"}
    assert claims(table("5m, 6z, East: pung, 5m", **start)) == {}
    assert claims(table("5m, 6z, East: pung, 2m", **start)) == {SOUTH: ["win", "chow:234m"]}
    assert claims(table("5m, 5m", east="55m14z 5m", wall="5m")) == {EAST: ["pung:555m"]}


@pytest.mark.rule("M30")
def test_calling_down_to_one_tile_lifts_the_bans():
    start = {"east": "1z 5m", "south": "34m77z", "wall": "7z"}
    assert claims(table("5m, chow, 7z, 7z", **start)) == {SOUTH: ["win"]}
    assert claims(table("5m, chow, 7z, 7z", **start | {"south": "34m77z123p"})) == {}


@pytest.mark.rule("M31")
def test_a_declined_pung():
    assert claims(table("5m, pass, 5m", east="1z 5m", north="55m47z", wall="5m")) == {}
    game = table("5m, pass, 2z, 3z, 6z, 5m", east="1z 5m", north="55m47z", wall="236z5m")
    assert claims(game) == {NORTH: ["pung:555m"]}


@pytest.mark.rule("M32")
@pytest.mark.parametrize(("swap_call_ban", "far_end"), [("both_ends", []), ("same_kind", ["5m"])])
def test_the_discard_after_a_call(swap_call_ban, far_end):
    game = table("2m, chow:234m", east="1z 2m", south="2345m47z1p", swap_call_ban=swap_call_ban)
    assert game.legal_moves() == [*far_end, "1p", "4z", "7z"]
    with pytest.raises(IllegalMoveError, match="M32"):
        game.play("2m")
    assert table("7m, chow:789m", east="1z 7m", south="89m1p4z").legal_moves() == ["1p", "4z"]


@pytest.mark.rule("M33")
def test_no_call_that_leaves_no_discard():
    assert claims(table("2m", east="1z 2m", south="2345m")) == {SOUTH: ["win"]}
    assert claims(table("2m", east="1z 2m", west="22m99s")) == {WEST: ["win"]}
    assert table(east="5m 5p pung:555m pung:555p").legal_moves() == ["kong:5555m", "kong:5555p"]
