"""Benchmark runs on disk, and the judging of one against another."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

# Counts repeat to well under 1%, and memory to a few.
TOLERANCE = {"instructions": 0.03, "MB": 0.15}


class TrackError(Exception):
    """Something that the user can put right."""


class Figure(NamedTuple):
    value: float
    measure: str  # "instructions" for one game or position, "MB", or "ns" where nothing was counted.


@dataclass(frozen=True)
class Run:
    commit: str
    dirty: bool
    time: str
    figures: dict[str, Figure]

    @property
    def label(self) -> str:
        return self.commit[:8] + ("+" if self.dirty else "")


class Change(NamedTuple):
    name: str
    old: Figure
    new: Figure

    @property
    def growth(self) -> float:
        return self.new.value / self.old.value - 1

    @property
    def verdict(self) -> str:
        if self.new.measure not in TOLERANCE:
            return "not judged"
        if abs(self.growth) <= TOLERANCE[self.new.measure]:
            return "same"
        return "WORSE" if self.growth > 0 else "better"


def read_run(path: Path) -> Run:
    try:
        saved = json.loads(path.read_text(encoding="utf-8-sig"))
        commit = saved["commit_info"]
        figures = {}
        for entry in saved["benchmarks"]:
            extra = entry["extra_info"]
            if "peak_bytes" in extra:
                figure = Figure(extra["peak_bytes"] / 1e6, "MB")
            elif "instructions" in extra:
                figure = Figure(extra["instructions"] / extra["units"], "instructions")
            else:
                figure = Figure(entry["stats"]["min"] * 1e9 / extra["units"], "ns")
            figures[entry["name"]] = figure
        return Run(commit["id"], commit["dirty"], commit["time"] or saved["datetime"], figures)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise TrackError(f"{path} is not a saved run of these benchmarks ({error!r})") from None


def changes(old: Run, new: Run) -> list[Change]:
    shared = [
        Change(name, old.figures[name], figure)
        for name, figure in new.figures.items()
        if name in old.figures and old.figures[name].measure == figure.measure
    ]
    if not any(change.new.measure == "instructions" for change in shared):
        raise TrackError("the two runs share no instruction count; install valgrind and save them again")
    return shared
