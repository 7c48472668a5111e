"""A series a move at a time, for players outside the engine."""

import random
from collections.abc import Sequence
from typing import Any

from rulelab import _core
from rulelab._errors import InputError
from rulelab.daifugo._game import MAX_LEGAL_MOVES
from rulelab.daifugo._notation import move_text
from rulelab.daifugo._position import cards_text
from rulelab.daifugo._rules import Rules
from rulelab.daifugo._view import View, make_view


class Stepper:
    def __init__(
        self,
        rules: Rules,
        job: _core.DaifugoJob,
        series: int,
        games: int,
        outside: Sequence[int],
        control: _core.Control,
    ) -> None:
        self._rules = rules
        self._engine = _core.DaifugoStepper(job, series, games, outside, control)
        self.counted = False

    def next_game(self) -> bool:
        if not self._engine.next_game():
            return False
        self.game = self._engine.game
        start = self._engine.record()
        self.seating: list[int] = start["seating"]
        self.counted = start["game"] >= 0
        self._listed: Sequence[str] = ()
        return True

    def advance(self, most: int | None = None) -> int | None:
        return self._engine.advance(most)

    def legal_moves(self) -> list[str]:
        try:
            moves = self.game.legal_moves(MAX_LEGAL_MOVES)
        except _core.EngineError:
            raise InputError(
                f"there are more than {MAX_LEGAL_MOVES:,} legal moves, too many to list"
            ) from None
        self._listed = tuple(moves)
        return moves

    def play(self, move: str) -> None:
        # Tidying what people type costs more than the move itself.
        is_tidy = type(move) is str and move in self._listed
        try:
            self._engine.play(move if is_tidy else cards_text("a move", move, move_text))
        except _core.EngineError as error:
            raise InputError(str(error)) from None

    def bot_move(self, bot: str) -> str:
        return self.game.bot_move(bot, 0)

    def view(self, player: int, rng: random.Random) -> View | None:
        if player not in self.seating:
            return None
        return make_view(self._rules, self.game, self.seating.index(player), rng)

    def last_move(self) -> str:
        return self._engine.last_move

    def raw(self) -> dict[str, Any]:
        return self._engine.record()

    def row(self) -> list[int]:
        return self._engine.row()
