"""Numeric columns as intervals, with neighbours merged up to a maximum support (Srikant and Agrawal 1996)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

import numpy as np

from fimviz.analysis.generalised.mining import Search
from fimviz.model.binning import bin_of, equal_frequency_cuts, equal_width_cuts, interval_label
from fimviz.model.columns import numeric_columns, row_numbers, without_columns
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.item_lists import offsets_of
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Floats, Ints
from fimviz.results.itemsets import Itemsets

Method = Literal["equal-frequency", "equal-width"]
METHODS: tuple[Method, ...] = get_args(Method)

MAX_BINS = 100
MAX_ENTRIES = 100_000_000


@dataclass(frozen=True)
class Cutting:
    """How to cut: a column with typed `cuts` takes those, and any other `bins` intervals by the `method`."""

    columns: Sequence[str]
    method: Method
    bins: int
    cuts: Mapping[str, Sequence[float]]
    max_support: Fraction

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise FimvizError(f"There is no method {self.method!r}; choose {' or '.join(METHODS)}.")
        if not 2 <= self.bins <= MAX_BINS or any(len(cuts) >= MAX_BINS for cuts in self.cuts.values()):
            raise FimvizError(f"A column is cut into 2 to {MAX_BINS} intervals; change --bins or --cuts.")
        if not 0 <= self.max_support <= 1:
            raise FimvizError("The maximum support must lie from 0 to 1; write it like 0.5 or 50%.")


class Interval(NamedTuple):
    """The base intervals from `first` up to `end`, as one."""

    first: int
    end: int
    label: str


@dataclass(frozen=True, eq=False)
class Scale:
    """A column's values, cut at the inner `edges`. `bins` has each row's base interval, or -1 without a value."""

    column: str
    values: Floats
    edges: tuple[float, ...]
    bins: Ints
    intervals: tuple[Interval, ...]

    @classmethod
    def of(cls, db: Transactions, column: str, values: Floats, cuts: Sequence[float], max_support: Fraction) -> Scale:
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        edges = (low, *sorted({float(cut) for cut in cuts if low < cut <= high}), high)
        bins = bin_of(values, edges[1:-1])
        counts = _bin_counts(bins, db.weights, len(edges) - 1)
        intervals = tuple(
            Interval(first, end, interval_label(edges[first], edges[end], closed=end == len(counts)))
            for first, end in _runs(counts, int(max_support * db.total))
        )
        return cls(column, values, edges, bins, intervals)

    def item(self, interval: Interval) -> str:
        return f"{self.column}={interval.label}"

    def counts(self, weights: Ints) -> Ints:
        """The weight in each interval."""
        below = offsets_of(_bin_counts(self.bins, weights, len(self.edges) - 1))
        return np.array([below[interval.end] - below[interval.first] for interval in self.intervals])


@dataclass(frozen=True, eq=False)
class Discretised:
    """`db` has an item for each interval. `scale_of` gives each item's place in `scales`, or -1 for a plain item."""

    db: Transactions
    scales: tuple[Scale, ...]
    scale_of: Ints

    def mine(self, search: Search) -> Itemsets:
        return search.admitted(self.db, self._one_interval_a_column)

    def _one_interval_a_column(self, sets: Ints) -> Bools:
        """Two intervals of a column are nested, or disjoint, or meet in a third."""
        scales = np.sort(self.scale_of[sets])
        return np.asarray(~((scales[:, 1:] == scales[:, :-1]) & (scales[:, 1:] >= 0)).any(axis=1))


def cut_columns(db: Transactions) -> list[str]:
    """The numeric columns that reading made items of, or else all numeric columns."""
    numeric = numeric_columns(db.row_attributes)
    return [name for name in numeric if any(label.startswith(f"{name}=") for label in db.labels)] or numeric


def discretise(db: Transactions, cutting: Cutting) -> Discretised:
    scales = tuple(_scales(db, cutting))
    if sum(int(scale.counts(np.ones(len(db), np.int64)).sum()) for scale in scales) > MAX_ENTRIES:
        raise TooLargeError(
            f"The merged intervals would add over {MAX_ENTRIES:,} items to the rows; lower --bins or --max-support."
        )
    plain = without_columns(db, [scale.column for scale in scales])
    intervals = [(scale, interval) for scale in scales for interval in scale.intervals]
    holders = [np.flatnonzero((first <= scale.bins) & (scale.bins < end)) for scale, (first, end, _) in intervals]
    codes = np.repeat(np.arange(len(intervals)) + len(plain.labels), [len(rows) for rows in holders])
    labels = [*plain.labels, *(scale.item(interval) for scale, interval in intervals)]
    rows, items = np.concatenate([plain.rows.owners, *holders]), np.concatenate([plain.rows.items, codes])
    extended = replace(Transactions.from_pairs(rows, items, labels, len(db), db.weights), row_ids=db.row_ids)
    places = {scale.item(interval): at for at, scale in enumerate(scales) for interval in scale.intervals}
    return Discretised(extended, scales, np.array([places.get(label, -1) for label in extended.labels]))


def parse_cuts(text: str) -> list[float]:
    """ "30, 50" or "30 50"."""
    try:
        return [float(cut) for cut in text.replace(",", " ").replace(";", " ").split()]
    except ValueError:
        raise FimvizError(f"The cut points {text!r} are not numbers; write them like 30, 47.5, 60.") from None


def _scales(db: Transactions, cutting: Cutting) -> Iterator[Scale]:
    typed = {row_numbers(db, column)[0]: cuts for column, cuts in cutting.cuts.items()}
    columns = dict(row_numbers(db, column) for column in [*(cutting.columns or cut_columns(db)), *typed])
    columns = {column: values for column, values in columns.items() if not np.isnan(values).all()}
    if not columns:
        raise FimvizError("The data has no column of numbers to cut; read a table that has one, with --layout table.")
    for column, values in columns.items():
        if column in typed:
            cuts = typed[column]
        elif cutting.method == "equal-width":
            cuts = equal_width_cuts(values, cutting.bins)
        else:
            cuts = equal_frequency_cuts(values, cutting.bins, db.weights)
        yield Scale.of(db, column, values, cuts, cutting.max_support)


def _bin_counts(bins: Ints, weights: Ints, bin_count: int) -> Ints:
    counts = np.zeros(bin_count + 1, np.int64)
    np.add.at(counts, bins + 1, weights)
    return counts[1:]


def _runs(counts: Ints, max_count: int) -> Iterator[tuple[int, int]]:
    """Each base interval, and each run of them within the maximum but for the whole range.

    A run that begins or ends with an empty interval has the rows of a shorter one, and is left out.
    """
    filled = np.flatnonzero(counts).tolist()
    for at, first in enumerate(filled):
        yield first, first + 1
        for last in filled[at + 1 :]:
            if counts[first : last + 1].sum() <= max_count and (first, last) != (filled[0], filled[-1]):
                yield first, last + 1
