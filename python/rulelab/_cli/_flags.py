"""The flags that commands share."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from rulelab._games import rules_class

if TYPE_CHECKING:
    from rulelab._options import BaseRules

GameFlag = Annotated[str, Parameter(name="--game", metavar="NAME", help="The game to play.")]
PresetFlag = Annotated[
    str | None,
    Parameter(
        name="--preset",
        metavar="NAME",
        help="A preset's name, or a preset file of your own. [default: basic]",
    ),
]
SetFlag = Annotated[
    list[str] | None,
    Parameter(
        name="--set",
        metavar="OPTION=VALUE",
        help="Change an option. Repeatable; write a list as 2,1.",
        json_list=False,
    ),
]
FormatFlag = Annotated[
    str | None, Parameter(name="--format", metavar="NAME", help="table, json or csv. [default: table]")
]
OutFlag = Annotated[
    Path | None,
    Parameter(
        name="--out", metavar="FILE", help="Write the result to this file; its suffix picks the format."
    ),
]


def parse_settings(game: str, settings: Sequence[str] | None) -> dict[str, object]:
    return rules_class(game)._parse_settings(settings or ())


def build_rules(game: str, preset: str | None, settings: Sequence[str] | None) -> BaseRules:
    """The rules that --game, --preset and --set describe."""
    return rules_class(game).preset("basic" if preset is None else preset, **parse_settings(game, settings))
