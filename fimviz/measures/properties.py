"""Which changes to a table leave a measure as it was. Nothing here is looked up: each answer is computed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from fimviz.measures.contingency import Contingency
from fimviz.measures.measure import Measure
from fimviz.measures.ranking import same


def swap_sides(t: Contingency) -> Contingency:
    return Contingency.from_counts(t.both, t.right, t.left, t.total)


def invert(t: Contingency) -> Contingency:
    return Contingency.from_cells(*reversed(t.cells))


def add_nulls(t: Contingency, how_many: ArrayLike) -> Contingency:
    f11, f10, f01, f00 = t.cells
    return Contingency.from_cells(f11, f10, f01, f00 + np.asarray(how_many))


def scale(t: Contingency, row: ArrayLike, column: ArrayLike) -> Contingency:
    """Multiplies the row of A and the column of B."""
    f11, f10, f01, f00 = t.cells
    by_row, by_column = np.asarray(row), np.asarray(column)
    return Contingency.from_cells(f11 * by_row * by_column, f10 * by_row, f01 * by_column, f00)


@dataclass(frozen=True)
class Property:
    """`change` is the instance of the operation that the property is tried with."""

    key: str
    name: str
    meaning: str
    change: Callable[[Contingency], Contingency]


PROPERTIES = (
    Property("symmetry", "Symmetry", "A and B change places.", swap_sides),
    Property("inversion", "Inversion", "Present and absent change places.", invert),
    Property("null_addition", "Null addition", "Rows with neither A nor B are added.", lambda t: add_nulls(t, 100)),
    Property("scaling", "Scaling", "Rows and columns are multiplied by constants.", lambda t: scale(t, 2, 3)),
)


@dataclass(frozen=True)
class CounterExample:
    before: Contingency
    after: Contingency
    value_before: float
    value_after: float


@cache
def _trial_tables() -> Contingency:
    """Round numbers, so that a counter-example can be checked by hand."""
    return Contingency.from_rows(list(product((10, 20, 30, 40, 60), repeat=4)))


def counter_example(measure: Measure, wanted: Property) -> CounterExample | None:
    """The trial table of 100 rows on which the measure moves most, or None if it moves on no trial table."""
    before = _trial_tables()
    after = wanted.change(before)
    old, new = measure.of(before), measure.of(after)
    moved = np.flatnonzero(~same(old, new))
    if not len(moved):
        return None
    best = max(moved.tolist(), key=lambda at: (before.total[at] == 100, abs(new[at] - old[at])))
    return CounterExample(before[best], after[best], float(old[best]), float(new[best]))
