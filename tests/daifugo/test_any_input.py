"""Whatever a caller passes, it is played by the rules or refused with InputError.

RULELAB_FUZZ_MIXES sets how many mixes of options are tried.
"""

import os
import random

from rulelab import InputError
from rulelab.daifugo import Game, IllegalMoveError

from .mixes import SPECS, random_rules
from .positions import random_position

MIXES = int(os.environ.get("RULELAB_FUZZ_MIXES", "150"))
WORDS = [
    *(
        "pass",
        "give",
        "to",
        "discard",
        "name",
        "accept",
        "decline",
        "quiet",
        "as",
        "doubt",
        "believe",
        "reform",
    ),
    *("JK", "JK0", "JK1", "JK2", "JK33", "JK=", "JK=+", "JK=-S", "JK=+H", "JK=JK", "JK=3", "JK=2C", "JK1=8"),
    *("0", "1", "5", "16", "-1", "99999999999", "K", "S", "=", "\0", "\ud800", "♠", ""),
]
JUNK = [
    None,
    True,
    -1,
    0,
    1,
    17,
    2**31,
    2**64,
    1.5,
    "",
    "JK " * 40,
    "\ud800",
    [],
    [[]],
    [0] * 17,
    {},
    {"": 1},
]


def random_games():
    for seed in range(MIXES):
        rng = random.Random(seed)
        rules = random_rules(rng, listable=True)
        record = {"rules": rules.to_dict(), **random_position(rng, rules.to_dict())}
        yield rng, Game.from_record(record)


def garbled(rng, move, hand):
    words = move.split()
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(words) + 1)
        card = rng.choice([*hand.split(), "3S"])
        word = rng.choice([rng.choice(WORDS), card, card, f"JK={card}", f"JK={card[0]}", "JK"])
        words[at : at + rng.randint(0, 1)] = [word] * rng.choice([0, 1, 1, 1, 2])
    return " ".join(words)


def test_a_move_is_accepted_only_as_one_of_the_legal_moves():
    accepted = refused = 0
    for rng, game in random_games():
        while not game.over and len(game.history) < 25 and game.count_moves(2000) <= 2000:
            moves = game.legal_moves()
            move = rng.choice(moves)
            if not move[0].islower():
                cards = move.split(" as ")[0].removesuffix(" quiet")
                shuffled = " ".join(rng.sample(cards.split(), len(cards.split())))
                assert game.copy().play(move.replace(cards, shuffled, 1)) == move, game.to_record()
            for _ in range(6):
                text = garbled(rng, rng.choice(moves), game.hands[game.turn])
                try:
                    assert game.copy().play(text) in moves, (text, game.to_record())
                    accepted += 1
                except IllegalMoveError:
                    refused += 1
            game.play(move)
    assert min(accepted, refused) > 5 * MIXES


def test_a_damaged_record_is_refused_or_plays_to_the_end():
    finished = 0
    for rng, game in random_games():
        for _ in range(10):
            record = game.to_record()
            part = rng.choice([record, record, record["rules"], record["hands"]])
            keys = (
                [*record, "dealer", "reform", "top_wins", "bottom_losses"] if part is record else list(SPECS)
            )
            part[rng.choice(keys) if isinstance(part, dict) else rng.randrange(len(part))] = rng.choice(JUNK)
            try:
                damaged = Game.from_record(record)
            except InputError:
                continue
            while not damaged.over:
                damaged.play(damaged.bot_move("greedy"))
            assert sorted(damaged.places) == list(range(1, len(damaged.hands) + 1))
            finished += 1
    assert finished > MIXES / 2
