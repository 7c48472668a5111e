"""Who pays whom. South wins unless a test says otherwise."""

import pytest

from ..tables import EAST, NORTH, SOUTH, WEST, settled, table

PLAIN = {"south": "1z"}  # 40, with one tai
RICH_NORTH = {"south": "1z", "north": "3z ckong:7777z", "east": "4z pung:222p"}  # 130 and 10


def net(*arguments, **given):
    return settled("1z", *arguments, **given)["net"]


def is_liable(moves, **given):
    return "liable" in table(f"{moves}, win", **given).finished_hand["win"]


@pytest.mark.rule("M51", "M52")
def test_payments_to_the_winner():
    assert net(**PLAIN) == net("discard", **PLAIN) == [-14, 34, -10, -10]
    assert settled("2z", seat=EAST, east="2z")["net"] == [42, -14, -14, -14]
    assert net(dealer_multiplier=3, **PLAIN) == [-18, 38, -10, -10]
    assert net(tai_bonus=5, **PLAIN) == [-18, 46, -14, -14]
    assert net(dealer_doubles_bonus=True, **PLAIN) == [-20, 40, -10, -10]


@pytest.mark.rule("M52")
def test_the_discarder_pays_all():
    assert net("discard", discarder_pays_all=True, **PLAIN) == [0, 34, -34, 0]
    assert (
        net("rob", west="3z pung:111z", south="9s", losers_settle=False, discarder_pays_all=True)[EAST] == 0
    )
    assert net(discarder_pays_all=True, **PLAIN) == net(**PLAIN)


@pytest.mark.rule("M53")
def test_non_winners_settle_among_themselves():
    assert net(**RICH_NORTH) == [-14 - 24 + 2, 34, -10 - 13 - 2, -10 + 24 + 13]
    assert net(losers_settle=False, **RICH_NORTH) == net(**PLAIN)
    assert net(round_payments=True, **RICH_NORTH) == [-20 - 30 + 10, 40, -10 - 20 - 10, -10 + 30 + 20]


@pytest.mark.rule("M54")
def test_a_liable_discarder_pays_the_winner_for_all():
    assert net("discard", liable=True, **RICH_NORTH) == [-24 + 2, 34, -34 - 13 - 2, 24 + 13]


@pytest.mark.rule("M54")
def test_a_robbed_kong_brings_no_liability():
    flush = "46m11m chow:123m chow:234m chow:678m chow:789m"
    assert not is_liable("kong", east="1z 5m pung:555m", west=flush)


@pytest.mark.rule("M55")
@pytest.mark.parametrize(
    ("east", "discards", "liable"),
    [
        ("1z 7z", "", True),
        ("2z 7z", "", False),
        ("11z15m 7z", "", False),
        ("6z 7z", "", False),
        ("6z 7z", "6z", True),
        ("1z 7z", "7z", False),
        ("1z 7z pung:111z", "", False),
    ],
)
def test_a_fresh_dragon(east, discards, liable):
    assert is_liable("7z", east=east, west="7z", discards=["", discards, "", ""], live=12) == liable


@pytest.mark.rule("M55")
@pytest.mark.parametrize(
    ("dragon_liability_window", "live", "liable"),
    [(8, 12, True), (8, 13, False), (0, 4, True), (0, 5, False), ("off", 4, False)],
)
def test_how_late_a_dragon_is_dangerous(dragon_liability_window, live, liable):
    given = {"east": "1z 7z", "west": "7z", "live": live}
    assert is_liable("7z", dragon_liability_window=dragon_liability_window, **given) == liable


@pytest.mark.rule("M56")
@pytest.mark.parametrize(("flush_liability_melds", "liable"), [(3, True), (4, False), ("off", False)])
def test_feeding_a_flush(flush_liability_melds, liable):
    melds = "chow:123m chow:234m chow:789m"
    given = {"east": "1z 5m", "flush_liability_melds": flush_liability_melds}
    assert is_liable("5m", west=f"46m11m678m {melds}", **given) == liable
    assert not is_liable("5m", west=f"46m33z678m {melds}", **given)
    assert is_liable("5m", west=f"46m11m chow:678m {melds}", **given) == (flush_liability_melds != "off")


@pytest.mark.rule("M56")
@pytest.mark.parametrize(("wind_liability_melds", "liable"), [(3, True), (4, False), ("off", False)])
def test_feeding_four_winds(wind_liability_melds, liable):
    melds = "pung:111z pung:222z pung:333z"
    given = {"east": "1m 4z", "wind_liability_melds": wind_liability_melds}
    game = table("4z, win", north=f"4z {melds}", **given)
    assert (game.result["net"][SOUTH] == game.result["net"][WEST] == 0) == liable
    assert game.winner == NORTH
    assert not is_liable("1m", north=f"23m44z {melds}", **given)
