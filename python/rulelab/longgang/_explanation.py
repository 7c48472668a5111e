"""The engine's settlement of a hand, in words and with rule ids."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rulelab._text import aligned, counted
from rulelab.longgang._rules import LIMIT_HANDS, Rules
from rulelab.longgang._sheet import SEATS

if TYPE_CHECKING:
    from rulelab._core import LonggangGame

_FIGURES = ("hu", "tai", "total", "net", "fines")
_MERITS = {
    "pung": ("M39", "pung"),
    "concealed_triplet": ("M39", "concealed triplet"),
    "kong": ("M39", "kong"),
    "concealed_kong": ("M39", "concealed kong"),
    "value_pair": ("M39", "pair of a value tile"),
    "flowers": ("M40", "flowers laid out"),
    "win": ("M41", "winning"),
    "middle_wait": ("M42", "the winning tile is the middle of"),
    "end_wait": ("M42", "the winning tile is an end of"),
    "edge_wait": ("M42", "the winning tile is the only end of"),
    "triplet_wait": ("M42", "the winning tile completes"),
    "pair_wait": ("M42", "the winning tile completes"),
    "value_set": ("M45", "set of a value tile"),
    "two_gods": ("M45", "two or more gods"),
    "seat_flower": ("M45", "the seat flower"),
    "four_flowers": ("M45", "all four flowers"),
    "no_wilds": ("M45", "no wilds"),
    "gods_at_home": ("M16", "no wilds, as the gods stand for their own face"),
    "half_flush": ("M45", "one suit and honours"),
    "all_triplets": ("M45", "no runs"),
    "straight": ("M45", "123, 456 and 789 in one suit"),
    "replacement_win": ("M46", "winning on a replacement"),
    "lone_wait": ("M46", "winning with five melds"),
    "last_tile": ("M46", "winning at the end of the wall"),
}
_PENALTIES = {
    "dead": "a dead hand scores nothing (M57)",
    "false_win": "a false win scores nothing, and is fined (M58)",
}


def figures(explanation: Mapping[str, Any]) -> dict[str, list[int]]:
    return {name: explanation[name] for name in _FIGURES}


def explained(
    rules: Rules, settlement: Mapping[str, Any], penalties: Sequence[str], winner: int | None, liable: bool
) -> dict[str, Any]:
    scores = settlement["scores"]

    def note(seat: int) -> str:
        if penalties[seat]:
            return _PENALTIES[penalties[seat]]
        if winner is None:
            return "a drawn hand scores nothing (M38)"
        if seat != winner and settlement["losers_zeroed"]:
            return "nothing scores against this limit hand (M48)"
        return _working(rules, scores[seat])

    def rule(payer: int, payee: int, on_behalf_of: int) -> str:
        return "M53" if payee != winner else "M54" if liable and payer != on_behalf_of else "M52"

    return {
        **{name: [score[name] for score in scores] for name in ("hu", "tai", "total")},
        "net": settlement["net"],
        "fines": settlement["fines"][: len(SEATS)],
        "winner": winner,
        "readings": [_reading(score) | {"note": note(seat)} for seat, score in enumerate(scores)],
        "payments": [
            {"from": payer, "to": payee, "for": debtor, "chips": chips, "rule": rule(payer, payee, debtor)}
            for payer, payee, debtor, chips in settlement["payments"]
        ],
    }


def of_game(rules: Rules, game: "LonggangGame") -> dict[str, Any]:
    """For a hand that is over."""
    win = game.win or {}
    return explained(rules, game.settlement(), game.penalties, win.get("seat"), "liable" in win)


def _limits(score: Mapping[str, Any]) -> list[str]:
    return [name for index, name in enumerate(LIMIT_HANDS) if score["limits"] >> index & 1]


def _reading(score: Mapping[str, Any]) -> dict[str, Any]:
    groups = score["groups"]
    items = [
        {
            "name": name,
            "rule": _MERITS[name][0],
            unit: worth,
            "tiles": None if group is None else groups[group]["tiles"],
        }
        for name, unit, worth, group in score["items"]
    ]
    return {
        "groups": [
            group | {"winning": index == score["winning_group"]} for index, group in enumerate(groups)
        ],
        "items": sorted(items, key=lambda item: ("tai" in item, item["rule"])),
        "limit_hands": _limits(score),
    }


def _working(rules: Rules, score: Mapping[str, Any]) -> str:
    """How the total comes about."""
    if limits := _limits(score):
        if score["winning_group"] is None:
            return "three gods win in an incomplete hand, for the limit and 3 tai (M49)"
        return f"a limit hand, with at least 3 tai: {' and '.join(limits)} (M48)"
    if not score["hu"]:
        return "without hu the total is 0 (M47)"
    doubled, total = score["hu"] << score["tai"], score["total"]
    change = f"capped at {total}" if doubled > total == rules.limit_hu else f"rounded to {total}"
    return f"{score['hu']} × {2 ** score['tai']} = {doubled}{f', {change}' * (doubled != total)} (M47)"


def _group_text(group: Mapping[str, Any]) -> str:
    is_meld = group["form"] not in ("run", "triplet", "pair")
    wilds = f"(wild {group['wilds']})" if group["wilds"] else ""
    return (
        f"{group['form']}:{group['tiles']}" if is_meld else f"{group['tiles']}{wilds}{'*' * group['winning']}"
    )


def _seat_lines(explanation: Mapping[str, Any], seat: int) -> Iterator[str]:
    reading = explanation["readings"][seat]
    hu, tai, total = (explanation[name][seat] for name in ("hu", "tai", "total"))
    yield f"{SEATS[seat]}{' wins' * (seat == explanation['winner'])}: {hu} hu, {tai} tai, total {total}"
    if reading["groups"]:
        starred = "  (* has the winning tile)" * any(group["winning"] for group in reading["groups"])
        yield f"  {' '.join(map(_group_text, reading['groups']))}{starred}"
    for item in reading["items"]:
        unit = "hu" if "hu" in item else "tai"
        what = " ".join(filter(None, (_MERITS[item["name"]][1], item["tiles"])))
        yield f"  {item[unit]:>3} {unit:<3}  {what} ({item['rule']})"
    yield f"  {reading['note']}"


def describe(explanation: Mapping[str, Any]) -> Iterator[str]:
    """The lines that show a settled hand to a person."""
    winner = explanation["winner"]
    if winner is None:
        yield "A drawn hand: everybody scores 0 (M38)."
    else:
        for seat in sorted(range(len(SEATS)), key=lambda seat: seat != winner):
            yield from _seat_lines(explanation, seat)
    for payment in explanation["payments"]:
        payer, payee, debtor = (SEATS[payment[role]] for role in ("from", "to", "for"))
        share = f" for {debtor}" * (debtor != payer)
        yield f"{payer} pays {payee} {counted(payment['chips'], 'chip')}{share} ({payment['rule']})"
    rows = [["chips", *explanation["net"]]] + [["fines (M58)", *explanation["fines"]]] * any(
        explanation["fines"]
    )
    cells = [[label, *(f"{number:+}" if number else "0" for number in numbers)] for label, *numbers in rows]
    yield from aligned(["", *SEATS], cells, right=range(1, len(SEATS) + 1)).split("\n")
