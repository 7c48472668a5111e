"""Hashes that change whenever the engine's results do, so that counts of two engines never mix."""

import hashlib
import json
from dataclasses import replace
from functools import cache

from rulelab import _core
from rulelab._games import adapter
from rulelab._play.setup import Setup


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def _probe(setup: Setup, series: int) -> str:
    job = setup.job()
    rows = job.play(0, series, setup.series_length, "general", _core.Control())
    columns = [(name, span.start, span.stop) for name, span in job.columns.items()]
    return digest(columns, hashlib.sha256(rows.astype("<i8").tobytes()).hexdigest())


@cache
def engine_signature(game: str) -> str:
    """From a few thousand fixed games."""
    known = adapter(game)
    setups = (Setup(game, rules, (bot,) * known.players(rules), 1, 12) for rules, bot in known.probes())
    return digest(known.revision, [_probe(setup, 16) for setup in setups])[:16]


def variant_signature(setup: Setup) -> str:
    """Also from own bots' code, and a few games under these very rules, which the fixed games may miss."""
    code = [bot.fingerprint.digest for bot in setup.own_bots]  # First, as playing may change a bot's data.
    games = _probe(replace(setup, seed=0, series_length=6, burn_in=0), 6)
    return digest(engine_signature(setup.game), games, code)
