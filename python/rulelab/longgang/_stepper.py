"""A series a move at a time, for players outside the engine."""

import random
from collections.abc import Sequence
from typing import Any

from rulelab import _core
from rulelab.longgang._fields import engine_errors_as
from rulelab.longgang._notation import move_text
from rulelab.longgang._rules import Rules
from rulelab.longgang._view import View, make_view


class Stepper:
    def __init__(
        self,
        rules: Rules,
        job: _core.LonggangJob,
        series: int,
        games: int,
        outside: Sequence[int],
        control: _core.Control,
    ) -> None:
        self._rules = rules
        self._engine = _core.LonggangStepper(job, series, games, outside, control)

    @property
    def counted(self) -> bool:
        return self._engine.counted

    def next_game(self) -> bool:
        if not self._engine.next_game():
            return False
        self._game = self._engine.game
        self._seating: list[int] = self._engine.record()["seating"]
        return True

    def advance(self) -> int | None:
        return self._engine.advance()

    def legal_moves(self) -> list[str]:
        return self._game.legal_moves()

    def play(self, move: str) -> None:
        with engine_errors_as():
            self._engine.play(move_text("a move", move))

    def bot_move(self, bot: str) -> str:
        return self._game.bot_move(bot, 0)

    def view(self, player: int, rng: random.Random) -> View | None:
        if player not in self._seating:
            return None
        return make_view(self._rules, self._game, self._seating.index(player), rng)

    def raw(self) -> dict[str, Any]:
        return self._engine.record()

    def row(self) -> list[int]:
        return self._engine.row()
