"""The count of every subset of one typed itemset, from a single pass over the rows."""

from functools import cached_property

import numpy as np

from fimviz.model.errors import TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Ints, Itemset

MOST_ITEMS = 24


class Subsets:
    """A subset is a mask with bit i for `items[i]`, and `counts[mask]` is its count."""

    def __init__(self, db: Transactions, items: Itemset) -> None:
        if len(items) > MOST_ITEMS:
            raise TooLargeError(f"That has {len(items)} items, and at most {MOST_ITEMS} can be explained; name fewer.")
        self.items = items
        self.whole = (1 << len(items)) - 1
        rows = db.project(items).rows
        masks = np.diff(np.concatenate([[0], np.cumsum(1 << rows.items.astype(np.int64))])[rows.offsets])
        self.counts: Ints = np.zeros(self.whole + 1, np.int64)
        np.add.at(self.counts, masks, db.weights)
        # A row that holds a set also holds that set without any one of its items.
        for bit in range(len(items)):
            pairs = self.counts.reshape(-1, 2, 1 << bit)
            pairs[:, 0] += pairs[:, 1]

    @cached_property
    def sizes(self) -> Ints:
        return np.bitwise_count(np.arange(self.whole + 1, dtype=np.int32)).astype(np.int8)

    def mask(self, itemset: Itemset) -> int:
        return sum(1 << self.items.index(item) for item in itemset)

    def itemset(self, mask: int) -> Itemset:
        return tuple(item for bit, item in enumerate(self.items) if mask >> bit & 1)

    def count(self, itemset: Itemset) -> int:
        return int(self.counts[self.mask(itemset)])

    def parts_of(self, itemset: Itemset) -> Ints:
        """The masks of its subsets, but for itself and the empty one."""
        masks = np.zeros(1, np.int32)
        for item in itemset:
            masks = np.concatenate([masks, masks | self.mask((item,))])
        return masks[1:-1]

    def smallest(self, masks: Ints, chosen: Bools, tie_break: Ints) -> Itemset | None:
        """The chosen subset of fewest items, and among those the one of least `tie_break`."""
        if not chosen.any():
            return None
        sizes = np.where(chosen, self.sizes[masks], MOST_ITEMS + 1)
        fewest = np.flatnonzero(sizes == sizes.min())
        return self.itemset(int(masks[fewest[np.argmin(tie_break[fewest])]]))
