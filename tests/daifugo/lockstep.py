"""Plays a game on the engine and on the reference at once, and compares them after every move."""

import json

from rulelab import _core
from rulelab.daifugo import Rules

from . import reference
from .reference.chance import EngineChance

LIMIT = 200_000
DEFAULTS = Rules().to_dict()


class TooManyMoves(Exception):
    """The reference would be too slow to list them."""


class Lockstep:
    def __init__(self, rules, hands, limit=LIMIT, **position):
        self.limit = limit
        self.options = rules.to_dict()
        self.position = {"hands": hands, **position}
        self.moves = []
        self.engine = _core.DaifugoGame(rules._plan(), hands, **position)
        try:
            self._check_size()
            self.reference = reference.Game(self.options, hands, chance=EngineChance(self.engine), **position)
            self.compare()
        except Exception as error:
            error.add_note(self.describe())
            raise

    def play(self, move):
        self.moves.append(move)
        try:
            written = self.engine.play(move)
            self._check_size()
            self.reference.play(written)
            self.compare()
        except Exception as error:
            error.add_note(self.describe())
            raise

    def describe(self):
        changes = {name: value for name, value in self.options.items() if value != DEFAULTS[name]}
        return json.dumps({"rules": changes, **self.position, "moves": self.moves})

    def _check_size(self):
        if not self.engine.over and self.engine.count_moves(self.limit) > self.limit:
            raise TooManyMoves

    def compare(self):
        engine, expected = self.engine, self.reference
        names = ["over", "turn", "decision", "turns", "places", "reversed", "hands"]
        names += ["cut_short"] if expected.over else ["table"]
        for name in names:
            got, want = getattr(engine, name), getattr(expected, name)
            assert got == want, f"{name}: the engine has {got!r}, the reference {want!r}"
        if expected.over:
            return

        legal = engine.legal_moves(LIMIT)
        got, want = set(legal), set(expected.legal_moves())
        assert got == want, f"only in the engine: {sorted(got - want)[:9]}; missing: {sorted(want - got)[:9]}"
        assert len(legal) == len(got), "a move is listed twice"
        assert engine.count_moves(LIMIT) == len(legal), "count_moves differs from the list"
        got, want = engine.bot_move("greedy", 0), reference.greedy_move(expected)
        assert got == want, f"greedy: the engine has {got!r}, the reference {want!r}"
