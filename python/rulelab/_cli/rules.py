"""`rulelab rules`."""

import shutil
import textwrap
import warnings
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Annotated, Any

from cyclopts import Parameter

from rulelab._cli._flags import FormatFlag, GameFlag, OutFlag, SetFlag, build_rules
from rulelab._cli._output import Output
from rulelab._errors import InputError, RuleWarning
from rulelab._export import csv_text, json_text
from rulelab._games import DEFAULT_GAME, game_name, rules_class
from rulelab._options import BaseRules, catalogue, fold, quote, show, suggest
from rulelab._options.catalogue import Row
from rulelab._text import aligned, printable

_FORMAT = 1
_WIDEST = 110
_WIDEST_DEFAULT = 16


def rules(
    word: Annotated[
        str | None, Parameter(help="A name in English, Japanese or Chinese, a part of one, or a rule id.")
    ] = None,
    /,
    *,
    game: GameFlag = DEFAULT_GAME,
    preset: Annotated[
        str | None, Parameter(help="Print the rule sheet of this preset, or preset file.")
    ] = None,
    settings: SetFlag = None,
    format: FormatFlag = None,
    out: OutFlag = None,
) -> None:
    """List and search options and presets, or print a rule sheet."""
    output = Output.choose(format, out)
    game = game_name(game)
    if preset is None and not settings:
        output.write(_listing(game, word, output.format))
        return
    if word is not None:
        raise InputError("give a word to search for, or --preset and --set for a rule sheet, but not both")
    chosen = build_rules(game, preset, settings)
    for message in chosen._idle_warnings():
        warnings.warn(message, RuleWarning, stacklevel=1)
    output.write(_sheet(game, chosen, output.format))


def _listing(game: str, word: str | None, format: str) -> str:
    declared = rules_class(game)
    everything = catalogue.catalogue(declared)
    searching = word is not None and fold(word) != ""
    found = catalogue.search(declared, word) if word and searching else everything
    if not any(found.values()):
        names = [name for rows in everything.values() for row in rows for name in catalogue.names_of(row)]
        hint = suggest(word, names) or "; `rulelab rules` lists them all"
        raise InputError(f"no option, preset or title matches {quote(word)}{hint}")
    if format == "json":
        return json_text({"format": _FORMAT, "game": game, **found})
    if format == "csv":
        return csv_text([{"kind": group[:-1], **row} for group, rows in found.items() for row in rows])
    if searching:
        return "\n\n".join("\n".join(_entry(group, row)) for group, rows in found.items() for row in rows)
    return _overview(found)


def _overview(found: Mapping[str, list[Row]]) -> str:
    def names(row: Row) -> list[str]:
        return ["".join(row[language][:1]) for language in ("ja", "zh")]

    def default(row: Row) -> str:
        text = show(row["default"])
        return text if len(text) <= _WIDEST_DEFAULT else f"({len(row['default'])} entries)"

    options = [[row["rule"], row["name"], default(row), *names(row)] for row in found["options"]]
    presets = [[row["name"], *names(row), row["source"]] for row in found["presets"]]
    return "\n\n".join(
        [
            aligned(["rule", "option", "default", "Japanese", "Chinese"], options),
            aligned(["preset", "Japanese", "Chinese", "source"], presets),
            "`rulelab rules WORD` explains an option; `rulelab rules --preset NAME` prints a rule sheet.",
        ]
    )


def _wrapped(label: str, text: str) -> str:
    columns = min(max(shutil.get_terminal_size((_WIDEST, 0)).columns, 60), _WIDEST)
    indents: dict[str, Any] = {"initial_indent": label, "subsequent_indent": " " * len(label)}
    return textwrap.fill(printable(text), columns, break_on_hyphens=False, **indents)


def _settings(changes: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={show(value)}" for name, value in changes.items()) or "none"


def _entry(group: str, row: Row) -> Iterator[str]:
    yield f"{row['name']} ({row['rule'] if group == 'options' else group[:-1]})"
    if group == "presets":
        fields = {"changes": _settings(row["changes"]), "series": f"{row['series_length']} games"}
        fields |= {"source": row["source"], "doubtful": " ".join(row["doubts"])}
    else:
        yield _wrapped("  ", row["help"])
        fields = {"values": row["values"], "default": show(row["default"])} if group == "options" else {}
    fields |= {"Japanese": ", ".join(row["ja"]), "Chinese": ", ".join(row["zh"])}
    for label, text in fields.items():
        if text:
            yield _wrapped(f"  {label + ':':<10}", text)
        if label == "values":
            yield from (_wrapped(f"    {value}: ", meaning) for value, meaning in row["meanings"].items())


def _sheet(game: str, chosen: BaseRules, format: str) -> str:
    preset, rows = chosen._preset, catalogue.sheet_rows(chosen)
    if format == "json":
        about = {"preset": preset.name, "series_length": preset.series_length, "source": preset.source}
        body = {"doubts": preset.doubts, "rules": chosen.to_dict(), "sheet": rows}
        return json_text({"format": _FORMAT, "game": game, **about, **body})
    if format == "csv":
        notes = [("Source", preset.source), *(("Doubtful points", doubt) for doubt in preset.doubts)]
        return csv_text([*rows, *({"section": section, "text": text} for section, text in notes)])
    base = type(chosen)._from_preset(preset, {}).to_dict()
    changes = {name: value for name, value in chosen.to_dict().items() if value != base[name]}
    lines = [_wrapped("", f"Rule sheet: {preset.name}" + (f", with {_settings(changes)}" if changes else ""))]
    lines.append(f"A series is usually {preset.series_length:,} game{'s' * (preset.series_length != 1)}.")
    for section, members in groupby(rows, key=lambda row: row["section"]):
        lines += ["", section]
        for row in members:
            option = row["option"]
            house_rule = option is not None and getattr(chosen, option) != chosen._specs()[option].default
            lines.append(
                _wrapped(f"  {row['rule']:<4}", row["text"] + (f" [{option}]" if house_rule else ""))
            )
    lines += ["", "Source", _wrapped("  ", preset.source)]
    if preset.doubts:
        lines += ["", "Doubtful points", *(_wrapped("  - ", doubt) for doubt in preset.doubts)]
    return "\n".join(lines)
