"""The one place that reads users' text files, however they were saved. `-` is standard input."""

import codecs
import json
import os
import re
import sys
import tomllib
import unicodedata
from collections.abc import Iterator
from typing import Any

from rulelab._errors import InputError

MAX_TEXT_BYTES = 1 << 20
MAX_RECORD_FILE_BYTES = 256 << 20
MAX_BROKEN_RECORDS = 20
MAX_NESTING = 32

Path = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def file_label(path: Path) -> str:
    """What messages call the file."""
    name = os.fspath(path)
    return "standard input" if name == "-" else name if name.isprintable() else repr(name)


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """The text of a file of at most `limit` bytes, with "\\n" ending its lines."""
    text = _decode(_read_bytes(path, limit), file_label(path))
    # Ctrl-Z ends some files from Windows, and joined files keep their byte order marks.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n").removesuffix("\x1a")
    if _CONTROL.search(text):
        raise InputError(f"{file_label(path)} is not a text file")
    return text.lstrip("\ufeff")


def _read_bytes(path: Path, limit: int) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a file is named by a path, not by {type(path).__name__}")
    label = file_label(path)
    too_large = InputError(f"{label} is larger than the limit of {limit / (1 << 20):g} MiB")
    try:
        if os.fspath(path) == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed")
            data = sys.stdin.buffer.read(limit + 1)
        else:
            if os.path.isdir(path):
                raise InputError(f"{label} is a directory, not a file")
            if os.path.getsize(path) > limit:
                raise too_large
            with open(path, "rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{label}: no such file") from None
    except OSError as error:
        raise InputError(f"cannot read {label}: {error.strerror or error}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{label} is not a possible file name") from None
    if len(data) > limit:
        raise too_large
    return data


def _decode(data: bytes, label: str) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:200]:
        encoding = "utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is not None:
            raise InputError(f"{label} is not a text file, or its {encoding.upper()} is damaged") from None
        line = data.count(b"\n", 0, error.start) + 1
    return _decode_legacy(data, f"{label}, line {line}")


