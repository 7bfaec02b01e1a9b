"""Many itemsets in two flat arrays: the form of transactions and of results alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa

from fimviz.model.types import Bools, Ints, Itemset


def offsets_of(lengths: Ints) -> Ints:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


@dataclass(frozen=True, eq=False)
class ItemLists:
    """List i is `items[offsets[i]:offsets[i + 1]]`: distinct item ids in rising order, in any signed width."""

    offsets: Ints
    items: Ints

    @classmethod
    def of(cls, itemsets: Iterable[Sequence[int]]) -> ItemLists:
        listed = list(itemsets)
        lengths = np.fromiter(map(len, listed), np.int64, len(listed))
        return cls(offsets_of(lengths), np.fromiter(chain.from_iterable(listed), np.int32))

    @classmethod
    def of_pairs(cls, owners: Ints, items: Ints, count: int) -> ItemLists:
        """List `owners[i]`, of `count` lists, holds `items[i]`. Pairs come in any order, and repeats count once."""
        # In place where it can be: on a long log, fresh memory costs more than the arithmetic.
        pairs = np.left_shift(owners, 32, dtype=np.int64)
        pairs |= items
        pairs.sort()
        repeats = np.flatnonzero(pairs[1:] == pairs[:-1])
        starts = np.searchsorted(pairs, np.arange(count + 1, dtype=np.int64) << 32)
        return cls(starts - np.searchsorted(repeats, starts), np.delete(pairs.astype(np.int32), repeats))

    @classmethod
    def of_rows(cls, matrix: Ints) -> ItemLists:
        return cls(np.arange(len(matrix) + 1) * matrix.shape[1], matrix.ravel())

    @classmethod
    def joined(cls, parts: Sequence[ItemLists]) -> ItemLists:
        lengths = np.concatenate([part.lengths for part in parts])
        return cls(offsets_of(lengths), np.concatenate([part.items for part in parts]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> Itemset:
        return tuple(self.items[self.offsets[index] : self.offsets[index + 1]].tolist())

    def __iter__(self) -> Iterator[Itemset]:
        items = self.items.tolist()
        return (tuple(items[start:end]) for start, end in pairwise(self.offsets.tolist()))

    @property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @property
    def owners(self) -> Ints:
        """The list that each entry of `items` belongs to."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def how_many_of(self, wanted: Iterable[int]) -> Ints:
        """How many of the `wanted` items each list holds."""
        hits = np.flatnonzero(np.isin(self.items, list(wanted)))
        return np.diff(np.searchsorted(hits, self.offsets))

    def take(self, which: Ints | Bools) -> ItemLists:
        """The lists at these positions, or under this mask."""
        lists = self._arrow(pa.array(self.items))
        taken = lists.filter(which) if which.dtype == np.bool_ else lists.take(which)
        return ItemLists(taken.offsets.to_numpy(), taken.values.to_numpy())

    def to_arrow(self, labels: Sequence[str]) -> pa.Array:
        """Lists of labels, dictionary-encoded over these very arrays."""
        return self._arrow(pa.DictionaryArray.from_arrays(self.items, pa.array(labels, pa.string()), safe=False))

    def _arrow(self, values: pa.Array) -> pa.Array:
        list_type = pa.ListArray if self.offsets.dtype == np.int32 else pa.LargeListArray
        return list_type.from_arrays(self.offsets, values)
