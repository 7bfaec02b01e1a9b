"""Counts for the sets of a few chosen items, and for each of them with any one item more. NumPy is enough."""

import numpy as np

from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.transactions import Transactions
from fimviz.model.types import Ints, Itemset

_ITEMS_AT_ONCE = 30


class Patterns:
    """Rows that agree on the chosen items are merged, so ten items leave at most 1,024 rows however large the data."""

    def __init__(self, db: Transactions, chosen: Itemset) -> None:
        self._item_count = len(db.labels)
        pattern_of_row = _pattern_ids(db.project(chosen).rows, len(chosen))
        self._weights = _sums(pattern_of_row, db.weights, 0)
        owners = db.rows.owners
        cells, totals = _merged(pattern_of_row[owners] * self._item_count + db.rows.items, db.weights[owners])
        patterns, self._items = np.divmod(cells, self._item_count)
        self._totals = totals
        self._offsets = offsets_of(np.bincount(patterns, minlength=len(self._weights)))
        self._holders: dict[Itemset, Ints] = {(item,): patterns[self._items == item] for item in chosen}
        self._counts: dict[Itemset, int] = {}

    def count(self, itemset: Itemset) -> int:
        if itemset not in self._counts:
            self._counts[itemset] = int(self._weights[self._holding(itemset)].sum())
        return self._counts[itemset]

    def item_counts_within(self, itemset: Itemset) -> Ints:
        """Each item's count among the rows that hold the set."""
        holding = self._holding(itemset)
        lengths = self._offsets[holding + 1] - self._offsets[holding]
        cells = np.repeat(self._offsets[holding] - offsets_of(lengths)[:-1], lengths) + np.arange(lengths.sum())
        return _sums(self._items[cells], self._totals[cells], self._item_count)

    def _holding(self, itemset: Itemset) -> Ints:
        for length in range(2, len(itemset) + 1):
            if (prefix := itemset[:length]) not in self._holders:
                sides = self._holders[prefix[:-1]], self._holders[prefix[-1:]]
                self._holders[prefix] = np.intersect1d(*sides, assume_unique=True)
        return self._holders[itemset]


def _pattern_ids(rows: ItemLists, item_count: int) -> Ints:
    ids: Ints = np.zeros(len(rows), np.int64)
    owners = rows.owners
    chunks, bits = np.divmod(rows.items.astype(np.int64), _ITEMS_AT_ONCE)
    for chunk in range(-(-item_count // _ITEMS_AT_ONCE)):
        masks = _sums(owners[chunks == chunk], 1 << bits[chunks == chunk], len(rows))
        ids = np.unique(ids << _ITEMS_AT_ONCE | masks, return_inverse=True)[1]
    return ids


def _merged(keys: Ints, weights: Ints) -> tuple[Ints, Ints]:
    """The distinct keys in order, and the sum of each one's weights. A few keys need no sorting."""
    if keys.max(initial=0) <= 2 * len(keys):
        totals = _sums(keys, weights, 0)
        return np.flatnonzero(totals), totals[totals != 0]
    distinct, positions = np.unique(keys, return_inverse=True)
    return distinct, _sums(positions, weights, 0)


def _sums(keys: Ints, weights: Ints, least_length: int) -> Ints:
    sums = np.zeros(max(least_length, int(keys.max(initial=-1)) + 1), np.int64)
    np.add.at(sums, keys, weights)
    return sums
