"""Every exact algorithm on the same small data, at a range of thresholds."""

from typing import NamedTuple

import numpy as np

from fimviz.analysis.algorithms import ALGORITHMS
from fimviz.analysis.speedups.lessons import lessons
from fimviz.analysis.tuning import Tuning
from fimviz.model.transactions import Transactions
from fimviz.trace import Cost, run

_THRESHOLDS = 9


class Outcome(NamedTuple):
    """`agrees` says that the sets and counts are those of the naive search."""

    title: str
    cost: Cost
    sets: int
    agrees: bool


def compare(db: Transactions, min_count: int, tuning: Tuning) -> dict[int, list[Outcome]]:
    """By rising threshold, `min_count` among them."""
    highest = max(int(db.item_counts.max()), 1)
    spaced = np.geomspace(max(1, highest // 200), highest, _THRESHOLDS).round().astype(int)
    counts = range(1, highest + 1) if highest <= _THRESHOLDS else spaced.tolist()
    return {count: _outcomes(db, count, tuning) for count in sorted({*counts, min_count})}


def _outcomes(db: Transactions, min_count: int, tuning: Tuning) -> list[Outcome]:
    runs = {key: run(algorithm.steps(db, min_count)) for key, algorithm in lessons(tuning).items()}
    return [
        Outcome(ALGORITHMS[key].title, cost, len(found), found == runs["naive"][0])
        for key, (found, cost) in runs.items()
    ]
