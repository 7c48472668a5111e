"""Hu, tai, limit hands and the best reading. South wins unless a test says otherwise."""

import pytest

from rulelab import InputError
from rulelab.longgang import Rules, explain

from ..tables import EAST, NORTH, SOUTH, WEST, claims, dealt, finished, settled, table, worth

READY = "123456789m123p111s7z"


def loser(north, **given):
    return worth("1z", south="1z", north=north, of=NORTH, **given)


def limits(*arguments, **given):
    result = explain(finished(*arguments, **given))
    return result["readings"][result["winner"]]["limit_hands"]


@pytest.mark.rule("M39")
@pytest.mark.parametrize(
    ("north", "hu"),
    [
        ("3z pung:222m", 2),
        ("3z pung:999m", 4),
        ("222m3z", 4),
        ("999m3z", 8),
        ("3z kong:2222m", 8),
        ("3z kong:9999m", 16),
        ("3z ckong:2222m", 16),
        ("3z ckong:9999m", 32),
        ("2222m", 4),
        ("15m44z", 2),
        ("15m33z", 0),
        ("123m3z", 0),
    ],
)
def test_the_hu_of_sets(north, hu):
    assert loser(north)[0] == hu


@pytest.mark.rule("M39", "M40", "M41")
def test_other_amounts_of_hu():
    assert loser("15m44z pung:222m", set_hu={"pung": [3, 5], "value_pair": 10})[0] == 13
    assert loser("3z", flowers=["", "", "", "12f"], flower_hu=5)[0] == 10
    assert worth("1z", south="1z", win_hu=10)[0] == 10


@pytest.mark.rule("M40", "M41")
def test_only_flowers_laid_out_score():
    assert worth("1z", south="1z", flowers=["", "34f", "", ""])[0] == 28
    assert loser("15m14f")[0] == 0


@pytest.mark.rule("M42")
@pytest.mark.parametrize(
    ("south", "tile", "drawn", "claimed"),
    [
        ("46m11z", "5m", 24, 22),
        ("45m11z", "6m", 22, 20),
        ("12m11z", "3m", 22, 20),
        ("55m11z", "5m", 26, 22),
        ("456m1z", "1z", 20, 20),
        ("45567m11z", "6m", 24, 22),
    ],
)
def test_the_place_of_the_winning_tile(south, tile, drawn, claimed):
    assert [worth(tile, by, south=south)[0] for by in ("self", "discard")] == [drawn, claimed]


@pytest.mark.rule("M42")
def test_a_drawn_wild_fills_the_best_place():
    assert worth("9s", south="345m23p11z")[0] == 22
    assert worth("9s", south="46m11z")[0] == 24


@pytest.mark.rule("M42")
def test_waits_that_some_tables_reward():
    assert worth("3m", "discard", south="12m11z", edge_wait_hu_claim=2)[0] == 22
    assert worth("7m", "discard", south="89m11z", edge_wait_hu_claim=2)[0] == 22
    assert worth("1m", "discard", south="23m11z", edge_wait_hu_claim=2)[0] == 20
    assert [worth("1z", by, south="1z", pair_wait_hu_self=2)[0] for by in ("self", "discard")] == [22, 20]
    assert [worth("1z", by, south="1z", pair_wait_hu_claim=2)[0] for by in ("self", "discard")] == [20, 22]


@pytest.mark.rule("M43")
def test_a_winners_groups_with_wilds_score_in_full():
    assert worth("3m", "discard", south="12m 77z9s 6z9s") == (30, 2, 120)


@pytest.mark.rule("M44")
def test_a_non_winners_wilds():
    assert loser("77z9s1m") == (8, 1, 20)
    assert loser("7z9s15m") == (0, 0, 0)  # no pair with a wild
    assert loser("6677z") == (4, 1, 10)
    assert loser("22m55p99s3z") == (8, 1, 20)
    assert loser("22m5p99s13z", loser_two_wild_triplet="void") == (4, 0, 10)  # one god is void


