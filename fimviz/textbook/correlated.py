"""Minimal correlated itemsets (Brin, Motwani and Silverstein 1997).

The search judges a batch of candidates at a time, so that it is quick on real data. `correlated_events` tells the
same batches one candidate at a time.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import groupby, islice
from operator import and_

import numpy as np

from fimviz.measures.chi_square import contributions
from fimviz.measures.ranking import same
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Floats, Ints, Itemset, Progress
from fimviz.textbook.candidates import immediate_subsets, next_candidates
from fimviz.textbook.rows import Columns

# Chi-square at the 5% level for one degree of freedom. The paper uses it at every size.
CUTOFF = 3.84
CELL_SHARE = Fraction(1, 2)
MOST_JOINS = 5_000_000
_CELLS_AT_ONCE = 1 << 17


@dataclass(frozen=True)
class Criteria:
    """A table is supported if `cell_share` of its cells hold `min_count` rows each, and significant from `cutoff`."""

    min_count: int
    cell_share: Fraction = CELL_SHARE
    cutoff: float = CUTOFF

    def __post_init__(self) -> None:
        if not 0 < self.cell_share <= 1:
            raise FimvizError(
                f"The share of cells is {float(self.cell_share):g}, but it must be above 0 and at most 1; "
                "write it like 0.5 or 50%."
            )
        if not self.cutoff > 0:
            raise FimvizError(f"The cut-off is {self.cutoff}, but it must be above 0; the 5% level is {CUTOFF}.")

    def cells_needed(self, cells: int) -> int:
        return math.ceil(self.cell_share * cells)


@dataclass(frozen=True, eq=False)
class Batch:
    """Candidates of one size. Each has a row of `cells`, laid out as in `measures.chi_square`."""

    sets: Sequence[Itemset]
    cells: Ints
    criteria: Criteria

    @cached_property
    def chi_squares(self) -> Floats:
        return np.asarray(contributions(self.cells).sum(axis=1))

    @cached_property
    def supported(self) -> Bools:
        full_cells = (self.cells >= self.criteria.min_count).sum(axis=1)
        return np.asarray(full_cells >= self.criteria.cells_needed(self.cells.shape[1]))

    @cached_property
    def significant(self) -> Bools:
        cutoff = np.asarray(self.criteria.cutoff)
        return self.supported & ((self.chi_squares >= cutoff) | same(self.chi_squares, cutoff))

    @property
    def not_significant(self) -> Bools:
        return self.supported & ~self.significant


def search(
    db: Transactions, criteria: Criteria, most_joins: int = MOST_JOINS, progress: Progress | None = None
) -> Iterator[Batch]:
    """Every candidate, judged, smallest first. `progress` is told the share done of the present level."""
    columns = Columns(db, criteria.min_count)
    level: list[Itemset] = [(item,) for item in columns.of_item]
    counts = db.item_counts[list(columns.of_item)]
    cells = np.stack([db.total - counts, counts], axis=1)
    effort = 0.0
    while joins := _joins(level):
        effort += joins * max(1, len(db) / 50_000, cells.shape[1] / 16)
        if effort > most_joins:
            raise TooLargeError(
                f"The search for correlated sets would join {joins:,} sets of {len(level[0]) + 1} items, which is "
                "past its limit; raise the minimum support or the share of cells, or lower the cut-off."
            )
        places = {itemset: place for place, itemset in enumerate(level)}
        candidates = next_candidates(level)
        level, kept_cells = [], []
        while sets := list(islice(candidates, max(1, _CELLS_AT_ONCE // cells.shape[1]))):
            subsets = np.array([[places[subset] for subset in immediate_subsets(itemset)] for itemset in sets])
            batch = Batch(sets, _cells(_counts(columns, sets), cells, subsets[:, ::-1]), criteria)
            yield batch
            level += [sets[at] for at in np.flatnonzero(batch.not_significant).tolist()]
            kept_cells.append(batch.cells[batch.not_significant])
            if progress:
                progress(subsets[-1, 0] / len(places))
        cells = np.concatenate(kept_cells) if kept_cells else cells


def _joins(level: Sequence[Itemset]) -> int:
    return sum(math.comb(siblings, 2) for siblings in Counter(itemset[:-1] for itemset in level).values())


def _counts(columns: Columns, sets: Sequence[Itemset]) -> list[int]:
    counts = []
    for prefix, siblings in groupby(sets, key=lambda itemset: itemset[:-1]):
        rows = reduce(and_, map(columns.of_item.__getitem__, prefix))
        counts += [columns.row_set(rows & columns.of_item[itemset[-1]]).count for itemset in siblings]
    return counts


def _cells(counts: Sequence[int], shorter: Ints, without: Ints) -> Ints:
    """Only the cell of all items is counted. The table of a set less its item i is `shorter[without[:, i]]`.

    The rows that lack item i are those of that table's cell, less those that hold item i as well.
    """
    cells = np.empty((len(counts), 2 * shorter.shape[1]), np.int64)
    cells[:, -1] = counts
    for cell in reversed(range(cells.shape[1] - 1)):
        lacking = (~cell & cell + 1).bit_length() - 1
        lower_items = (1 << lacking) - 1
        shorter_cell = (cell >> 1) & ~lower_items | lower_items
        cells[:, cell] = shorter[without[:, lacking], shorter_cell] - cells[:, cell | 1 << lacking]
    return cells
