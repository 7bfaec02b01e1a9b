"""Search data for rules that point one way when pooled and the other way within strata.

A finding must pass three tests. The pooled rule is beyond chance, after Bonferroni's correction for all the rules
and splits tried. The adjusted odds ratio lies on the other side of 1. Most rows in strata of a fair size lie in
strata that point against the pooled table.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pyarrow as pa
lazy import pandas as pd

from fimviz.analysis.simpson.adjustment import adjusted_z
from fimviz.analysis.simpson.strata import Split, item_columns, split_by_item
from fimviz.analysis.simpson.stratified import Stratified, check_sides, stratify
from fimviz.analysis.simpson.trials import RuleGrid, column_splits, frequent_pairs, searched_items
from fimviz.measures.contingency import Contingency
from fimviz.measures.intervals import Z_95
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Floats, Ints, Itemset, Progress
from fimviz.results.frames import to_frame

# A stratum has a say only with this many rows on each side of X, and on each side of Y.
FAIR_SIZE = 5
_FALSE_ALARM = 0.05

# What a side of a rule speaks of: whole columns, or items that belong to none.
Subjects = frozenset[Itemset]


@dataclass(frozen=True)
class Reversal:
    """`strength` is the smaller of the pooled and the adjusted association, in standard errors."""

    x: Itemset
    y: Itemset
    counts: Stratified
    strength: float

    @property
    def name(self) -> str:
        return f"{self.counts.x} → {self.counts.y}, by {self.counts.by}"

    @property
    def evidence(self) -> str:
        """Whether the opposite direction stands by itself, or the pooled association may just be gone."""
        return "reverses" if self.strength >= Z_95 else "vanishes"


@dataclass(frozen=True, repr=False)
class Reversals:
    """The strongest of the `found` findings."""

    best: tuple[Reversal, ...]
    found: int
    rules: int
    splits: int
    items: int
    labels: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.best)

    def __repr__(self) -> str:
        return f"<Reversals: {self.summary}>"

    @property
    def summary(self) -> str:
        shown = f"The strongest {len(self):,} of " if len(self) < self.found else ""
        return (
            f"{shown}{counted(self.found, 'reversal')} among {counted(self.rules, 'rule')} and "
            f"{counted(self.splits, 'way')} to split the rows, over {self.items:,} of "
            f"{counted(len(self.labels), 'item')}."
        )

    def to_arrow(self) -> pa.Table:
        counts = [each.counts for each in self.best]
        return pa.table(
            {
                "antecedent": ItemLists.of(each.x for each in self.best).to_arrow(self.labels),
                "consequent": ItemLists.of(each.y for each in self.best).to_arrow(self.labels),
                "by": pa.array([each.by for each in counts], pa.string()),
                "verdict": pa.array([each.verdict for each in counts], pa.string()),
                "odds_ratio": np.array([each.odds_ratio for each in counts]),
                "adjusted_odds_ratio": np.array([each.adjusted_odds_ratio for each in counts]),
                "strata_against": np.array([each.against.sum() for each in counts], np.int64),
                "strata_compared": np.array([each.comparable.sum() for each in counts], np.int64),
                "strength": np.array([each.strength for each in self.best]),
                "evidence": pa.array([each.evidence for each in self.best], pa.string()),
            }
        )

    def to_pandas(self) -> pd.DataFrame:
        return to_frame(self.to_arrow())


class _Hit(NamedTuple):
    strength: float
    negative: bool
    y_mixes_more: bool
    y_count: int
    x: Itemset
    y: Itemset
    by: int


def search_reversals(
    db: Transactions,
    x: Itemset = (),
    y: Itemset = (),
    by: Split | None = None,
    *,
    pairs: bool = False,
    top: int = 20,
    progress: Progress | None = None,
) -> Reversals:
    """Whatever of `x`, `y` and `by` is left out is searched for. With `pairs`, an antecedent may have two items."""
    if x and y:
        check_sides(db, x, y)
    column_of = {item: items for items in item_columns(db).values() for item in items}
    splits = [by] if by else column_splits(db)
    items = searched_items(db, 2 * FAIR_SIZE, len(splits))
    singles: list[Itemset] = [(item,) for item in items]
    antecedents = [x] if x else singles + (frequent_pairs(db, items, 2 * FAIR_SIZE) if pairs else [])
    grid = RuleGrid.of(db, antecedents, [y] if y else singles)
    # A split by an item is named by the item's id until it is needed, as each one takes a number for every row.
    ways: list[Split | int] = [*splits, *(item for item in items if item not in column_of and not by)]

    def split(way: int) -> Split:
        chosen = ways[way]
        return split_by_item(db, chosen) if isinstance(chosen, int) else chosen

    def subjects(itemset: Itemset) -> Subjects:
        return frozenset(column_of.get(item, (item,)) for item in itemset)

    xs, ys = np.nonzero(_apart([*map(subjects, grid.antecedents)], [*map(subjects, grid.consequents)]))
    rules = len(xs)
    pooled = grid.cells(np.arange(len(db)), xs, ys)
    real = np.abs(_pooled_z(pooled)) >= -NormalDist().inv_cdf(_FALSE_ALARM / 2 / max(1, rules * len(ways)))
    hits: list[_Hit] = []
    for way in range(len(ways) if real.any() else 0):
        if progress:
            progress(way / len(ways))
        hits += _hits(grid, split(way), way, xs[real], ys[real], pooled[real])
    distinct = _one_for_each_story(hits, subjects)
    best = (Reversal(hit.x, hit.y, stratify(db, hit.x, hit.y, split(hit.by)), hit.strength) for hit in distinct[:top])
    return Reversals(tuple(best), len(distinct), rules, len(ways), len({*items, *x, *y}), db.labels)


def _apart(some: Sequence[Subjects], others: Sequence[Subjects]) -> Bools:
    return np.array([one.isdisjoint(other) for one in some for other in others], bool).reshape(len(some), len(others))


def _pooled_z(cells: Ints) -> Floats:
    return adjusted_z(Contingency.from_rows(cells[None]))


def _hits(grid: RuleGrid, split: Split, way: int, xs: Ints, ys: Ints, pooled: Ints) -> Iterator[_Hit]:
    cells = grid.cells_by_stratum(split, xs, ys, pooled)
    pooled_z, within_z = _pooled_z(pooled), adjusted_z(Contingency.from_rows(cells))
    flipped = np.flatnonzero(pooled_z * within_z < 0)
    strata = Contingency.from_rows(cells[:, flipped])
    sound = _mostly_against(strata, np.sign(pooled_z[flipped]))
    y_mixes_more = _unevenness(strata.b, strata.n) > _unevenness(strata.a, strata.n)
    for at, backwards in zip(flipped[sound], y_mixes_more[sound].tolist(), strict=True):
        x, y = grid.antecedents[xs[at]], grid.consequents[ys[at]]
        if set(split.items).isdisjoint(x + y):
            strength = float(f"{min(abs(pooled_z[at]), abs(within_z[at])):.9g}")
            yield _Hit(strength, bool(pooled_z[at] < 0), backwards, int(pooled[at, 0] + pooled[at, 2]), x, y, way)


def _mostly_against(t: Contingency, pooled_sign: Floats) -> Bools:
    """Two or more strata have a say, they hold most of each group, and most of their rows are against."""
    fair = np.minimum.reduce([t.a, t.not_a, t.b, t.not_b]) >= FAIR_SIZE
    against = fair & (t.cross * pooled_sign < 0)

    def most(rows: Floats, part: Bools, whole: Bools | bool = True) -> Bools:
        return np.asarray(2 * (rows * part).sum(axis=0) > (rows * whole).sum(axis=0))

    return np.asarray((fair.sum(axis=0) >= 2) & most(t.a, fair) & most(t.not_a, fair) & most(t.n, against, fair))


def _unevenness(part: Floats, sizes: Floats) -> Floats:
    """The share of a side's variance that lies between the strata. The side with more is taken for the group."""
    share = part.sum(axis=0) / sizes.sum(axis=0)
    between = ((part - sizes * share) ** 2 / np.maximum(sizes, 1)).sum(axis=0)
    return np.asarray(between / (share * (1 - share)))


def _one_for_each_story(hits: list[_Hit], subjects: Callable[[Itemset], Subjects]) -> list[_Hit]:
    """Male → admitted, female → rejected and admitted → male are one finding; a longer rule adds nothing to it."""

    def preference(hit: _Hit) -> tuple[object, ...]:
        """The readings of one table tie on strength. The likeliest is positive, with a plain and rare outcome."""
        y_values = sum(map(len, subjects(hit.y)))
        return len(hit.x), -hit.strength, hit.negative, y_values, hit.y_mixes_more, hit.y_count

    told: dict[tuple[Subjects, int], _Hit] = {}
    for hit in sorted(hits, key=preference):
        stories = [(subjects(part + hit.y), hit.by) for part in (hit.x, *((item,) for item in hit.x))]
        if not any(story in told for story in stories):
            told[stories[0]] = hit
    return sorted(told.values(), key=lambda hit: -hit.strength)