@pytest.mark.rule("M44")
@pytest.mark.parametrize(
    ("loser_two_wild_triplet", "result"),
    [("scores", (10, 2, 40)), ("no_hu", (2, 2, 10)), ("void", (2, 0, 10))],
)
def test_one_tile_and_two_wilds(loser_two_wild_triplet, result):
    assert loser("7z99s1m pung:222p", loser_two_wild_triplet=loser_two_wild_triplet) == result


@pytest.mark.rule("M45")
@pytest.mark.parametrize(
    ("south", "flowers", "names"),
    [
        ("1z pung:777z pung:222z", "", ["value_set", "value_set", "no_wilds"]),
        ("1z 5m99s", "", ["two_gods"]),
        ("1z 45m2f", "", ["seat_flower"]),
        ("1z 45m2f", "134f", ["seat_flower", "four_flowers"]),
        ("1z", "134f", ["no_wilds"]),
        ("1z 123345567789m 34m9s", "", ["half_flush"]),
        ("1z 111444m 222p pung:555s pung:888s", "", ["no_wilds", "all_triplets"]),
    ],
)
def test_the_tai(south, flowers, names):
    record = finished("1z", south=south, flowers=["", flowers, "", ""])
    result = explain(record)
    assert [item["name"] for item in result["readings"][SOUTH]["items"] if "tai" in item] == names
    assert result["tai"][SOUTH] == len(names)


@pytest.mark.rule("M45")
def test_a_seat_flower_that_is_a_god_counts_twice():
    assert worth("1z", south="1z 5m23f", indicator="1f")[1] == 2
    assert worth("1z", south="1z 5m34f", indicator="1f")[1] == 1


@pytest.mark.rule("M45")
def test_other_amounts_of_tai():
    assert worth("1z", south="1z pung:777z", tai_values={"value_set": 3, "no_wilds": 0})[1] == 3
    assert (loser("222m3z")[1], loser("222m3z", loser_no_wild_tai=False)[1]) == (1, 0)
    assert worth("1z", south="123456m1z chow:789m", straight_tai=1)[1] == 2
    assert worth("1z", south="123456m1z chow:789p chow:123s chow:123s", straight_tai=1)[1] == 1


@pytest.mark.rule("M46")
def test_ways_of_winning_that_some_tables_reward():
    both = {"south": "123m1z", "flags": ["replacement", "last_tile"]}
    assert worth("1z", **both)[1] == worth("1z", south="1z")[1] == 1
    assert worth("1z", replacement_win_tai=1, **both)[1] == 2
    assert worth("1z", last_tile_tai=1, **both)[1] == 2
    assert [worth("1z", south=south, lone_wait_tai=1)[1] for south in ("1z", "123m1z")] == [2, 1]


@pytest.mark.rule("M46")
@pytest.mark.parametrize(("live", "tai"), [(5, 1), (4, 2)])
def test_the_river_tile_is_a_last_tile(live, tai):
    assert table("1z, win", east="1m 1z", west="1z", live=live, last_tile_tai=1).result["tai"][WEST] == tai


@pytest.mark.rule("M47")
def test_totals():
    assert worth("5m", south="46m11z") == (24, 1, 50)
    assert worth("5m", south="46m11z", total_rounding="down")[2] == 40
    big = "46m11z ckong:7777z ckong:6666z"
    assert [worth("5m", south=big, **options)[2] for options in ({}, {"limit_hu": 1000})] == [300, 710]
    assert loser("3z") == (0, 1, 0)


