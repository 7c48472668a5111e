"""Offences in records."""

import pytest

from rulelab.longgang import Game, IllegalMoveError, score

from ..tables import EAST, NORTH, SOUTH, WEST, claims, finished, settled, table


def offences(game):
    return [
        (offence["move"], offence["seat"], offence["rule"], offence["penalty"]) for offence in game.offences
    ]


@pytest.mark.rule("M57", "M60")
@pytest.mark.parametrize(
    ("moves", "given", "seat", "rule"),
    [
        ("9s", {"east": "1m9s15p 1z"}, EAST, "M17"),
        ("5m", {"east": "1z 5m pung:555m"}, EAST, "M26"),
        ("2m, chow:234m, 5m", {"east": "1z 2m", "south": "345m4z"}, SOUTH, "M32"),
        ("2m, South: chow:245m", {"east": "1z 2m", "south": "45m47z"}, SOUTH, "M22"),
        ("2m, West: pung", {"east": "1z 2m"}, WEST, "M22"),
        ("2m, West: pung", {"east": "1z 2m", "west": "2m9s47z"}, WEST, "M22"),
        ("2m, South: chow:234m", {"east": "1z 2m", "south": "2345m"}, SOUTH, "M33"),
        ("kong:2222m", {"east": "1z 2m"}, EAST, "M24"),
        ("2m, pass, 5m, North: win", {"east": "1z 2m", "north": "34m77z", "wall": "5m3z"}, NORTH, "M28"),
        ("2m, pass, 5m, West: win", {"east": "1z 2m", "west": "34m77z", "wall": "5m3z"}, WEST, "M28"),
        ("5m, 5m, East: win", {"east": "34m77z 5m", "wall": "5m3z"}, EAST, "M29"),
        ("5m, pass, 5m, North: pung", {"east": "1z 5m", "north": "55m47z", "wall": "5m3z"}, NORTH, "M31"),
        ("West: dead", {"east": "1z 2m"}, WEST, "M57"),
    ],
)
def test_offences_that_give_a_dead_hand(moves, given, seat, rule):
    game = table(moves, **{"wall": "6z"} | given)
    assert offences(game) == [(moves.count(","), seat, rule, "dead")]
    assert not game.over
    again = Game.from_record(game.to_record())
    assert (again.hands, again.turn, again.offences[0]["rule"]) == (game.hands, game.turn, rule)


@pytest.mark.rule("M57")
def test_a_dead_hand_plays_on_but_cannot_claim_win_or_score():
    start = {"east": "2z 7z", "south": "55m77z", "north": "1z", "wall": "7z1z"}
    assert claims(table("South: dead, 7z", **start)) == {}
    assert table("South: dead, 7z", **start).legal_moves() == ["5m", "7z"]
    result = table("South: dead, 7z, 5m, 1z, win", **start).result
    assert (result["hu"][SOUTH], result["tai"][SOUTH], result["net"][SOUTH]) == (0, 0, -10)


@pytest.mark.rule("M57")
def test_a_dead_hand_with_only_wilds_discards_one():
    assert table("East: dead", east="9s 1f").legal_moves() == ["9s", "1f"]


@pytest.mark.rule("M58", "M60")
@pytest.mark.parametrize(
    ("moves", "seat"),
    [("win", EAST), ("ckong:1111z", EAST), ("1z, West: win", WEST), ("1z, South: win", SOUTH)],
)
def test_false_wins(moves, seat):
    game = table(moves, east="1m 1z", wall="6z")
    assert offences(game) == [(moves.count(","), seat, "M58", "false_win")]


@pytest.mark.rule("M58")
@pytest.mark.parametrize(
    ("seat", "players", "fines"),
    [
        (EAST, 4, [-60, 20, 20, 20]),
        (WEST, 4, [20, 10, -40, 10]),
        (EAST, 5, [-80, 20, 20, 20]),
        (WEST, 6, [20, 10, -60, 10]),
    ],
)
def test_fines(seat, players, fines):
    given = {"south": "1z", "players": players, "penalties": ["false_win" * (s == seat) for s in range(4)]}
    assert settled("1z", **given)["fines"] == fines
    assert settled("1z", **given)["net"] == [-14, 34, -10, -10]
    drawn = score(finished("1z", **given) | {"win": None})
    assert (drawn["fines"], drawn["net"]) == (fines, [0] * 4)


@pytest.mark.rule("M58", "M60")
def test_a_false_win_counts_as_a_pass():
    game = table("5m, South: win, West: pung", east="1z 5m", south="46m47z", west="55m23z")
    assert (game.turn, game.melds[WEST][-1]) == (WEST, "pung:555m")
    game = table("1z, West: win", east="1m 1z", wall="6666z", live=4)
    assert (game.over, game.result["fines"]) == (True, [20, 10, -40, 10])


@pytest.mark.rule("M59")
def test_everybody_is_asked_before_the_next_draw():
    game = table("5m", east="1z 5m", north="55m47z", live=30)
    assert (game.turn, game.live) == (NORTH, 30)
    game.play("pass")
    assert (game.turn, game.live) == (SOUTH, 29)
    with pytest.raises(IllegalMoveError, match="too late"):
        table("5m, North: pass, North: pung", east="1z 5m", north="55m47z", wall="6z")


@pytest.mark.rule("M60")
def test_a_discarded_wild_cannot_be_claimed():
    start = {"east": "1m9s15p 1z", "south": "78s77z", "wall": "6z"}
    assert table("9s", **start).decision == "turn"
    with pytest.raises(IllegalMoveError, match=r"move 1: a discarded wild cannot be claimed"):
        table("9s, South: chow:789s", **start)


@pytest.mark.rule("M60")
@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("7m", "East does not hold 7m"),
        ("South: 5m", "it is East's turn"),
        ("5m, West: chow:456m", "only the next player"),
        ("pung", "no discard"),
        ("pass", "must win, make a kong or discard"),
    ],
)
def test_impossible_moves_make_a_record_invalid(moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        table(moves, east="1z 5m", west="46m47z", wall="6z")


@pytest.mark.rule("M60")
def test_a_game_refuses_what_a_record_penalises():
    game = table(east="1m9s15p 1z")
    for move in ("9s", "win", "ckong:1111m", "dead"):
        with pytest.raises(IllegalMoveError):
            game.play(move)
    assert (game.history, game.offences) == ([], [])


@pytest.mark.rule("M58", "M59", "M60")
def test_a_record_may_have_everybodys_answer_to_the_winning_tile():
    start = {"east": "1z 5m", "west": "46m11z"}
    assert table("5m, South: pass, West: win, North: pass", **start).winner == WEST
    game = table("5m, West: win, North: win", **start)
    assert (game.winner, game.result["fines"]) == (WEST, [20, 10, 10, -40])
    assert Game.from_record(game.to_record()).result == game.result
    for line in ("East: pass", "West: win", "North: 1z", "pass"):
        with pytest.raises(IllegalMoveError, match="the hand is over"):
            table(f"5m, West: win, {line}", **start)
