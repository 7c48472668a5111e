"""Tiles, melds, moves and seats as people type them, turned into the engine's plain ASCII (M2)."""

import functools
import itertools
import re
import unicodedata

from rulelab._errors import InputError
from rulelab._options import fold, quote
from rulelab._options.kinds import whole_number
from rulelab.longgang._sheet import SEATS

MAX_TEXT = 2000
MOST_MELDS = 5

NUMBERED = tuple(f"{rank}{suit}" for suit in "mps" for rank in range(1, 10))
HONOURS = ("1z", "2z", "3z", "4z", "6z", "7z")
FLOWERS = ("1f", "2f", "3f", "4f")
TILES = (*NUMBERED, *HONOURS, *FLOWERS)

_WORDS = {
    "ckong": "暗杠 暗槓 ankan concealedkong",
    "kong": "大明杠 小明杠 明杠 明槓 加杠 杠 槓 kan gang",
    "chow": "吃 chi chii",
    "pung": "碰 pon pong peng",
    "win": "自摸 胡 和 hu ron tsumo",
    "pass": "过 過",
    "discard": "打",
    "dead": "相公",
}
_WORD_OF = {spelling: word for word, spellings in _WORDS.items() for spelling in spellings.split()}
_LEADING_WORD = re.compile("|".join(sorted([*_WORDS, *_WORD_OF], key=len, reverse=True)))
_LONG_NAMES = re.compile("(?<=[东東南西北])[风風]|红(?=中)|紅(?=中)|(?<=[发發])[财財]|(?<=白)板")
_WINDS = (("东東", "🀀"), ("南", "🀁"), ("西", "🀂"), ("北", "🀃"))
_SIGNS = str.maketrans(
    {
        **{sign: tile for tile, signs in zip(HONOURS, _WINDS, strict=False) for sign in "".join(signs)},
        **dict.fromkeys("发發🀅", "6z"),
        **dict.fromkeys("中🀄", "7z"),
        **dict.fromkeys("白🀆", "5z"),
        **dict(zip("春夏秋冬🀦🀧🀨🀩", FLOWERS * 2, strict=True)),
        **{
            chr(ord(one) + step): f"{step + 1}{suit}" for one, suit in ("🀇m", "🀙p", "🀐s") for step in range(9)
        },
        **dict(zip("一二三四五六七八九幺伍", "12345678915", strict=True)),
        **dict(zip("万萬筒饼餅条條索", "mmpppsss", strict=True)),
        **dict.fromkeys(",、;|/+-_\ufe0e\ufe0f\u200b\ufeff"),
    }
)
_SEAT_OF = {
    fold(name): seat
    for seat, (title, (chinese, _)) in enumerate(zip(SEATS, _WINDS, strict=True))
    for name in (str(seat), title, title[0], *chinese, *(f"{wind}家" for wind in chinese))
} | dict.fromkeys(("dealer", "庄", "庄家"), 0)
_GROUP = re.compile("([0-9]+)([mpszf])")


def _plain(name: str, value: object, example: str) -> str:
    if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise InputError(f'{name} must be text such as "{example}", not {quote(value)}')
    if len(value) > MAX_TEXT:
        raise InputError(f"{name} may have at most {MAX_TEXT:,} characters")
    return "".join(_LONG_NAMES.sub("", unicodedata.normalize("NFKC", value).lower()).split()).translate(
        _SIGNS
    )


def _ascii(name: str, text: str) -> str:
    for letter in text:
        if not " " <= letter <= "~":
            raise InputError(f"{name}: cannot read {quote(letter)}; tiles are written like 123m77z (M2)")
    return text


def tiles_text(name: str, value: object) -> str:
    """`name` is for the message. The value is one text, or a list of tiles."""
    return _ascii(name, _plain(name, value, "123m77z"))


def move_text(name: str, value: object) -> str:
    """A move or a meld."""
    text = _plain(name, value, "chow:345m")
    if word := _LEADING_WORD.match(text):
        text = _WORD_OF.get(word[0], word[0]) + text[word.end() :]
    return _ascii(name, text)


def _cut_before_words(text: str) -> list[str]:
    """What stands before the first word, and then each word with its tiles."""
    starts = [0, *(word.start() for word in _LEADING_WORD.finditer(text)), len(text)]
    return [text[start:end] for start, end in itertools.pairwise(starts)]


def tiles_and_melds(name: str, value: object) -> tuple[str, list[str]]:
    """Concealed tiles, with any melds written after them, as in "68m22s chow:345s"."""
    tiles, *melds = _cut_before_words(_plain(name, value, "123m77z"))
    return _ascii(name, tiles), meld_texts(name, melds)


def meld_texts(name: str, melds: object) -> list[str]:
    """A list of melds, or one text with them all."""
    if isinstance(melds, str):
        melds = list(filter(None, _cut_before_words(_plain(name, melds, ""))))
    if not isinstance(melds, list | tuple):
        raise InputError(f'{name} must be a list such as ["chow:345m", "pung:777z"], not {quote(melds)}')
    if len(melds) > MOST_MELDS:
        raise InputError(f"{name} has {len(melds):,} melds, but there can be five at most (M21)")
    return [move_text(name, meld) for meld in melds]


def seat_number(name: str, value: object) -> int:
    """A seat by its number or its wind."""
    number = whole_number(value)
    seat = _SEAT_OF.get(fold(value[:MAX_TEXT])) if isinstance(value, str) and "-" not in value else number
    if seat is None or not 0 <= seat < len(SEATS):
        raise InputError(f"{name} must be 0 to 3, or East, South, West or North, not {quote(value)} (M3)")
    return seat


def seat_and_move(value: object) -> tuple[int | None, str]:
    """A line of a record: a move, with or without "South:" or "1:" before it."""
    if isinstance(value, str):
        first, *rest = re.split("[:：]", value[: MAX_TEXT + 1], maxsplit=1)
        if rest and (fold(first) in _SEAT_OF or first.strip().isdecimal()):
            return seat_number("the seat", first), move_text("a move", value[len(first) + 1 :])
    return None, move_text("a move", value)


@functools.lru_cache(maxsize=4096)
def each_tile(text: str) -> tuple[str, ...]:
    """("1m", "2m", "7z") for "12m7z", or for a move with those tiles, as the engine writes them."""
    return tuple(digit + suit for digits, suit in _GROUP.findall(text) for digit in digits)