@pytest.mark.rule("M48")
@pytest.mark.parametrize(
    ("limit_hands", "tile", "given"),
    [
        (["heavenly"], "7z", {"seat": EAST, "east": READY, "flags": ["first_turn"]}),
        (["earthly"], "7z", {"by": "discard", "discarder": EAST, "south": READY, "flags": ["first_turn"]}),
        (["human"], "7z", {"south": READY, "flags": ["first_turn"]}),
        (["three_gods"], "1z", {"south": "999s1z"}),
        (["wild_triplet"], "1z", {"south": "99s2f1z"}),
        (["full_flush"], "1m", {"south": "1234567891m chow:234m pung:666m"}),
        (["four_winds"], "4z", {"south": "4z111z pung:222z pung:333z"}),
        (["four_winds"], "5m", {"south": "5m111444z pung:222z pung:333z"}),
        (["all_majors"], "1z", {"south": "111999m1z pung:111p pung:999p pung:333z"}),
        (["eight_pairs"], "3z", {"south": "1144m2288p1155s113z9s"}),
    ],
)
def test_limit_hands(limit_hands, tile, given):
    result = settled(tile, limit_hands=limit_hands, limit_hu=5000, **given)
    seat = given.get("seat", SOUTH)
    assert result["total"][seat] == 5000
    assert result["tai"][seat] >= 3
    assert limits(tile, limit_hands=limit_hands, **given) == limit_hands
    if limit_hands != ["eight_pairs"]:
        assert settled(tile, limit_hands=[], limit_hu=5000, **given)["total"][seat] < 5000


@pytest.mark.rule("M48")
def test_the_extra_limit_hands_are_off_by_default():
    assert limits("7z", south=READY, flags=["first_turn"]) == []
    with pytest.raises(InputError, match="no win"):
        settled("3z", south="1144m2288p1155s1113z")


@pytest.mark.rule("M48")
def test_first_turn_wins_in_play():
    every = {"limit_hands": Rules._specs()["limit_hands"].kind.values}

    def flags(game):
        return "first_turn" in game.finished_hand["win"].get("flags", [])

    assert flags(dealt("win", east=f"{READY} 7z"))
    assert flags(dealt("win", east=f"{READY} 2f", tail="7z"))
    assert not flags(dealt("ckong, win", east="123456789m123p7z1111s", tail="7z"))
    assert flags(dealt("7z, win", east="7z", west=READY))
    assert not flags(dealt("1z, 7z, win", east="1z", west=READY, wall="7z"))
    assert flags(dealt("1z, 6z, win", east="1z", west=READY, wall="67z", **every))
    assert not flags(dealt("1z, pung, 6z, win", east="1z", south="116z", west=READY, wall="7z", **every))


@pytest.mark.rule("M48")
@pytest.mark.parametrize(("limit_zeroes_losers", "total"), [(True, 0), (False, 70)])
def test_some_limit_hands_leave_the_others_nothing(limit_zeroes_losers, total):
    given = {"north": "3z ckong:1111p", "of": NORTH, "limit_zeroes_losers": limit_zeroes_losers}
    assert worth("1z", south="999s1z", **given)[2] == total
    assert worth("1z", south="99s2f1z", **given)[2] == 70


@pytest.mark.rule("M49")
@pytest.mark.parametrize(
    ("three_gods", "instant", "limit"),
    [("instant", True, True), ("complete_only", False, True), ("off", False, False)],
)
def test_three_gods(three_gods, instant, limit):
    game = table(east="999s 159m 1347z 1p", three_gods=three_gods)
    assert ("win" in game.legal_moves()) == instant
    assert bool(limits("1z", south="999s1z", three_gods=three_gods)) == limit


@pytest.mark.rule("M49")
def test_three_gods_in_an_incomplete_hand():
    assert worth("1p", south="999s159m1347z pung:666z") == (0, 3, 300)
    assert claims(table("1p", east="1m 1p", west="999s159m1347z")) == {}


@pytest.mark.rule("M50")
def test_the_best_reading():
    assert worth("1z", south="111222333m1z") == (36, 1, 80)  # triplets, not runs
    # Every reading reaches the cap, so the most tai decide.
    assert worth("4m", south="4m 7z 99s 111p", limit_hu=10)[1] == 2
    assert worth("1z", south="1z 123345567789m 56m9s")[1] == 1  # the wild is read as a character


@pytest.mark.rule("M48", "M50")
def test_a_limit_hand_is_shown_in_the_reading_that_earns_its_tai():
    reading = explain(finished("1z", south="99s2f1z"))["readings"][SOUTH]
    tai = [item["name"] for item in reading["items"] if "tai" in item]
    assert tai == ["value_set", "two_gods", "seat_flower"]
