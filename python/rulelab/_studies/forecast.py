"""How long a sweep would take, from a moment's play of a few of its variants."""

import math
import random
import statistics
from dataclasses import dataclass, replace

from rulelab import _core
from rulelab._play.batch import LANES, Batch, Chunk, play_chunk
from rulelab._play.run import FIRST_LOOK
from rulelab._play.runner import Means
from rulelab._studies import cautions
from rulelab._studies.design import random_points
from rulelab._studies.spec import Spec
from rulelab._studies.sweep import prepare

_PILOTS = 12
_PILOT_SECONDS = 0.02
_PILOT_LENGTH = 100


@dataclass(frozen=True)
class Forecast:
    variants: int
    games: int
    seconds: float
    threads: int


def _pilot(batch: Batch) -> tuple[float, float]:
    """The games that a variant needs, and the seconds that they take on one thread."""
    length = min(batch.setup.series_length, _PILOT_LENGTH)
    brief = Batch(replace(batch.setup, series_length=length, burn_in=0), batch.extent, batch.engine)
    series = LANES if batch.engine == "lanes" else 1
    fewest = LANES if batch.extent.precision else 1
    while True:
        tally, seconds = play_chunk(brief, Chunk(0, series, length), _core.Control())
        if seconds > _PILOT_SECONDS and (series >= fewest or seconds > 10 * _PILOT_SECONDS):
            break
        series *= 2
    games: float = batch.extent.games
    if batch.extent.precision:
        margin = max(figure.high - figure.low for figure in brief.headline(tally)) / 2
        needed = series * length * (margin / max(batch.extent.precision, 1e-9)) ** 2
        games = min(games, max(needed, FIRST_LOOK * batch.setup.series_length))
    return games, batch.work(math.ceil(games)) * seconds / (series * length)


def forecast(spec: Spec, means: Means) -> Forecast:
    design = spec.design
    if refusal := design.size_refusal():
        cautions.warn(refusal)
        points = random_points([len(values) for values in design.axes.values()], _PILOTS, spec.seed)
        pilots = [spec.batch(point, means.engine) for point in points]
    else:
        batches = prepare(spec, means.engine)[1]
        cautions.warn_all(cautions.before([batch.setup.rules for batch in batches]))
        pilots = random.Random(spec.seed).sample(batches, min(_PILOTS, len(batches)))
    games, seconds = map(statistics.fmean, zip(*map(_pilot, pilots), strict=True))
    return Forecast(
        design.size, round(games) * design.size, seconds * design.size / means.threads, means.threads
    )
