"""Phrases that every kind of result uses."""

from collections.abc import Collection, Sequence

from rulelab._options import BaseRules
from rulelab._studies.outcome import Outcome
from rulelab._studies.spec import describe_changes
from rulelab._text import counted
from rulelab._views.numbers import duration

INTERVAL = "95% interval"
CLEAR = "Clear: the interval leaves out zero."


def words(name: str) -> str:
    return name.replace("_", " ")


def rules_phrase(rules: BaseRules, varied: Collection[str] = ()) -> str:
    preset, changes = rules._as_preset()
    fixed = describe_changes({name: value for name, value in changes.items() if name not in varied})
    phrase = f"preset {preset}" + (f" with {fixed}" if fixed else "")
    return phrase if rules.preset_name == preset else f"{rules.preset_name} ({phrase})"


def _bots_phrase(outcomes: Sequence[Outcome]) -> str:
    tables = dict.fromkeys(outcome.setup.bots for outcome in outcomes)
    return "; ".join(dict.fromkeys(bots[0] if len(set(bots)) == 1 else ", ".join(bots) for bots in tables))


def method_lines(outcomes: Sequence[Outcome], each: str = "") -> list[str]:
    """Who played how much, and on what."""
    setup, adapter = outcomes[0].setup, outcomes[0].setup.adapter
    games = [outcome.games for outcome in outcomes]
    amount = ("" if min(games) == max(games) else f"{min(games):,} to ") + counted(max(games), adapter.unit)
    burn_in = f" after a burn-in of {setup.burn_in:,}" if setup.burn_in else ""
    challenger = f"; challenger: {setup.challenger}" if setup.challenger else ""
    engines = " and ".join(sorted({outcome.engine for outcome in outcomes}))
    lines = [
        f"{amount}{each}, {setup.series_length:,} a {adapter.series_unit}{burn_in}; "
        f"bots: {_bots_phrase(outcomes)}{challenger}; seed {setup.seed}",
        f"Played in {duration(sum(outcome.seconds for outcome in outcomes))} on "
        f"{counted(outcomes[0].threads, 'thread')}, engine: {engines}",
    ]
    if cut := sum(outcome.cut_short for outcome in outcomes):
        lines.append(f"Cut short by a limit: {counted(cut, adapter.unit)} of {sum(games):,}")
    return lines
