"""Daifugō in slow, plain Python, written from the rulebook and its readings and not from the engine."""

from .game import Game
from .greedy import greedy_move

__all__ = ["Game", "greedy_move"]
