"""Daifugō: its rules, and single games played a move at a time."""

from rulelab.daifugo._game import Game, IllegalMoveError
from rulelab.daifugo._rules import Rules

__all__ = ["Game", "IllegalMoveError", "Rules"]
