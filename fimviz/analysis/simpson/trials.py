"""The rules and splits that the search for reversals tries, and their tables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from fimviz.analysis.simpson.strata import Split, column_names, item_columns, split_by_column, split_by_item
from fimviz.analysis.simpson.stratified import check_sides, stratify
from fimviz.measures.contingency import Contingency
from fimviz.model.item_lists import ItemLists
from fimviz.model.transactions import Transactions
from fimviz.model.types import Ints, Itemset, Progress

MOST_ITEMS = 150
MOST_PAIRS = 150
MOST_STRATA = 50
_ITEMS_TRIED, _ITEMS_LISTED = 30, 2_000
# Row visits, summed over all rules and splits. Larger data is searched over fewer of its items.
_WORK = 1_500_000_000


def _matrix(lists: ItemLists, width: int) -> csr_array[np.int64]:
    return csr_array((np.ones(len(lists.items), np.int64), lists.items, lists.offsets), shape=(len(lists), width))


def _holding(db: Transactions, sets: Sequence[Itemset]) -> csr_array[np.int64]:
    """1 where a row holds a set."""
    listed = ItemLists.of(sets)
    hits = csr_array(_matrix(db.rows, len(db.labels)) @ _matrix(listed, len(db.labels)).T)
    hits.data //= listed.lengths[hits.indices]
    hits.eliminate_zeros()
    return hits


@dataclass(frozen=True, eq=False)
class RuleGrid:
    """Every antecedent against every consequent."""

    antecedents: Sequence[Itemset]
    consequents: Sequence[Itemset]
    weights: Ints
    left: csr_array[np.int64]
    right: csr_array[np.int64]

    @classmethod
    def of(cls, db: Transactions, antecedents: Sequence[Itemset], consequents: Sequence[Itemset]) -> RuleGrid:
        left = _holding(db, antecedents)
        left.data *= np.repeat(db.weights, np.diff(left.indptr))
        return cls(antecedents, consequents, db.weights, left, _holding(db, consequents))

    def cells(self, rows: Ints, xs: Ints, ys: Ints) -> Ints:
        """The four cells of each rule `xs[i]` → `ys[i]`, within these rows."""
        left, right, weights = self.left[rows], self.right[rows], self.weights[rows]
        both = csr_array(left.T @ right).toarray()[xs, ys]
        tables = Contingency.from_counts(both, left.sum(axis=0)[xs], np.asarray(weights @ right)[ys], weights.sum())
        return np.stack(tables.cells, axis=-1)

    def cells_by_stratum(self, split: Split, xs: Ints, ys: Ints, pooled: Ints) -> Ints:
        """The largest stratum is not counted: it is what the others leave of the pooled cells."""
        sizes = np.bincount(split.codes)
        smaller = [level for level in np.flatnonzero(sizes) if level != sizes.argmax()]
        counted = [self.cells(np.flatnonzero(split.codes == level), xs, ys) for level in smaller]
        return np.stack([*counted, pooled - sum(counted)])


def column_splits(db: Transactions) -> list[Split]:
    """Columns of few values. Ids, dates and the like would leave every stratum tiny."""
    items_of = item_columns(db)

    def values(column: str) -> int:
        if column in items_of or db.row_attributes is None:
            return len(items_of[column])
        return len(db.row_attributes[column].unique())

    return [split_by_column(db, column, items_of) for column in column_names(db) if values(column) <= MOST_STRATA]


def searched_items(db: Transactions, least: int, columns: int) -> Itemset:
    """The most frequent items that both `least` rows hold and `least` rows lack, as many as the work allows."""
    counts = db.item_counts
    usable = np.flatnonzero((counts >= least) & (db.total - counts >= least))
    items = usable[np.argsort(-counts[usable], kind="stable")][:MOST_ITEMS].tolist()
    while True:
        lengths = db.rows.how_many_of(items).astype(np.float64)
        if (lengths**2 * np.maximum(lengths, columns)).sum() <= _WORK or len(items) <= 3:
            return tuple(sorted(items))
        items = items[: len(items) * 3 // 4]


def frequent_pairs(db: Transactions, items: Itemset, least: int) -> list[Itemset]:
    """The most frequent pairs, but for those that pick nearly the same rows as one of their items."""
    singles = [(item,) for item in items]
    first, second = np.triu_indices(len(items), 1)
    pairs = Contingency.from_rows(RuleGrid.of(db, singles, singles).cells(np.arange(len(db)), first, second))
    usable = np.flatnonzero((pairs.f11 >= least) & (pairs.f11 <= 0.8 * np.minimum(pairs.a, pairs.b)))
    best = usable[np.argsort(-pairs.f11[usable], kind="stable")][:MOST_PAIRS]
    return [(items[first[at]], items[second[at]]) for at in best]


def telling_splits(db: Transactions, x: Itemset, y: Itemset, progress: Progress) -> list[str]:
    """The columns and items to split a rule by. Those that move its odds ratio most come first."""
    check_sides(db, x, y)
    in_rule = {*x, *y}
    items_of = item_columns(db)
    taken = in_rule.union(*items_of.values())
    loose = [item for item in np.argsort(-db.item_counts, kind="stable").tolist() if item not in taken]
    tried = loose[:_ITEMS_TRIED]
    shifts: dict[str, float] = {}
    for split in chain(column_splits(db), (split_by_item(db, item) for item in tried)):
        progress(len(shifts) / (len(items_of) + len(tried) + 1))
        if in_rule.isdisjoint(split.items):
            counts = stratify(db, x, y, split)
            ratios = counts.odds_ratio, counts.adjusted_odds_ratio
            shifts[split.name] = max(ratios) / min(ratios) if all(0 < ratio < math.inf for ratio in ratios) else 0
    columns = [column for column in column_names(db) if in_rule.isdisjoint(items_of.get(column, ()))]
    names = dict.fromkeys([*columns, *(db.labels[item] for item in loose[:_ITEMS_LISTED])])
    return sorted(names, key=lambda name: -shifts.get(name, 0))