def _decode_legacy(data: bytes, where: str) -> str:
    """Shift JIS or GBK, whichever alone gives everyday characters of its language."""
    readings = {}
    for encoding in ("cp932", "gbk"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        letters = {letter for letter in set(text) if not letter.isascii()}
        readings[text] = sum(_is_everyday(letter, encoding) for letter in letters) / max(len(letters), 1)
    likely = [text for text, share in readings.items() if share >= 0.75]
    if len(likely) == 1:
        return likely[0]
    if len(readings) > 1:
        raise InputError(f"{where}: the text is not UTF-8, and could be Shift JIS or GBK; save it as UTF-8")
    raise InputError(f"{where}: the text is not UTF-8, UTF-16, Shift JIS or GBK; save it as UTF-8")


def _is_everyday(letter: str, encoding: str) -> bool:
    code = letter.encode(encoding, "replace")
    if len(code) != 2:  # half-width kana are what GBK looks like as Shift JIS
        return False
    if encoding == "cp932":  # signs, kana and the first level of kanji
        return code[0] <= 0x98
    return 0xA1 <= code[0] <= 0xD7 and code[1] >= 0xA1  # the same for GB 2312


# Strings and comments, whose text is the user's own. One left open runs to the end, so each is scanned once.
_TOML_TEXT = "|".join(
    [
        r'"""(?s:\\.|[^\\])*?(?:"{3,5}|\\?\Z)',
        r"'{3}(?s:.)*?(?:'{3,5}|\Z)",
        r'"(?:\\.|[^"\\\n])*+"?',
        r"'[^'\n]*+'?",
        r"[#＃][^\n]*",
    ]
)
_CURLY_TEXT = r"[“”＂][^“”＂\n]*+[“”＂]|‘[^‘’\n]*+’"
_TOML_PIECE = re.compile(rf"{_TOML_TEXT}|{_CURLY_TEXT}|[^\s\"'#“”＂‘＃=＝,，、\[\]［］{{}}｛｝]++|.")


def _plain_toml(piece: re.Match[str]) -> str:
    text = piece[0]
    if text[0] in "\"'#":
        return text
    if text[0] == "＃":
        return "#"
    if text[0] in "“”＂‘" and len(text) > 1:
        return json.dumps(text[1:-1], ensure_ascii=False)
    text = unicodedata.normalize("NFKC", text).replace("、", ",")
    if text.lower() in ("true", "false"):
        return text.lower()
    if text.isascii():
        return text
    # TOML wants quotes round a key such as 8切り.
    return ".".join(
        part if part.isascii() else json.dumps(part, ensure_ascii=False) for part in text.split(".")
    )


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file. Full-width signs, curly quotes, `True` and bare keys in any script are read too."""
    label = file_label(path)
    source = read_text(path)
    text = _TOML_PIECE.sub(_plain_toml, source)
    too_deep = InputError(f"{label} is nested more than {MAX_NESTING} levels deep")
    # tomllib takes quadratic time over a dotted key.
    if any(key.count(".") > MAX_NESTING for key in re.split("[\n=,]", re.sub(_TOML_TEXT, "", text))):
        raise too_deep
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{label} is not valid TOML: {error}{_quoted_line(source, str(error))}") from None
    except ValueError:
        raise InputError(f"{label} has a number that is too long") from None
    if _too_deep(table):
        raise too_deep
    return table


def _quoted_line(text: str, message: str) -> str:
    found = re.search(r"at line (\d+)", message)
    lines = text.split("\n")
    if found is None or int(found[1]) > len(lines):
        return ""
    line = lines[int(found[1]) - 1].strip()
    hint = " (text needs quotes)" if re.search(r"=\s*\[?\s*[A-Za-z]", line) and "value" in message else ""
    return f": {line[:80]!r}{hint}"


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        nests = [item for item in level if isinstance(item, dict | list)]
        if not nests:
            return False
        level = [child for nest in nests for child in (nest.values() if isinstance(nest, dict) else nest)]
    return True


_BETWEEN_RECORDS = re.compile(r"(?:[\s,\u200b\ufeff]++|(?:#|//)[^\n]*+)*+")
_DECODER = json.JSONDecoder()


def read_json_records(path: Path) -> Iterator[dict[str, Any] | InputError]:
    """The JSON objects of a file: one a line, spread over lines, or in an array.

    A broken record comes as its error, so that the others can still be used. A broken file raises.
    """
    return _records(read_text(path, MAX_RECORD_FILE_BYTES), file_label(path))


def _records(text: str, label: str) -> Iterator[dict[str, Any] | InputError]:
    position, count, broken, in_array = 0, 0, 0, False
    # An array is walked like the lines, so that only one record at a time is in memory as objects.
    while (position := _skip(text, position)) < len(text):
        if text[position] == ("]" if in_array else "["):
            position, in_array = position + 1, not in_array
            continue
        record: dict[str, Any] | InputError
        try:
            record, position = _record_at(text, position)
        except InputError as error:
            record = InputError(f"{label}, line {text.count(chr(10), 0, position) + 1}: {error}")
            position, broken = text.find("\n{", position), broken + 1
            if broken > MAX_BROKEN_RECORDS or (position < 0 and not count):
                raise record from None
        yield record
        count += 1
        if position < 0:
            return
    if in_array:
        raise InputError(f"{label} ends before its array of records is closed")
    if not count:
        raise InputError(f"{label} has no records")


def _record_at(text: str, start: int) -> tuple[dict[str, Any], int]:
    if text[start] != "{":
        raise InputError('a record is a JSON object, such as {"hands": ["3S", "4H"]}')
    too_deep = InputError(f"the record is nested more than {MAX_NESTING} levels deep")
    try:
        record, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        found = text[error.pos : error.pos + 1]
        hint = f"; write {found!r} as a plain ASCII sign" if found and not found.isascii() else ""
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"not valid JSON: {error.msg.removesuffix(' at')} at {where}{hint}") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise InputError("a number is too long") from None
    if _too_deep(record):
        raise too_deep
    return record, end


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN_RECORDS.match(text, position)
    return gap.end() if gap else position
