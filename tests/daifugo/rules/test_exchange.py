"""Section 4, and the beggar."""

import pytest

from ..notation import dealt, legal

FIVE = "3S 4S 5S | 3H 4H 5H | 9S 9H 9D | QD KD AD | QC KC AC"


@pytest.mark.rule("X1")
@pytest.mark.parametrize(
    ("counts", "top", "second"),
    [
        ("auto", "5S KC AC", "4H 5H AD"),
        ([], "3S 4S 5S", "3H 4H 5H"),
        ([1], "4S 5S AC", "3H 4H 5H"),
        ([1, 2, 3], "4S 5S AC", "5H KD AD"),
        ([5, 3], "QC KC AC", "QD KD AD"),
    ],
)
def test_how_many_cards_pass(counts, top, second):
    assert dealt(FIVE, exchange=counts, exchange_return="weakest").hands[:3] == [top, second, "9S 9H 9D"]


@pytest.mark.rule("X1")
def test_a_small_table_exchanges_one_card():
    game = dealt("3S 4S | 3H 4H | KD AD | KC AC", exchange_return="weakest")
    assert game.hands == ["4S AC", "3H 4H", "KD AD", "3S KC"]


@pytest.mark.rule("X2")
@pytest.mark.parametrize(("jokers", "top"), [(True, "3S 4S 2H JK"), (False, "3S 4S 2H 2C")])
def test_the_tribute_is_the_strongest_cards(jokers, top):
    assert dealt("3S 4S | 5S 2H 2C JK", exchange=[2], tribute_jokers=jokers).hands[0] == top


@pytest.mark.rule("X3")
@pytest.mark.parametrize(
    ("how", "moves", "bottom"),
    [("chosen", "give 8S KS", "4H 8S KS"), ("weakest", "", "3S 4H 8S"), ("weakest_plain", "", "4H 9S KS")],
)
def test_what_is_returned(how, moves, bottom):
    game = dealt(
        "3S 8S 9S KS | 4H AH 2H",
        moves,
        exchange=[2],
        exchange_return=how,
        eight_cut=True,
        joker_killer="spade_three",
    )
    assert game.hands[1] == bottom


@pytest.mark.rule("X4")
@pytest.mark.parametrize(("order", "more"), [("tribute_first", {"give 2H"}), ("at_once", set())])
def test_whether_the_tribute_can_be_handed_back(order, more):
    assert legal(dealt("3S 4S | 5H 2H", exchange_order=order)) == {"give 3S", "give 4S", *more}


@pytest.mark.rule("X4")
def test_pairs_act_from_the_top_down():
    assert dealt(FIVE, ranks=[5, 4, 3, 2, 1]).turn == 4
    assert dealt(FIVE, "give QC KC", ranks=[5, 4, 3, 2, 1]).turn == 3


@pytest.mark.rule("X5")
def test_the_richer_player_pays():
    assert dealt("3S AS | 5H 2H", "give 5H", exchange_reversed=True).hands == ["3S 5H", "AS 2H"]


@pytest.mark.rule("X6")
@pytest.mark.parametrize(
    ("swap", "moves", "hands"),
    [
        ("off", "", ["8S 9S AS", "4H 5H KH"]),
        ("weakest", "", ["4H 8S AS", "5H 9S KH"]),
        ("strongest", "", ["8S 9S KH", "4H 5H AS"]),
        ("chosen", "give 8S, give 5H", ["5H 9S AS", "4H 8S KH"]),
    ],
)
def test_the_top_two_swap_a_card(swap, moves, hands):
    assert (
        dealt("8S 9S AS | 4H 5H KH | 3C", moves, exchange=[], top_swap=swap, eight_cut=True).hands[:2]
        == hands
    )


@pytest.mark.rule("X7")
@pytest.mark.parametrize(
    ("when", "moves", "hands"),
    [
        ("off", "", ["TH AS", "4H 5S"]),
        ("after_exchange", "decline", ["TH AS", "4H 5S"]),
        ("after_exchange", "accept", ["4H 5S", "TH AS"]),
        ("before_exchange", "accept", ["TH AS", "4H 5S"]),
    ],
)
def test_a_cataclysm(when, moves, hands):
    assert dealt("5S AS | 4H TH", moves, cataclysm=when, exchange_return="weakest").hands == hands


@pytest.mark.rule("X7")
@pytest.mark.parametrize(("when", "decision"), [("before_exchange", "play"), ("after_exchange", "cataclysm")])
def test_a_jack_bars_a_cataclysm_until_it_is_paid(when, decision):
    assert dealt("5S AS | 4H JH", cataclysm=when, exchange_return="weakest").decision == decision


@pytest.mark.rule("X8")
@pytest.mark.parametrize(("tax", "wins", "count"), [(0, 5, 1), (2, 1, 1), (2, 2, 2), (2, 3, 3)])
def test_inheritance_tax(tax, wins, count):
    assert (
        len(dealt("3S 4S 5S 6S | 3H 4H 5H 6H", inheritance_tax=tax, top_wins=wins).hands[1].split())
        == 4 - count
    )


@pytest.mark.rule("S3")
def test_the_beggar_is_given_a_hand_after_the_others_exchange():
    hands = "3S 4S 5S | 3H 4H 5H | 3D 4D | KC AC | "
    game = dealt(hands, "give 4S, give 5H", beggar="no_deal", exchange=[1], exchange_return="weakest")
    assert game.hands == ["5S AC", "3H 4H", "3D 4D", "3S KC", "4S 5H"]
    assert (game.turn, game.decision) == (4, "play")


@pytest.mark.rule("S3")
@pytest.mark.parametrize(
    ("beggar", "losses", "left"), [("off", 2, "QC"), ("streak", 1, "QC"), ("streak", 2, "")]
)
def test_a_losing_streak_pays_one_card_more(beggar, losses, left):
    assert dealt(FIVE, beggar=beggar, bottom_losses=losses).hands[4] == left
