"""Rewrites the tables of docs/rules.md from the declaration of the options. --check only compares."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from rulelab._options import catalogue, show
from rulelab.daifugo import Rules

MANUAL = Path(__file__).resolve().parents[1] / "docs" / "rules.md"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


def names(row: catalogue.Row) -> list[str]:
    return ["、".join(row["ja"]), "、".join(row["zh"])]


def options(section: str) -> str:
    rows = [
        [f"`{row['name']}`", row["rule"], f"`{show(row['default'])}`", row["values"], *names(row)]
        for row in catalogue.option_rows(Rules)
        if row["rule"].startswith(section)
    ]
    return table(["option", "rule", "default", "values", "Japanese", "Chinese"], rows)


def presets() -> str:
    rows = [
        [
            f"`{row['name']}`",
            ", ".join(f"`{name}={show(value)}`" for name, value in row["changes"].items()) or "none",
            str(row["series_length"]),
            " ".join([f"From {row['source']}.", *row["doubts"]]),
            *names(row),
        ]
        for row in catalogue.preset_rows(Rules)
    ]
    return table(["preset", "changes", "series", "source and doubtful points", "Japanese", "Chinese"], rows)


def updated(manual: str) -> str:
    tables = {section: options(section) for section in Rules._SECTIONS} | {"presets": presets()}
    for name, text in tables.items():
        begin, end = f"<!-- begin {name} -->\n", f"<!-- end {name} -->"
        # Without the blank lines, Markdown would take the table for a part of the comment.
        manual = f"{manual[: manual.index(begin)]}{begin}\n{text}\n{manual[manual.index(end) :]}"
    return manual


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    manual = MANUAL.read_text(encoding="utf-8")
    if not check:
        MANUAL.write_text(updated(manual), encoding="utf-8")
    elif updated(manual) != manual:
        sys.exit("docs/rules.md is out of date: run python tools/generate_rule_tables.py")


if __name__ == "__main__":
    main()
