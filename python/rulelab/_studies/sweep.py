"""Plays the variants of a study, and reads a study back from a store."""

import contextlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from rulelab import _limits
from rulelab._destination import refuse_overlap
from rulelab._errors import InputError
from rulelab._options.frozen import thaw
from rulelab._play.batch import Batch
from rulelab._play.records import write_records
from rulelab._play.runner import Finished, Means, play
from rulelab._play.signature import digest, engine_signature
from rulelab._play.store import Store, StoredStudy, StoredVariant
from rulelab._stats.estimates import Estimate
from rulelab._stats.figures import Metric, Sheet
from rulelab._studies import cautions
from rulelab._studies.design import BOTS, Point
from rulelab._studies.goals import Goal, find_metric, resolve_goals
from rulelab._studies.outcome import Outcome, Record
from rulelab._studies.spec import Spec, describe_changes
from rulelab._text import counted

EFFECTS = "effects"


class Variant(NamedTuple):
    number: int  # From 1, in the order of play.
    point: Point
    values: dict[str, Any]
    outcome: Outcome


class Breach(NamedTuple):
    """A whole interval outside a bound."""

    values: dict[str, Any]
    metric: Metric
    goal: Goal
    found: Estimate

    @property
    def too_high(self) -> bool:
        return self.found.low > self.goal.high

    def fields(self) -> Record:
        return {
            "metric": self.metric.name,
            **self.found._columns(),
            "min": None,
            "max": None,
        } | self.goal.limits()


@dataclass(frozen=True)
class SweepOutcome:
    """`variants` lacks those that a stopped sweep never reached."""

    spec: Spec
    variants: list[Variant]
    reused_games: int = 0
    cautions: list[str] = field(default_factory=list)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [variant.outcome for variant in self.variants]

    @cached_property
    def sheets(self) -> list[Sheet]:
        return list(dict.fromkeys(outcome.sheet for outcome in self.outcomes))

    @cached_property
    def fullest(self) -> Outcome:
        """The first variant with games in the earliest table: some variants may have no ranks, say."""
        return min(self.outcomes, key=lambda outcome: outcome.table_names().index(outcome.shown_table.name))

    def metric(self, name: str | None) -> Metric:
        return self.fullest.lead_metric if name is None else find_metric(name, self.sheets)

    def label(self, variant: Variant) -> str:
        """Where one change is made at a time, only that change."""
        values = variant.values
        if self.spec.design.kind == "one_at_a_time":
            pairs = zip(values.items(), variant.point, strict=True)
            values = {name: value for (name, value), level in pairs if level or name == BOTS}
        return describe_changes(values) or "no change"

    def rows(self, name: str) -> list[Record]:
        return [thaw(v.values) | row for v in self.variants for row in v.outcome.rows(name)]

    @cached_property
    def breaches(self) -> list[Breach]:
        breaches = []
        for goal in self.spec.bounds:
            for variant in self.variants:
                found = variant.outcome.measure(goal.metric)
                if found.low > goal.high or found.high < goal.low:
                    breaches.append(Breach(variant.values, self.metric(goal.metric), goal, found))
        return breaches


def prepare(spec: Spec, engine: str) -> tuple[Spec, list[Batch]]:
    """Builds every variant, so that a bad one is refused before any is played."""
    batches = [spec.batch(point, engine) for point in spec.design.points]
    return replace(spec, bounds=resolve_goals(spec.bounds, [batch.sheet for batch in batches])), batches


def _enter(store: Store, spec: Spec, batches: list[Batch], threads: int) -> str:
    signature, description = engine_signature(spec.game), spec.to_dict()
    study = digest(description, [batch.key for batch in batches])
    variants = [StoredVariant(i, batch.key, batch.facts, batch.engine) for i, batch in enumerate(batches)]
    store.begin(StoredStudy(study, signature, {"study": description, "threads": threads}), variants)
    peers = (other for other in store.studies() if other.description["study"]["game"] == spec.game)
    if others := {other.signature for other in peers} - {signature}:
        cautions.warn(
            f"{store.path} has counts from another engine signature ({', '.join(sorted(others))}); "
            "they are kept, and not used"
        )
    for bot in dict.fromkeys(bot for batch in batches for bot in batch.setup.own_bots):
        if obstacle := bot.fingerprint.obstacle:
            cautions.warn(f"a store cannot resume the games of {bot}, as it cannot see changes: {obstacle}")
    return study


