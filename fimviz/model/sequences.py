"""Sequences of itemsets: what each customer bought, visit after visit."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa

from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.names import Names, counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Ints, Itemset

# A sequence, or a pattern in sequences: its elements in time order.
Pattern = tuple[Itemset, ...]


@dataclass(frozen=True, eq=False)
class SequenceLists:
    """Sequence i is the elements from `offsets[i]` up to `offsets[i + 1]`."""

    offsets: Ints
    elements: ItemLists

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> Pattern:
        return tuple(self.elements[element] for element in range(self.offsets[index], self.offsets[index + 1]))

    def __iter__(self) -> Iterator[Pattern]:
        elements = list(self.elements)
        return (tuple(elements[start:end]) for start, end in pairwise(self.offsets.tolist()))

    @property
    def owners(self) -> Ints:
        """The sequence that each entry of `elements.items` belongs to."""
        return np.repeat(np.arange(len(self)), np.diff(self.elements.offsets[self.offsets]))

    def to_arrow(self, labels: Sequence[str]) -> pa.Array:
        return pa.LargeListArray.from_arrays(self.offsets, self.elements.to_arrow(labels))


@dataclass(frozen=True, eq=False, repr=False)
class Sequences:
    """The sequence database. No element is empty; a sequence may be."""

    labels: tuple[str, ...]
    lists: SequenceLists
    ids: pa.Array | None = None

    @classmethod
    def from_visits(cls, visits: Transactions, customers: Ints, total: int, ids: pa.Array | None = None) -> Sequences:
        """Row i of `visits` is an element of sequence `customers[i]`. The rows come by customer, then in time order."""
        filled = visits.rows.lengths > 0
        offsets = offsets_of(np.bincount(customers[filled], minlength=total))
        return cls(visits.labels, SequenceLists(offsets, visits.rows.take(filled)), ids)

    @classmethod
    def from_lists(cls, sequences: Iterable[Iterable[Iterable[str]]]) -> Sequences:
        listed = [list(sequence) for sequence in sequences]
        visits = Transactions.from_baskets(element for sequence in listed for element in sequence)
        lengths = np.fromiter(map(len, listed), np.int64, len(listed))
        return cls.from_visits(visits, np.repeat(np.arange(len(listed)), lengths), len(listed))

    def __len__(self) -> int:
        return len(self.lists)

    def __repr__(self) -> str:
        return f"<Sequences: {counted(len(self), 'sequence')}, {counted(len(self.labels), 'item')}>"

    @cached_property
    def names(self) -> Names:
        return Names(self.labels)

    @cached_property
    def item_counts(self) -> Ints:
        """How many sequences hold each item."""
        pairs = np.sort((self.lists.owners << 32) | self.lists.elements.items)
        return np.bincount(pairs[np.diff(pairs, prepend=-1) != 0].astype(np.int32), minlength=len(self.labels))

    def name(self, sequence: int) -> str:
        return str(sequence + 1 if self.ids is None else self.ids[sequence].as_py())

    def project(self, items: Itemset) -> Sequences:
        """Every sequence, cut down to these items. Item `items[i]` gets the id i."""
        elements = self.lists.elements
        visits = Transactions(self.labels, elements, np.ones(len(elements), np.int64)).project(items)
        customers = np.repeat(np.arange(len(self)), np.diff(self.lists.offsets))
        return self.from_visits(visits, customers, len(self), self.ids)

    def head(self, how_many: int) -> Sequences:
        offsets = self.lists.offsets[: how_many + 1]
        return replace(self, lists=SequenceLists(offsets, self.lists.elements.take(np.arange(offsets[-1]))))


def size_of(pattern: Pattern) -> int:
    """The number of items, over all elements."""
    return sum(map(len, pattern))


def holds(sequence: Pattern, pattern: Pattern) -> bool:
    """Each element of the pattern lies within an element of the sequence, later than the one before."""
    remaining = iter(sequence)
    return all(any(set(wanted) <= set(element) for element in remaining) for wanted in pattern)


def pattern_name(pattern: Pattern, names: Names) -> str:
    """⟨A(BC)D⟩ as in a lecture, or ⟨tent → stove + gas⟩."""
    if names.run_together:
        parts = (names.itemset(element) if len(element) == 1 else f"({names.itemset(element)})" for element in pattern)
        return f"⟨{''.join(parts)}⟩"
    return f"⟨{' → '.join(' + '.join(map(names.item, element)) for element in pattern)}⟩"
