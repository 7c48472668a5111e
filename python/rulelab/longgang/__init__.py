"""Longgang mahjong: its rules, single hands played a move at a time, and the scoring of finished ones."""

from rulelab.longgang._rules import Rules

__all__ = ["Rules"]
