"""How many rules each pair of thresholds gives, counted without building any."""

import numpy as np

from fimviz.engine.jit import frozen, kernel
from fimviz.engine.lookup import subset_positions
from fimviz.engine.redundancy import LONGEST
from fimviz.model.types import Ints
from fimviz.results.itemsets import Itemsets

PERCENTS = 101


def count_rules(frequent: Itemsets, min_counts: Ints) -> Ints:
    """Entry [i, p] is the number of rules at `min_counts[i]` (rising) and a confidence of p percent.

    It visits each of the 2^k - 2 rules of every set once.
    """
    sets = frequent.sets
    counts = frozen(frequent.counts, np.int64)
    bands = np.searchsorted(min_counts, counts, side="right") - 1
    tally = np.zeros((len(min_counts), PERCENTS), np.int64)
    _tally_rules(frozen(sets.offsets, np.int64), counts, subset_positions(sets), bands, tally)
    return tally[::-1, ::-1].cumsum(axis=0).cumsum(axis=1)[::-1, ::-1]


@kernel
def _tally_rules(offsets: Ints, counts: Ints, without: Ints, bands: Ints, tally: Ints) -> None:
    stack = np.empty((LONGEST * LONGEST, 2), np.int64)
    for whole in range(len(counts)):
        stack[0, 0], stack[0, 1] = whole, offsets[whole + 1] - offsets[whole]
        depth = 1 if bands[whole] >= 0 else 0
        while depth:
            depth -= 1
            left, droppable = stack[depth, 0], stack[depth, 1]
            if offsets[left + 1] - offsets[left] == 1:
                continue
            # Items are dropped from right to left, so each antecedent is met once.
            for index in range(droppable):
                smaller = without[offsets[left] + index]
                tally[bands[whole], 100 * counts[whole] // counts[smaller]] += 1
                stack[depth, 0], stack[depth, 1] = smaller, index
                depth += 1
