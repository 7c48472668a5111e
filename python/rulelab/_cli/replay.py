"""`rulelab replay`."""

from collections.abc import Mapping
from importlib import import_module
from typing import Annotated, Any

from cyclopts import Parameter

from rulelab._cli._flags import FormatFlag, GameFlag, OutFlag, parse_settings
from rulelab._cli._output import Output, tell
from rulelab._errors import InputError
from rulelab._export import csv_text, json_text
from rulelab._games import DEFAULT_GAME, game_name, rules_class
from rulelab._text import printable

_BAD_INPUT = 2
_ERRORS_TOLD = 10


def replay(
    file: Annotated[str, Parameter(help="Records in JSON; - for standard input.", allow_leading_hyphen=True)],
    /,
    *,
    game: GameFlag = DEFAULT_GAME,
    preset: Annotated[
        str | None, Parameter(help="The preset, or preset file, for records that name none. [default: basic]")
    ] = None,
    settings: Annotated[
        list[str] | None,
        Parameter(name="--set", help="Change an option in every record: option=value.", json_list=False),
    ] = None,
    format: FormatFlag = None,
    out: OutFlag = None,
) -> int:
    """Check game records, and show the position and legal moves at the end of each."""
    from rulelab._files import read_json_records

    output = Output.choose(format, out)
    records = import_module(f"rulelab.{game_name(game)}._records")
    fallback = None if preset is None else rules_class(game).preset(preset)
    changes = parse_settings(game, settings)
    kept: list[Mapping[str, Any]] = []
    failures = 0

    def render(result: Mapping[str, Any]) -> str:
        if output.format == "json":
            return json_text(result) + "\n"
        lines = [_failure(result)] if "error" in result else records.describe(result)
        return "".join(f"{printable(line)}\n" for line in lines)

    for number, record in enumerate(read_json_records(file), start=1):
        if isinstance(record, InputError):
            result = {"id": str(number), "error": str(record), "move": None}
        else:
            result = records.replay_record(record, str(number), fallback, changes)
        if "error" in result:
            failures += 1
            if failures <= _ERRORS_TOLD:
                tell(f"error: record {_failure(result)}")
        if output.path is not None or output.format == "csv":
            kept.append(result)
        elif output.format == "json" or "error" not in result or failures > _ERRORS_TOLD:
            output.write(render(result))  # a table on the screen does not repeat an error just told
    if kept:
        output.write(
            csv_text(kept, records.COLUMNS) if output.format == "csv" else "".join(map(render, kept))
        )
    if failures > _ERRORS_TOLD:
        tell(f"error: {failures:,} records failed in all")
    return _BAD_INPUT if failures else 0


def _failure(result: Mapping[str, Any]) -> str:
    move = "" if result["move"] is None else f", move {result['move']}"
    return f"{result['id']}{move}: {result['error']}"
