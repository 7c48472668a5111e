"""The result of an arena."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulelab._results.base import BaseResult
from rulelab._studies.arena import ArenaOutcome, Rating
from rulelab._studies.outcome import FORMAT, Record
from rulelab._text import counted
from rulelab._views.charts import Chart, Intervals, Mark
from rulelab._views.numbers import Style, duration
from rulelab._views.page import Grid, Page, Section
from rulelab._views.wording import INTERVAL, rules_phrase

if TYPE_CHECKING:
    import pandas as pd

TABLES = PLAYERS, BOTS = ("players", "bots")


class Arena(BaseResult):
    """What `arena` returns. Print it, or take its tables."""

    def __init__(self, outcome: ArenaOutcome) -> None:
        self._outcome = outcome

    @property
    def games(self) -> int:
        """Every game played: the deals times the seatings."""
        return self._outcome.games

    @property
    def seconds(self) -> float:
        return self._outcome.seconds

    @property
    def table_names(self) -> list[str]:
        return list(TABLES)

    def players(self) -> pd.DataFrame:
        """A row for each player: mean points a game and the win rate, with their 95% intervals."""
        return self.table(PLAYERS)

    def bots(self) -> pd.DataFrame:
        """The same for each bot, with the players that it controls pooled."""
        return self.table(BOTS)

    def win_rates(self) -> pd.DataFrame:
        """The same as `players`."""
        return self.players()

    def _ratings(self, name: str | None) -> list[Rating]:
        return self._outcome.bots if name == BOTS else self._outcome.players

    def _rows(self, name: str | None) -> list[Record]:
        return [
            {
                "bot": rating.bot,
                **({"players": rating.players} if name == BOTS else {}),
                **rating.points._columns("points"),
                **rating.win_rate._columns("win_rate", "win_rate_"),
            }
            for rating in self._ratings(name)
        ]

    def _record(self, names: Sequence[str] | None) -> Record:
        outcome, setup = self._outcome, self._outcome.setup.to_dict()
        facts = ("games", "seatings", "series", "cut_short", "engine", "threads", "seconds", "even_points")
        return {
            "format": FORMAT,
            **{name: setup[name] for name in ("game", "rules", "seed", "series_length", "burn_in")},
            **{name: getattr(outcome, name) for name in facts},
            **{name: self._rows(name) for name in TABLES},
        }

    def _chart(self, name: str | None) -> Chart:
        marks = [
            Mark(rating.bot if name != PLAYERS else f"{number} {rating.bot}", rating.points)
            for number, rating in enumerate(self._ratings(name or BOTS))
        ]
        return Intervals(f"points a {self._outcome.setup.adapter.unit}", marks, percent=False)

    def _section(self, name: str) -> Section:
        ratings = self._ratings(name)
        points = Style.fitting([rating.points for rating in ratings], percent=False)
        wins = Style.fitting([rating.win_rate for rating in ratings], percent=True)
        rows = [
            [
                *(rating.bot, str(rating.players if name == BOTS else number)),
                *(points.value(rating.points.value), points.interval(rating.points)),
                *(wins.value(rating.win_rate.value), wins.interval(rating.win_rate)),
            ]
            for number, rating in enumerate(ratings)
        ]
        header = ["bot", "players" if name == BOTS else "player", "points", INTERVAL, "win rate", INTERVAL]
        even = points.value(round(self._outcome.even_points, 9) + 0.0)  # Never minus zero.
        title = f"Points a {self._outcome.setup.adapter.unit} for one player (even is {even})"
        return Section(title, grid=Grid(header, rows, 1), chart=self._chart(name))

    def _page(self, names: Sequence[str] | None) -> Page:
        outcome, setup = self._outcome, self._outcome.setup
        game = setup.adapter
        lines = [
            f"{counted(outcome.games, game.unit)}: {counted(outcome.games // outcome.seatings, 'deal')} in "
            f"{counted(outcome.seatings, 'seating')}, {setup.series_length:,} a {game.series_unit}; "
            f"seed {setup.seed}",
            f"Played in {duration(outcome.seconds)} on {counted(outcome.threads, 'thread')}, "
            f"engine: {outcome.engine}",
        ]
        title = f"{game.title} arena, {len(setup.bots)} players, {rules_phrase(setup.rules)}"
        return Page(title, lines, [self._section(name) for name in names or [BOTS]])

    def _report(self) -> Page:
        return self._page([BOTS, PLAYERS])
