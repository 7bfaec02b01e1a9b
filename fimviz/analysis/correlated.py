"""The border of correlation as a table."""

import math
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pyarrow as pa
lazy import pandas as pd

from fimviz.measures.chi_square import degrees_of_freedom, expected_cells, p_value
from fimviz.measures.ranking import best_first
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Floats, Ints, Itemset, Progress
from fimviz.results.frames import to_frame
from fimviz.textbook.correlated import MOST_JOINS, Criteria, search


@dataclass(frozen=True, eq=False, repr=False)
class Correlated:
    """The minimal correlated sets, highest chi-square first.

    `counts` are the rows with all of a set's items, and `expected` those that independence predicts.
    """

    sets: ItemLists
    counts: Ints
    expected: Floats
    chi_squares: Floats
    labels: tuple[str, ...]
    candidates: int

    def __len__(self) -> int:
        return len(self.sets)

    def __repr__(self) -> str:
        return f"<Correlated: {counted(len(self), 'set')} among {counted(self.candidates, 'candidate')}>"

    def to_arrow(self) -> pa.Table:
        return pa.table(
            {
                "items": self.sets.to_arrow(self.labels),
                "count": self.counts,
                "expected": self.expected,
                "chi_square": self.chi_squares,
                "degrees_of_freedom": degrees_of_freedom(self.sets.lengths),
                "p_value": p_value(self.chi_squares, self.sets.lengths),
            }
        )

    def to_pandas(self) -> pd.DataFrame:
        return to_frame(self.to_arrow())


def correlated_sets(
    db: Transactions, criteria: Criteria, most_joins: int = MOST_JOINS, progress: Progress | None = None
) -> Correlated:
    sets: list[Itemset] = []
    counts, expected, chi_squares = [np.empty(0, np.int64)], [np.empty(0)], [np.empty(0)]
    candidates = 0
    for batch in search(db, criteria, most_joins, progress):
        found = np.flatnonzero(batch.significant)
        sets += [batch.sets[at] for at in found.tolist()]
        counts.append(batch.cells[found, -1])
        expected.append(expected_cells(batch.cells[found])[:, -1])
        chi_squares.append(batch.chi_squares[found])
        candidates += len(batch.sets)
    order = best_first(np.concatenate(chi_squares))
    return Correlated(
        ItemLists.of(sets).take(order),
        np.concatenate(counts)[order],
        np.concatenate(expected)[order],
        np.concatenate(chi_squares)[order],
        db.labels,
        candidates,
    )


def supported_sets(db: Transactions, criteria: Criteria) -> set[Itemset]:
    """Every set with enough full cells: what the search visits if nothing is ever significant."""
    batches = search(db, replace(criteria, cutoff=math.inf))
    items = {(item,) for item in np.flatnonzero(db.item_counts >= criteria.min_count).tolist()}
    return items.union(*(compress(batch.sets, batch.supported) for batch in batches))
