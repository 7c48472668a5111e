"""Daifugō as the layers that play, store and report see it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from rulelab import _core
from rulelab._errors import InputError
from rulelab._protocol import Adapter
from rulelab._stats.figures import Sheet
from rulelab.daifugo import _metrics, _table
from rulelab.daifugo._encoding import Encoding
from rulelab.daifugo._records import record_from_engine
from rulelab.daifugo._rules import Rules
from rulelab.daifugo._stepper import Stepper

_PROBED_PRESETS = ("basic", "standard", "two_player", "uecda", "federation", "tycoon", "president", "party")
_COMPILED: WeakKeyDictionary[Rules, tuple[_core.DaifugoPlan, list[str]]] = WeakKeyDictionary()


def _compiled(rules: Rules) -> tuple[_core.DaifugoPlan, list[str]]:
    """The plan and the counted rules, which a variant of a sweep needs several times."""
    return _COMPILED.get(rules) or _COMPILED.setdefault(rules, (rules._plan(), rules._counted_rules()))


class _Daifugo:
    title = "Daifugō"
    unit = "game"
    series_unit = "series"
    bots: Sequence[str] = _core.DAIFUGO_BOTS
    default_bot = "heuristic"
    revision = 1
    stepper = Stepper
    encoding = Encoding

    def players(self, rules: Rules) -> int:
        return rules.players

    def points_range(self, rules: Rules) -> tuple[float, float]:
        by_place = (_table.points(rules) + [0] * rules.players)[: rules.players]
        return min(by_place), max(by_place)

    def bot_name(self, text: str) -> str:
        try:
            return _core.daifugo_bot_name(text.encode(errors="replace").decode())
        except _core.EngineError as error:
            raise InputError(str(error)) from None

    def job(
        self,
        rules: Rules,
        *,
        bots: Sequence[str],
        seed: int,
        series_length: int,
        burn_in: int,
        count_moves: bool,
    ) -> _core.DaifugoJob:
        plan, firings = _compiled(rules)
        return _core.DaifugoJob(
            plan,
            bots=bots,
            seed=seed,
            series_length=series_length,
            firings=firings,
            burn_in=burn_in,
            count_moves=count_moves,
        )

    def facts(self, rules: Rules, job: _core.DaifugoJob, count_moves: bool) -> dict[str, Any]:
        return {
            "titles": rules._place_titles(),
            "table_size": rules.players // rules.leagues,
            "hand_sizes": job.hand_sizes,
            "firings": _compiled(rules)[1],
            "count_moves": count_moves,
        }

    def sheet(self, facts: Mapping[str, Any]) -> Sheet:
        titles, hand_sizes, firings = (tuple(facts[name]) for name in ("titles", "hand_sizes", "firings"))
        return _metrics.sheet(titles, facts["table_size"], hand_sizes, firings, facts["count_moves"])

    def record(self, rules: Rules, raw: dict[str, Any], series: str) -> Mapping[str, object]:
        table = f"-t{raw['table']}" if rules.leagues > 1 else ""
        return record_from_engine(rules, raw, f"{series}-g{raw['game']}{table}")

    def probes(self) -> Iterable[tuple[Rules, str]]:
        return (
            (Rules.preset(name), bot) for name in _PROBED_PRESETS for bot in ("greedy", "random", "heuristic")
        )


ADAPTER: Adapter = _Daifugo()
