"""Foresees a hopeless search for sequential patterns, by stratified sampling of its tree (Chen 1992).

At each depth one pattern stands for all those of about its count. The estimate is unbiased, so by Markov's inequality
a result within the limit is refused with a chance of at most `_MARGIN ** -_TRIALS`, and in practice far less.
"""

from collections.abc import Iterator

import numpy as np

from fimviz.engine.sequence_kernel import Limits, Roots, SequenceIndex, frequent_steps, new_tally, occurrences, project
from fimviz.model.types import Floats, Ints

_MARGIN, _TRIALS = 3, 8
# Counts that are this many powers of ten apart fall in different strata.
_STRATUM_WIDTH = 0.05


def is_hopeless(index: SequenceIndex, roots: Roots, limits: Limits) -> bool:
    """Whether every trial finds far more patterns than the limit. The trials are seeded."""
    chance = np.random.default_rng(0)
    return all(
        any(total > _MARGIN * limits.patterns for total in _running_estimate(index, roots, limits, chance))
        for _ in range(_TRIALS)
    )


def _running_estimate(
    index: SequenceIndex, roots: Roots, limits: Limits, chance: np.random.Generator
) -> Iterator[float]:
    """The estimated number of patterns up to each size."""
    tally, scratch = new_tally(len(roots.counts)), np.empty(len(index.items), np.int32)
    total = float(len(roots.counts))
    items, weights = _representatives(roots.counts, np.ones(len(roots.counts)), chance)
    projections = [occurrences(roots, item) for item in items.tolist()]
    for _ in range(1, limits.max_len):
        found = [frequent_steps(index, ends, limits.min_count, tally) for ends in projections]
        parents = np.repeat(np.arange(len(found)), [len(steps) for steps in found])
        if not len(parents):
            return
        total += weights[parents].sum()
        yield total
        steps, counts = np.array([pair for pairs in found for pair in pairs]).T
        chosen, weights = _representatives(counts, weights[parents], chance)
        projections = [project(index, projections[parents[at]], int(steps[at]), scratch) for at in chosen]


def _representatives(counts: Ints, weights: Floats, chance: np.random.Generator) -> tuple[Ints, Floats]:
    """One member of each stratum, drawn in proportion to weight, and the stratum's whole weight."""
    strata = np.unique(np.log10(counts) // _STRATUM_WIDTH, return_inverse=True)[1]
    order = np.lexsort((chance.exponential(1 / weights), strata))
    return order[np.diff(strata[order], prepend=-1) != 0], np.bincount(strata, weights).astype(np.float64)
