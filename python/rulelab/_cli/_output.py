"""Where a command's result goes, and in which format."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from rulelab._destination import check_writable, replacing
from rulelab._errors import InputError
from rulelab._text import choose, printable

_SUFFIXES = {".txt": "table", ".json": "json", ".jsonl": "json", ".csv": "csv", ".parquet": "parquet"}


@dataclass(frozen=True)
class Output:
    """The meaning of --format and --out."""

    format: str
    path: Path | None

    @classmethod
    def choose(
        cls, format: str | None, out: Path | None, formats: Sequence[str] = ("table", "json", "csv")
    ) -> Self:
        """Checks both flags, so call it before the work."""
        format = None if format is None else choose("format", format, formats)
        if out is None or str(out) == "-":
            if format == "parquet":
                raise InputError("parquet needs a file: add --out FILE.parquet")
            return cls(format or formats[0], None)
        check_writable(out)
        suffixes = {suffix: name for suffix, name in _SUFFIXES.items() if name in formats}
        implied = suffixes.get(out.suffix.lower())
        if format and implied and format != implied:
            raise InputError(f"--format {format} does not fit the suffix of --out {out}; drop one of them")
        if not format and not implied and out.suffix:
            raise InputError(
                f"cannot tell a format from the name {out}; end it with {', '.join(suffixes)}, or add --format"
            )
        return cls(format or implied or formats[0], out)

    def write(self, text: str) -> None:
        """Writes the whole result, with a final newline."""
        if text and not text.endswith("\n"):
            text += "\n"
        if self.path is None:
            sys.stdout.write(text)
            return
        # Without a byte-order mark, Excel misreads Japanese text.
        encoding = "utf-8-sig" if self.format == "csv" and not text.isascii() else "utf-8"
        with replacing(self.path) as file:
            file.write(text.encode(encoding, "backslashreplace"))


def tell(message: str) -> None:
    """A line for the user that is no part of the result."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)
