"""What the places are called (S2)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulelab._options import Term
from rulelab.daifugo import _table

if TYPE_CHECKING:
    from rulelab.daifugo._rules import Rules

# Each title with its Japanese and Chinese names, best first.
_CLASSIC = (
    "daifugo 大富豪 大富豪",
    "fugo 富豪 富豪",
    "heimin 平民 平民",
    "hinmin 貧民 贫民",
    "daihinmin 大貧民 大贫民",
)
LADDERS = {
    "classic": _CLASSIC,
    "court": ("pope 教皇 教皇", "emperor 皇帝 皇帝", *_CLASSIC, "slave 奴隷 奴隶", "livestock 家畜 家畜"),
    "company": (
        "shacho 社長 社长",
        "bucho 部長 部长",
        "kacho 課長 课长",
        "kakaricho 係長 系长",
        "hira 平社員 普通职员",
    ),
    "yakuza": (
        *("kumicho 組長 组长", "wakagashira 若頭 若头", "shatei 舎弟 舍弟"),
        *("wakashu 若衆 若众", "chinpira チンピラ 小混混"),
    ),
    "president": (
        *("president 大統領 总统", "vice-president 副大統領 副总统", "citizen 市民 市民"),
        *("vice-scum 副スカム 副人渣", "scum スカム 人渣"),
    ),
}
LADDER_NAMES = {
    **{"定番": "classic", "宮廷": "court", "会社": "company", "ヤクザ": "yakuza", "大統領": "president"},
    **{"经典": "classic", "宫廷": "court", "公司": "company", "黑帮": "yakuza", "总统": "president"},
}


def _terms() -> tuple[Term, ...]:
    terms: dict[str, Term] = {}
    for ladder, entries in LADDERS.items():
        for step, (title, ja, zh) in enumerate(map(str.split, entries), start=1):
            meaning = f"Title {step} of {len(entries)} under titles = {ladder}."
            terms.setdefault(title, Term(title, "S2", meaning, (ja,), (zh,)))
    return tuple(terms.values())


TERMS = _terms()


def place_titles(rules: "Rules") -> list[str]:
    if not isinstance(rules.titles, str) and len(rules.titles) == rules.players:
        return list(rules.titles)
    titles = _table_titles(rules)
    if rules.leagues == 1:
        return titles
    return [f"{title} (league {league})" for league in range(1, rules.leagues + 1) for title in titles]


def _table_titles(rules: "Rules") -> list[str]:
    seats = _table.seats(rules)
    if not isinstance(rules.titles, str):
        return _from_the_ends(rules.titles, seats)
    ladder = [entry.split()[0] for entry in LADDERS[rules.titles]]
    if rules.titles == "court":
        unused = max(len(ladder) // 2 - seats // 2, 0)
        ladder = ladder[unused : len(ladder) - unused]
    elif rules.titles == "classic" and seats < 5 and sum(_table.exchanged(rules)) == 1:
        ladder = ladder[1:-1]
    return _from_the_ends(ladder, seats)


def _from_the_ends(ladder: Sequence[str], seats: int) -> list[str]:
    """Titles in pairs from both ends. Places in between get the middle title, if there is one."""
    pairs = min(len(ladder), seats) // 2
    middle = [
        ladder[len(ladder) // 2] if len(ladder) % 2 else f"place {place + 1}"
        for place in range(pairs, seats - pairs)
    ]
    return [*ladder[:pairs], *middle, *ladder[len(ladder) - pairs :]]
