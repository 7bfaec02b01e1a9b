"""Which changes to a table leave a measure as it was. Nothing here is looked up: each answer is computed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fimviz.measures.contingency import Contingency
from fimviz.measures.measure import Measure
from fimviz.measures.ranking import same
from fimviz.measures.typed import MAX_TOTAL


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


class Sweep(NamedTuple):
    """A table changed by degrees, starting with the table itself. Each step has a few words."""

    tables: Contingency
    readings: list[str]


def _flip(change: Callable[[Contingency], Contingency], done: str) -> Callable[[Contingency], Sweep]:
    return lambda t: Sweep(Contingency.from_rows([t.cells, change(t).cells]), ["as it is", done])


def _null_sweep(t: Contingency) -> Sweep:
    total = int(t.total)
    steps = np.geomspace(max(1, total / 20), min(100 * total, MAX_TOTAL), 40)
    added = sorted({0, *(round(float(f"{step:.2g}")) for step in steps)})
    return Sweep(add_nulls(t, added), [f"+{count:,} with neither" for count in added])


def _scaling_sweep(t: Contingency) -> Sweep:
    factors = [(row, 1) for row in range(1, 11)] + [(10, column) for column in range(2, 11)]
    return Sweep(scale(t, *np.transpose(factors)), [f"row A × {row}, column B × {column}" for row, column in factors])


@dataclass(frozen=True)
class Property:
    """`change` is the instance of the operation that the property is tried with."""

    name: str
    meaning: str
    change: Callable[[Contingency], Contingency]
    sweep: Callable[[Contingency], Sweep]


PROPERTIES = {
    "null-addition": Property(
        "Null addition", "rows with neither A nor B are added", lambda t: add_nulls(t, 100), _null_sweep
    ),
    "scaling": Property(
        "Scaling", "a row and a column are multiplied by constants", lambda t: scale(t, 2, 3), _scaling_sweep
    ),
    "inversion": Property("Inversion", "present and absent change places", invert, _flip(invert, "inverted")),
    "symmetry": Property("Symmetry", "A and B change places", swap_sides, _flip(swap_sides, "B → A")),
}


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
