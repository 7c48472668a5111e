"""One fixed deal for each preset: its tree of moves, and its game as text, where a change shows as a diff.

RULELAB_REWRITE_PLAYTHROUGHS=1 rewrites the games. The first line of each file, the deal, stays.
"""

import json
import os
from pathlib import Path

import pytest

from rulelab.daifugo import Game, Rules

from .lockstep import Lockstep
from .notation import legal

FOLDER = Path(__file__).parent / "playthroughs"

# The number of ways to make 1, 2, 3... moves from the hands as dealt, counted with the reference.
MOVE_TREES = {
    "basic": [29, 121, 342, 1292],
    "standard": [14, 92, 465, 1180],
    "two_player": [74, 135, 3043, 7657],
    "uecda": [64, 263, 776, 2805],
    "federation": [19, 153, 1138, 5076],
    "tycoon": [44, 171, 737, 2865],
    "president": [17, 72, 214, 621],
    "party": [53, 483, 3707, 21482],
}


def deal(preset):
    return json.loads((FOLDER / f"{preset}.txt").read_text(encoding="utf-8").splitlines()[0])


def playthrough(preset):
    position = deal(preset)
    both = Lockstep(Rules.preset(preset), **position, exchange=True)
    game, lines = both.engine, [json.dumps(position)]
    while not game.over:
        table = f"{game.table or 'empty'}{', reversed' * game.reversed}"
        move = game.bot_move("greedy", 0)
        lines.append(f"seat {game.turn} on {table:<24} {len(legal(game)):>3} legal: {move}")
        both.play(move)
    return "\n".join([*lines, f"places {game.places}", ""])


def count_lines(game, depth):
    """For each number of moves up to `depth`, how many lines of play are so long."""
    counts = [game.count_moves()] + [0] * (depth - 1)
    for move in game.legal_moves() if depth > 1 else ():
        child = game.copy()
        child.play(move)
        for index, count in enumerate(count_lines(child, depth - 1), start=1):
            counts[index] += count
    return counts


@pytest.mark.parametrize("preset", Rules._presets())
def test_greedy_plays_the_recorded_game(preset):
    path, text = FOLDER / f"{preset}.txt", playthrough(preset)
    if os.environ.get("RULELAB_REWRITE_PLAYTHROUGHS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("preset", Rules._presets())
def test_the_tree_of_moves_has_its_known_size(preset):
    game = Game.from_hands(Rules.preset(preset), **deal(preset))
    assert count_lines(game, len(MOVE_TREES[preset])) == MOVE_TREES[preset]
