"""Text for people: names as they type them, and tables that line up in any script."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterable, Sequence

from rulelab._errors import InputError

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def fold(text: str) -> str:
    """One spelling for all the ways to type a name: case, width, hyphens and spaces."""
    return re.sub(r"[-\s]+", "_", unicodedata.normalize("NFKC", text).strip().casefold())


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    brief = reprlib.Repr()
    brief.maxstring = 60
    return brief.repr(value)


def choose(kind: str, text: object, names: Collection[str]) -> str:
    """The one of `names` that `text` spells, or an error with the nearest."""
    folded = {fold(name): name for name in names}
    typed = fold(text) if isinstance(text, str) else ""
    if typed in folded:
        return folded[typed]
    message = f"Unknown {kind} {quoted(text)}."
    if near := difflib.get_close_matches(typed[:100], folded, n=1):
        message += f" Did you mean {folded[near[0]]!r}?"
    if not near or len(names) <= 6:
        message += f" Choose from: {', '.join(names)}."
    raise InputError(message)


def printable(text: str) -> str:
    """Text with its control characters escaped, so that it cannot steer a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def width(text: str) -> int:
    """The terminal columns that text takes."""
    from rich.cells import cell_len

    return cell_len(text)


def aligned(header: Sequence[str], rows: Iterable[Sequence[str]], right: Collection[int] = ()) -> str:
    """A plain table. The columns numbered in `right` are flush right."""
    cells = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * size for size in widths])

    def pad(column: int, cell: str) -> str:
        gap = " " * (widths[column] - width(cell))
        return gap + cell if column in right else cell + gap

    return "\n".join("  ".join(pad(*cell) for cell in enumerate(row)).rstrip() for row in cells)
