"""Daifugō: its rules, and single games played a move at a time."""

from rulelab._errors import IllegalMoveError
from rulelab.daifugo._game import Game
from rulelab.daifugo._rules import Rules
from rulelab.daifugo._view import View

__all__ = ["Game", "IllegalMoveError", "Rules", "View"]
