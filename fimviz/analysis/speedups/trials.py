"""The randomised approximation tried over many seeds, against the true counts."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from fimviz.analysis.speedups.miners import TextbookMiner, local_threshold
from fimviz.analysis.speedups.randomised import lowered_count, sample_size
from fimviz.analysis.speedups.sampling import times_drawn
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Bools, Floats
from fimviz.results.itemsets import Itemsets

SEEDS = 200
DELTAS = (0.99, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01)


@dataclass(frozen=True)
class Trial:
    """One sample size. The arrays have a row for each seed and a column for each frequent set."""

    delta: float
    size: int
    supports: Floats
    strayed: Bools
    missed: Bools


def run_trials(db: Transactions, min_count: int, epsilon: Fraction) -> tuple[Itemsets, list[Trial]]:
    """The frequent sets, rarest first, and what the sample of each seed says of them."""
    frequent = TextbookMiner().mine(db, min_count, None, DEFAULT_LIMIT)[0]
    frequent = frequent.take(np.argsort(frequent.counts, kind="stable"))
    held = np.zeros((len(db), len(frequent)), np.int64)
    for at, itemset in enumerate(frequent.sets):
        held[db.rows_holding(itemset), at] = 1
    lowered = lowered_count(min_count, db.total, epsilon)
    trials = []
    for delta in DELTAS:
        size = min(sample_size(float(epsilon), delta), db.total)
        counts = np.array([times_drawn(db, size, seed) for seed in range(SEEDS)]) @ held
        strayed = np.abs(counts / size - frequent.counts / db.total) > float(epsilon)
        trials.append(Trial(delta, size, counts / size, strayed, counts < local_threshold(lowered, size, db.total)))
    return frequent, trials


def epsilon_choices(min_count: int, total: int) -> list[float]:
    """Round errors from a twentieth to a half of the support."""
    return sorted({float(f"{min_count / total / divisor:.1g}") for divisor in (20, 10, 7, 5, 4, 2)})