def _cautions_after(spec: Spec, variants: list[Variant]) -> list[str]:
    outcomes = [variant.outcome for variant in variants]
    unchecked = cautions.unchecked_bounds(outcomes, [goal.metric for goal in spec.bounds])
    return [*cautions.after(outcomes, spec.extent, spec.design.axes), *unchecked]


def run_sweep(spec: Spec, batches: list[Batch], means: Means, store_path: Path | None) -> SweepOutcome:
    refuse_overlap({"the store": store_path, "the record file": means.record})
    with contextlib.ExitStack() as stack:
        executor = stack.enter_context(means.executor(spec.game))
        store = stack.enter_context(Store(store_path, writing=True)) if store_path else None
        study = _enter(store, spec, batches, executor.slots) if store else ""
        known = cautions.before([batch.setup.rules for batch in batches])
        cautions.warn_all(known)

        def note(position: int, finished: Finished) -> None:
            if store:
                store.finish(study, position, finished.prefix.games)

        played = play(batches, spec.extent, executor, progress=means.progress, store=store, on_finish=note)
    variants = [
        Variant(
            i,
            point,
            spec.design.values(point),
            Outcome.of(batch, prefix.tally, executor.slots, prefix.seconds),
        )
        for i, (point, batch, (prefix, _)) in enumerate(
            zip(spec.design.points, batches, played, strict=True), 1
        )
    ]
    found = _cautions_after(spec, variants)
    cautions.warn_all(found)
    if means.record:
        runs = [(f"v{v.number}-", v.outcome.setup, v.outcome.games) for v in variants]
        write_records(means.record, runs, means.progress)
    return SweepOutcome(spec, variants, sum(finished.reused for finished in played), known + found)


def _read_variants(store: Store, study: StoredStudy, spec: Spec) -> tuple[list[Variant], int]:
    variants, finished = [], 0
    for stored in store.variants(study.id):
        prefix = store.longest(stored.key, stored.final_games or spec.extent.games, spec.series_length)
        if prefix:
            finished += prefix.games in (stored.final_games, spec.extent.games)
            point = spec.design.points[stored.position]
            setup = spec.setup(point)
            sheet, threads = setup.sheet(stored.facts), study.description["threads"]
            outcome = Outcome(
                setup, sheet, prefix.tally, stored.engine, threads, prefix.seconds, study.signature
            )
            variants.append(Variant(stored.position + 1, point, spec.design.values(point), outcome))
    return variants, finished


def load_sweep(path: Path, number: object) -> SweepOutcome:
    """Study `number` of a store, counted from 1 in the order of their last use; by default the latest."""
    with Store(path, writing=False) as store:
        studies = store.studies()
        if not studies:
            raise InputError(f"{path} has no games yet")
        study = studies[-1 if number is None else _limits.whole("study", number, 1, len(studies)) - 1]
        try:
            spec = Spec.from_dict(study.description["study"])
            variants, finished = _read_variants(store, study, spec)
        except (LookupError, TypeError) as error:
            raise store.damaged(error) from None
    if not variants:
        raise InputError(f"{path} has no games of this study yet; run the sweep again")
    notes = []
    if finished < spec.design.size:
        notes.append(
            f"the study is unfinished: {finished:,} of {counted(spec.design.size, 'variant')} are complete; "
            "run the sweep again to finish it"
        )
    if study.signature != engine_signature(spec.game):
        notes.append(
            f"these counts come from engine signature {study.signature}; this engine is "
            f"{engine_signature(spec.game)}, and may give others"
        )
    cautions.warn_all(notes)
    notes += cautions.before([variant.outcome.setup.rules for variant in variants])
    notes += _cautions_after(spec, variants)
    return SweepOutcome(spec, variants, cautions=notes)
