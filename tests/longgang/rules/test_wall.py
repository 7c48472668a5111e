"""The end of the wall, and drawn hands."""

import pytest

from ..tables import EAST, NORTH, SOUTH, WEST, claims, dealt, table

NOTHING = dict.fromkeys(("hu", "tai", "total", "net", "fines"), [0] * 4)


@pytest.mark.rule("M34", "M35")
@pytest.mark.parametrize(("indicator_in_dead_wall", "live", "dead"), [(False, 49, 21), (True, 51, 20)])
def test_the_wall_after_the_deal(indicator_in_dead_wall, live, dead):
    game = dealt(indicator_in_dead_wall=indicator_in_dead_wall)
    assert (game.live, game.dead) == (live, dead)


@pytest.mark.rule("M36")
@pytest.mark.parametrize(
    ("dead", "live", "river_replacement", "after"),
    [
        (21, 9, "sea", (20, 9, "7z", "turn")),
        (21, 4, "sea", (20, 4, "7z", "turn")),
        (20, 9, "sea", (21, 7, "7z", "turn")),
        (20, 6, "sea", (21, 4, "7z", "turn")),
        (20, 5, "sea", (21, 3, "7z", "split")),
        (20, 4, "sea", (20, 3, "4z", "split")),
        (20, 4, "tail", (20, 3, "7z", "split")),
    ],
)
def test_replacements(dead, live, river_replacement, after):
    start = {"east": "9s 5555m", "wall": "1234z", "tail": "7z", "river_replacement": river_replacement}
    game = table("ckong:5555m", dead=dead, live=live, **start)
    assert (game.dead, game.live, game.drawn, game.decision) == after


@pytest.mark.rule("M36", "M37")
def test_after_a_final_replacement_the_others_take_the_sea_tiles():
    game = table("ckong:5555m", east="1m 5555m", north="3z", wall="1234z", tail="7z", dead=20, live=5)
    assert (game.turn, game.drawn, game.live) == (NORTH, "3z", 0)


@pytest.mark.rule("M37")
def test_the_split():
    start = {"east": "1m 1z", "south": "77z15p", "west": "3z", "north": "4z", "wall": "7z3z4z6z", "live": 4}
    game = table("1z", **start)
    assert (game.turn, game.decision, game.legal_moves()) == (WEST, "split", ["pass", "win"])
    game = table("1z, pass, win", **start)
    assert game.finished_hand["win"] == {"seat": NORTH, "tile": "4z", "by": "self", "flags": ["last_tile"]}
    assert game.result["hu"][SOUTH] == 2  # The third red is left out.


@pytest.mark.rule("M37", "M38")
def test_a_flower_in_the_split_completes_nothing():
    start = {
        "east": "1m 1z",
        "south": "9s",
        "west": "4z pung:777z",
        "live": 4,
        "lone_wild_claim": "self_draw_only",
    }
    game = table("1z", wall="3f666z", **start)
    assert (game.over, game.winner, game.flowers, game.result) == (True, None, [""] * 4, NOTHING)


@pytest.mark.rule("M38")
@pytest.mark.parametrize(("abortive_draws", "over"), [([], False), (["four_winds"], True)])
def test_four_winds_discarded(abortive_draws, over):
    assert dealt("3z, 3z, 3z, 3z", east="3z", wall="333z1m", abortive_draws=abortive_draws).over == over
    assert not dealt("7z, 7z, 7z, 7z", east="7z", wall="777z1m", abortive_draws=abortive_draws).over


@pytest.mark.rule("M38")
@pytest.mark.parametrize(("abortive_draws", "calls"), [([], ["pung:222z"]), (["four_kongs"], [])])
def test_four_kongs(abortive_draws, calls):
    start = {
        "east": "2z 5555m kong:1111m",
        "south": "22z77z kong:1111p ckong:1111s",
        "tail": "3z",
        "wall": "4z",
    }
    game = table("ckong:5555m, 2z", abortive_draws=abortive_draws, **start)
    assert claims(game) == {SOUTH: ["win", *calls]}
    game.play("pass")
    assert game.over == bool(abortive_draws)


@pytest.mark.rule("M38")
@pytest.mark.parametrize(("abortive_draws", "winner"), [([], SOUTH), (["three_wins"], None)])
def test_three_claims_to_win(abortive_draws, winner):
    start = {"east": "1z 5m", "south": "34m22z", "west": "46m33z", "north": "67m44z"}
    assert table("5m, win, win, win", abortive_draws=abortive_draws, **start).winner == winner
    assert table("5m, win, pass, win", abortive_draws=abortive_draws, **start).winner == SOUTH
    assert table("5m, pass, pass, pass", abortive_draws=abortive_draws, **start).turn != EAST
