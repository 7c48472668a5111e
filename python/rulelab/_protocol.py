"""What a game gives the layers that play, store and report. They know nothing else about it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence

    import numpy as np
    from numpy.typing import NDArray

    from rulelab._core import Control
    from rulelab._stats.figures import Sheet


class Job(Protocol):
    """The engine's side of a run: a row of integer counts for each series, "games" among them.

    A column "cut_short", if there is one, counts the games that a limit ended.
    """

    @property
    def lanes_refusal(self) -> str | None: ...
    @property
    def columns(self) -> dict[str, slice]: ...
    def play(
        self, first_series: int, series: int, games: int, engine: str, control: Control
    ) -> NDArray[np.int64]: ...
    def record(
        self, series: int, games: int, write: Callable[[dict[str, Any]], object]
    ) -> NDArray[np.int64]: ...


class Adapter(Protocol):
    """A game. `rules` is always an instance of its own `Rules`."""

    title: str
    unit: str  # What `games` counts: "game", or "hand".
    series_unit: str  # "series", or "match".
    bots: Sequence[str]
    default_bot: str
    # Part of the signature. Raise it for a change of results that is too rare for the probes to meet.
    revision: int

    def players(self, rules: Any) -> int: ...

    def job(
        self,
        rules: Any,
        *,
        bots: Sequence[str],
        seed: int,
        series_length: int,
        burn_in: int,
        count_moves: bool,
    ) -> Job: ...

    def facts(self, rules: Any, job: Any, count_moves: bool) -> dict[str, Any]:
        """All that `sheet` needs, as JSON. A store keeps it, so old counts are read as they were written."""

    def sheet(self, facts: Mapping[str, Any]) -> Sheet: ...

    def record(self, rules: Any, raw: dict[str, Any], series: str) -> Mapping[str, object]:
        """A record, from what `Job.record` wrote. Its id starts with `series`."""

    def probes(self) -> Iterable[tuple[Any, str]]:
        """Rules and a bot whose games make the signature. A change to the list changes the signature."""
