"""One variant's way from no games to its final tally."""

import math
from collections.abc import Iterator

from rulelab._play.batch import LANES, Chunk, Playable, Played, is_precise
from rulelab._play.setup import Extent
from rulelab._play.store import Prefix, Store

FIRST_LOOK = 128  # Series. An earlier stop would often rest on a variance that is low by luck.
_LOOK_GROWTH = 1.25


def _goals(extent: Extent, series_length: int) -> Iterator[int]:
    """The numbers of games at which a run may stop. They are fixed, so arrival order decides nothing."""
    series = FIRST_LOOK
    while extent.precision is not None and series * series_length < extent.games:
        yield series * series_length
        series = math.ceil(series * _LOOK_GROWTH / LANES) * LANES
    yield extent.games


class Run:
    """Hands out chunks, and adds them up in the order of the series."""

    def __init__(self, batch: Playable, extent: Extent, store: Store | None) -> None:
        self.batch = batch
        self.prefix: Prefix | None = None
        self.finished = False
        self.reused = 0
        self._length = batch.setup.series_length
        self._extent = extent
        self._store = store
        self._goals = _goals(extent, self._length)
        self._goal = self._issued = 0
        self._early: dict[int, tuple[Chunk, Played]] = {}
        self._earlier_seconds = 0.0
        self._started, self._ended = math.inf, -math.inf
        self._advance()

    @property
    def games(self) -> int:
        return self.prefix.games if self.prefix else 0

    @property
    def unissued(self) -> int:
        """The series up to the next goal that nobody plays yet."""
        return -(-(self._goal - self._issued) // self._length)

    def _advance(self) -> None:
        """Moves on from a goal that is reached, through all that the store has."""
        precision = self._extent.precision
        while self.games == self._goal:
            precise = self.prefix and precision and is_precise(self.batch, self.prefix.tally, precision)
            if precise or self.games == self._extent.games:
                self.finished = True
                return
            self._goal = next(self._goals)
            stored = self._store.longest(self.batch.key, self._goal, self._length) if self._store else None
            if stored and stored.games > self.games:
                self.reused += stored.games - self.games
                self.prefix, self._issued, self._earlier_seconds = stored, stored.games, stored.seconds
                self._started, self._ended = math.inf, -math.inf
                if stored.games == self._goal:
                    self._save(stored)  # It may have been a passing save of a longer run.

    def issue(self, most_series: int) -> Chunk:
        whole, rest = divmod(self._goal - self._issued, self._length)
        first = self._issued // self._length
        chunk = Chunk(first, min(whole, most_series), self._length) if whole else Chunk(first, 1, rest)
        self._issued += chunk.series * chunk.games
        return chunk

    def receive(self, chunk: Chunk, played: Played, ended: float) -> None:
        self._started, self._ended = min(self._started, ended - played.seconds), max(self._ended, ended)
        self._early[chunk.first_series * self._length] = chunk, played
        while self.games in self._early:
            chunk, played = self._early.pop(self.games)
            self.prefix = Prefix(
                self.games + chunk.series * chunk.games,
                self.prefix.tally + played.tally if self.prefix else played.tally,
                self._earlier_seconds + self._ended - self._started,
            )
            self._save(self.prefix)
        self._advance()

    def _save(self, prefix: Prefix) -> None:
        if self._store:
            # A longer run goes on from the last whole series.
            keep = prefix.games in (self._goal, self._goal - self._goal % self._length)
            self._store.save(self.batch.key, prefix, keep)
