"""How soon a Markov chain forgets where it began."""

import numpy as np

from rulelab._stats.figures import Floats

_FORGOTTEN = 0.05
_MOST_DOUBLINGS = 20


def _distance(chains: Floats) -> Floats:
    """The total variation from even chances, for the worst start."""
    distance: Floats = np.abs(chains - 1 / chains.shape[-1]).sum(axis=-1).max(axis=-1) / 2
    return distance


def mixing_time(counts: Floats) -> Floats:
    """For each matrix of transition counts with equal row and column sums, the steps to a distance of 0.05.

    It is at least 1, interpolated between whole steps on a log scale, and NaN if the chain never gets there.
    """
    step = counts / counts.sum(axis=-1, keepdims=True)
    powers = [step]
    while len(powers) <= _MOST_DOUBLINGS and (_distance(powers[-1]) > _FORGOTTEN).any():
        powers.append(powers[-1] @ powers[-1])
    # The distance never grows, so a binary search finds the last step that still remembers.
    steps, reached = np.ones(len(step)), step
    for exponent in reversed(range(len(powers) - 1)):
        further = reached @ powers[exponent]
        remembers = _distance(further) > _FORGOTTEN
        reached = np.where(remembers[:, None, None], further, reached)
        steps += remembers * 2**exponent
    before, after = _distance(reached), _distance(reached @ step)
    time = np.where(before <= _FORGOTTEN, 1, steps + np.log(before / _FORGOTTEN) / np.log(before / after))
    return np.where(after <= _FORGOTTEN, time, np.nan)
