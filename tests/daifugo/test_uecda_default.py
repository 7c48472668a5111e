"""The bot `uecda_default` against the tournament's own client."""

import random

import numpy as np
import pytest

from rulelab import _core
from rulelab.daifugo import Game, Rules

from .batches import make_job, position, records, totals
from .cases import UECDA_GAMES, read
from .mixes import random_rules

UECDA = Rules.preset("uecda")

# Five default clients on the tournament's server: rank in, place out.
SERVER_TABLE = np.array(
    [
        [3000, 1997, 1359, 933, 631],
        [2009, 1990, 1685, 1297, 939],
        [1237, 1581, 1747, 1702, 1653],
        [841, 1230, 1684, 1949, 2216],
        [833, 1122, 1445, 2039, 2481],
    ]
)


def test_it_makes_every_gift_and_move_of_the_recorded_clients():
    cases = [case for case in read(UECDA_GAMES) if case["by"] == "default"]
    assert cases
    for case in cases:
        game = Game.from_hands(UECDA, case["dealt"], ranks=case["ranks"], exchange=True)
        while game.decision == "give":
            game.play(game.bot_move("uecda_default"))
        assert list(game.hands) == case["hands"], case["id"]
        for index, move in enumerate(case["moves"]):
            assert game.bot_move("uecda_default") == game.play(move), (case["id"], index)


def test_five_of_them_give_the_rank_table_of_the_server():
    ours = totals(UECDA, "uecda_default", series=1000, games=100)["transitions"].sum(axis=0).reshape(5, 5)
    expected = ours / ours.sum(axis=1, keepdims=True) * SERVER_TABLE.sum(axis=1, keepdims=True)
    # With fixed rows and columns this is about 5/4 of a chi-square on 16 degrees of freedom: p = 0.01.
    assert ((SERVER_TABLE - expected) ** 2 / expected).sum() < 43


@pytest.mark.parametrize(
    ("table", "hand", "reversed_", "move"),
    [
        (None, "3S 4H 5H 6H 9C 9D", False, "4H 5H 6H"),
        (None, "4H 5H 9C JK", False, "JK=3H 4H 5H"),
        (None, "4H 5H 9C JK", True, "JK=3H 4H 5H"),
        (None, "3S 9D 9C KS KH", False, "9D 9C"),
        (None, "3S 9D 9C KS KH", True, "KS KH"),
        (None, "5S 9C JK", False, "5S JK=5H"),
        (None, "3S 3H 3D 3C JK", False, "3S 3H 3D 3C"),
        (None, "4S 4H 4D 4C JK", False, "4S 4H 4D 4C JK=4"),
        ("JK", "3S 4H", False, "pass"),
        ("4S", "5S 5H 6C 7C 8C KD", False, "KD"),
        ("4S", "5S 5H JK", False, "JK"),
        ("4S 4H", "5S 5H 5D 9C JK", False, "JK=9S 9C"),
        ("3S 4S 5S", "7H 8H 9H TH", False, "8H 9H TH"),
        # Its joker would overlap the table, and it has no second try.
        ("3S 4S 5S", "6H 7H JK", False, "pass"),
        # Just after a revolution it takes a row that overlaps, although it has one that would do.
        ("9S TS JS QS KS", "3D 4D 5D 6D 7D 6H 7H 8H 9H TH", False, "pass"),
    ],
)
def test_choices(table, hand, reversed_, move):
    hands = [f"{table} 2C", hand] if table else [hand, "2C"]
    game = Game.from_hands(UECDA, hands, reversed=reversed_)
    if table:
        game.play(table)
    assert game.bot_move("uecda_default") == move


def test_its_fault_after_a_revolution_lasts_one_turn():
    game = Game.from_hands(UECDA, ["9S TS JS QS KS 2C", "2D", "3D 4D 5D 6D 7D 6H 7H 8H 9H TH"])
    game.play("9S TS JS QS KS")
    game.play("pass")
    assert game.bot_move("uecda_default") == "3D 4D 5D 6D 7D"


def test_it_makes_legal_moves_under_any_rules():
    rng = random.Random(1)
    for _ in range(150):
        rules = random_rules(rng)
        make_job(rules, "uecda_default", check=True).play(0, 1, 3, "general", _core.Control())
        for record in records(rules, 2, bots="uecda_default"):
            game = _core.DaifugoGame(rules._plan(), **position(record))
            assert [game.play(move) for move in record["moves"]] == record["moves"]
