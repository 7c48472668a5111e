"""Tiles, seats, matches, the deal and the opening."""

import itertools
from collections import Counter

import pytest
from scipy.stats import chisquare

from rulelab import InputError
from rulelab.longgang import Game, Rules, is_complete

from ..batches import make_job, recorded, sums
from ..reference.tiles import FULL_SET, read
from ..tables import EAST, NORTH, SOUTH, WEST, claims, dealt, table, worth


def all_tiles(record):
    return read(f"{record['indicator']} {record['hands']} {record['wall']}")


@pytest.mark.rule("M1", "M11", "M12")
def test_a_deal_is_the_whole_set():
    record = Game(Rules(), seed=5).to_record()
    assert sorted(all_tiles(record)) == sorted(FULL_SET)
    assert [len(read(hand)) for hand in record["hands"]] == [17, 16, 16, 16]
    assert len(read(record["wall"])) == 70


@pytest.mark.rule("M2")
@pytest.mark.parametrize("hand", ["55z", "88z", "00m", "55f", "55", "m55", "55x"])
def test_what_is_no_tile(hand):
    with pytest.raises(InputError, match=r"\(M[12]\)"):
        is_complete(hand, "9s")


@pytest.mark.rule("M3", "M4")
@pytest.mark.parametrize("seat", range(4))
def test_value_tiles_are_the_dragons_and_the_seat_wind(seat):
    name = ("east", "south", "west", "north")[seat]
    pairs = {tile: worth(tile, seat=seat, of=seat, **{name: tile})[0] for tile in read("1m123467z")}
    assert [tile for tile, hu in pairs.items() if hu == 22] == [f"{seat + 1}z", "6z", "7z"]


@pytest.mark.rule("M4")
def test_majors():
    hu = {tile: worth("4s", south=f"4s pung:{tile * 3}")[0] - 20 for tile in read("1289m19p1s37z")}
    assert [tile for tile in hu if hu[tile] == 2] == ["2m", "8m"]
    assert set(hu.values()) == {2, 4}


@pytest.mark.rule("M5")
@pytest.mark.parametrize(
    ("loose", "first"), [("1p 2m", "1p"), ("2p 5m", "2p"), ("5p 4m", "5p"), ("3p 4m", "4m")]
)
def test_the_bot_keeps_the_more_useful_tile(loose, first):
    assert dealt(east=f"111z222z333z 12s45s78s {loose}", indicator="7z").bot_move() == first


@pytest.mark.rule("M6")
def test_players_are_seated_by_lot():
    firsts = Counter(tuple(recorded(Rules(), 1, seed=seed)[0][0]["seating"]) for seed in range(480))
    assert len(firsts) == 24
    assert chisquare(list(firsts.values())).pvalue > 0.001


@pytest.mark.rule("M7", "M20")
def test_turns_pass_from_east_to_north():
    game = table("1z, 2z, 3z, 4z", east="1m 1z", wall="2346z")
    assert [seat for seat, _ in game.history] == [EAST, SOUTH, WEST, NORTH]
    assert (game.turn, game.drawn, game.legal_moves()) == (EAST, "6z", ["1m", "6z"])


@pytest.mark.rule("M6", "M8")
@pytest.mark.parametrize("players", [4, 5, 6])
def test_the_deal_passes_unless_the_dealer_wins(players):
    hands, counts = recorded(Rules(players=players, match_rounds=50), 150, "heuristic")
    waiting = []
    for hand, following in itertools.pairwise(hands):
        seated, then = hand["seating"], following["seating"]
        if hand["winner"] == EAST:
            assert then == seated
            continue
        waiting.append(seated[EAST])
        assert then[:3] == seated[1:]
        if len(waiting) > players - 4:
            assert then[NORTH] == waiting[-1 - (players - 4)]
    assert sum(counts["points"]) == 0
    assert sum(counts["player_hands"]) == 4 * 150


@pytest.mark.rule("M8", "M38")
def test_the_deal_passes_after_a_drawn_hand():
    first, second = recorded(Rules(), 2, "random")[0]
    assert first["winner"] is None
    assert second["seating"] == first["seating"][1:] + first["seating"][:1]


