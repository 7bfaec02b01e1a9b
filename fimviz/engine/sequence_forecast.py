"""Foresees a hopeless search for sequential patterns, by stratified sampling of its tree (Chen 1992).

At each depth one pattern stands for all those of about its count. The estimate is unbiased, so by Markov's inequality
a result within the limit is refused with a chance of at most `_MARGIN ** -_TRIALS`, and in practice far less.
"""

from collections.abc import Iterator

import numpy as np

from fimviz.engine.sequence_kernel import Limits, SequenceIndex, first_step, new_tally, next_steps, project
from fimviz.model.types import Floats, Ints

_MARGIN, _TRIALS = 3, 8
# Counts that are this many powers of ten apart fall in different strata.
_STRATUM_WIDTH = 0.05
_NO_ROWS: Ints = np.empty((0, 3), np.int64)


def is_hopeless(index: SequenceIndex, limits: Limits) -> bool:
    """Whether every trial finds far more patterns than the limit. The trials are seeded."""
    chance = np.random.default_rng(0)
    return all(
        any(total > _MARGIN * limits.patterns for total in _running_estimate(index, limits, chance))
        for _ in range(_TRIALS)
    )


def _running_estimate(index: SequenceIndex, limits: Limits, chance: np.random.Generator) -> Iterator[float]:
    """The estimated number of patterns up to each size."""
    items, weights = _representatives(index.counts, np.ones(len(index.counts)), chance)
    sample = [(_NO_ROWS, first_step(index, item)) for item in items.tolist()]
    tally, total = new_tally(index), float(len(index.counts))
    for _ in range(1, limits.max_len):
        below = []
        for (before, step), weight in zip(sample, weights, strict=True):
            projection = project(index, before, step)
            below += [
                (projection, each, weight) for each in next_steps(index, projection, step, limits.min_count, tally)
            ]
        if not below:
            return
        counts, weights = np.array([(step.total, weight) for _, step, weight in below]).T
        total += weights.sum()
        yield total
        chosen, weights = _representatives(counts, weights, chance)
        sample = [below[at][:2] for at in chosen]


def _representatives(counts: Ints, weights: Floats, chance: np.random.Generator) -> tuple[Ints, Floats]:
    """One member of each stratum, drawn in proportion to weight, and the stratum's whole weight."""
    strata = np.unique(np.log10(counts) // _STRATUM_WIDTH, return_inverse=True)[1]
    order = np.lexsort((chance.exponential(1 / weights), strata))
    return order[np.diff(strata[order], prepend=-1) != 0], np.bincount(strata, weights).astype(np.float64)
