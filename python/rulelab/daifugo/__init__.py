"""Daifugō: its rules, and single games played a move at a time."""

from rulelab.daifugo._rules import Rules

__all__ = ["Rules"]