@pytest.mark.rule("M9")
@pytest.mark.parametrize(("match_rounds", "players"), [(1, 4), (2, 5), (4, 6)])
def test_a_match_ends_when_all_have_lost_the_deal_so_often(match_rounds, players):
    rules = Rules(match_rounds=match_rounds, players=players)
    counts = recorded(rules, match_rounds * players)[1]
    hands, chips = recorded(rules, counts["match_hands"][0])[0], [0] * players
    for hand in hands:
        for player, net in zip(hand["seating"], hand["net"], strict=True):
            chips[player] += net
    dealers = Counter(hand["seating"][EAST] for hand in hands if hand["winner"] != EAST)
    assert dealers == dict.fromkeys(range(players), match_rounds)
    assert hands[-1]["winner"] != EAST
    assert counts["matches"] == [1]
    assert [share > 0 for share in counts["match_wins"]] == [held == max(chips) for held in chips]


@pytest.mark.rule("M9")
def test_a_match_ends_when_somebody_is_bust():
    hands, counts = recorded(Rules(bust_chips=40), 16)
    chips, length = [40] * 4, 0
    while min(chips) > 0:
        for player, net in zip(hands[length]["seating"], hands[length]["net"], strict=True):
            chips[player] += net
        length += 1
    assert counts["match_hands"] == [length]
    assert length < 16


@pytest.mark.rule("M9")
def test_matches_that_run_over_their_series_still_count():
    counts = sums(make_job(Rules(match_rounds=1), series_length=6), 3000, 6)
    dealer_wins = counts["seat_wins"][EAST] / counts["games"][0]
    assert counts["games"] == [18_000]
    assert counts["match_hands"][0] / counts["matches"][0] == pytest.approx(4 / (1 - dealer_wins), abs=0.1)


@pytest.mark.rule("M10")
def test_every_tile_is_as_likely_in_every_place():
    records = [Game(Rules(), seed).to_record() for seed in range(1500)]
    kinds = Counter(FULL_SET)
    for place in (0, 17, 66, 135):
        seen = Counter(all_tiles(record)[place] for record in records)
        expected = [copies * len(records) / len(FULL_SET) for copies in kinds.values()]
        assert chisquare([seen[kind] for kind in kinds], expected).pvalue > 0.001


@pytest.mark.rule("M11", "M19")
def test_draws_come_from_the_front_and_replacements_from_the_tail():
    game = table("1z", east="1m 1z", south="5p", wall="3f7z", tail="4f6z")
    assert (game.hands[SOUTH], game.flowers[SOUTH], game.drawn) == ("5p6z", "34f", "6z")


@pytest.mark.rule("M13")
def test_the_dealer_discards_before_the_others_replace():
    start = {"east": "5m2f", "south": "3f", "west": "46m1111p", "north": "55m1f", "tail": "1z4f2z3z4z"}
    game = dealt(**start)
    assert (game.decision, game.drawn, game.flowers) == ("turn", "1z", ["2f", "", "", ""])
    game.play("5m")
    # South's new flower has waited for the next pass, so North took 2z.
    assert game.flowers == ["2f", "34f", "", "1f"]
    assert "3z" in read(game.hands[SOUTH])
    assert "2z" in read(game.hands[NORTH])
    assert (game.turn, game.decision, game.legal_moves()) == (WEST, "opening_kong", ["pass", "ckong:1111p"])
    game.play("ckong:1111p")
    assert len(read(game.hands[WEST])) == 13
    assert claims(game) == {NORTH: ["pung:555m"]}


@pytest.mark.rule("M13")
def test_all_may_replace_before_the_dealer_discards():
    start = {"east": "2222s2f", "south": "3f", "west": "1111p", "tail": "4f1z2z3z4z"}
    game = dealt("pass, ckong:1111p", opening_order="replace_first", **start)
    assert game.history == [(EAST, "pass"), (WEST, "ckong:1111p")]
    assert (game.turn, game.decision, game.drawn, game.flowers) == (EAST, "turn", "2z", ["24f", "3f", "", ""])
