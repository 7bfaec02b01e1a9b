"""A taxonomy: the items of the data as leaves, under the categories that they roll up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fimviz.model.errors import FimvizError
from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.names import natural_key
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Ints

# The categories above an item, from the top down.
Ancestry = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Taxonomy:
    """Node ids follow the natural order of the labels. Level 1 is the top; a top node has the parent -1.

    Item i of the data is node `leaves[i]`.
    """

    labels: tuple[str, ...]
    parents: Ints
    levels: Ints
    leaves: Ints

    @classmethod
    def of(cls, items: Sequence[str], ancestries: Sequence[Ancestry]) -> Taxonomy:
        """A category is known by its whole path, so two may share a name, and one may share an item's."""
        categories = sorted({path[:end] for path in ancestries for end in range(1, len(path) + 1)})
        paths = [*((*path, item) for item, path in zip(items, ancestries, strict=True)), *categories]
        labels = [*items, *_category_labels(categories, items)]
        order = sorted(range(len(labels)), key=lambda node: natural_key(labels[node]))
        ids = np.argsort(order)
        category_ids = dict(zip(categories, ids[len(items) :].tolist(), strict=True))
        return cls(
            labels=tuple(labels[node] for node in order),
            parents=np.array([category_ids.get(paths[node][:-1], -1) for node in order], np.int64),
            levels=np.array([len(paths[node]) for node in order], np.int64),
            leaves=ids[: len(items)],
        )

    @property
    def depth(self) -> int:
        return int(self.levels.max(initial=1))

    @cached_property
    def lineage(self) -> Ints:
        """`lineage[level - 1, node]` is the node's ancestor at that level, or the node if it lies no deeper."""
        lineage = np.tile(np.arange(len(self.labels)), (self.depth, 1))
        for level in range(self.depth - 1, 0, -1):
            below = lineage[level]
            lineage[level - 1] = np.where(self.levels[below] > level, self.parents[below], below)
        return lineage

    def children(self, node: int) -> Ints:
        return np.flatnonzero(self.parents == node)

    def at_level(self, level: int) -> Ints:
        """The nodes that the items roll up to."""
        if not 1 <= level <= self.depth:
            raise FimvizError(f"There is no level {level}; choose from 1 (the top) to {self.depth} (the items).")
        return np.unique(self.lineage[level - 1, self.leaves])

    def related(self, these: Ints, those: Ints) -> Bools:
        """Whether one of each pair is the other, or an ancestor of it."""
        upper = np.minimum(self.levels[these], self.levels[those]) - 1
        return np.asarray(self.lineage[upper, these] == self.lineage[upper, those])

    def extend(self, db: Transactions) -> Transactions:
        """Each row with all the ancestors of its items. Item ids are node ids."""
        pairs = ((db.rows.owners << 32) | self.lineage[:, self.leaves[db.rows.items]]).ravel()
        pairs.sort()
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
        rows = ItemLists(offsets_of(np.bincount(pairs >> 32, minlength=len(db))), pairs.astype(np.int32))
        return replace(db, labels=self.labels, rows=rows, item_attributes=None)


def _category_labels(categories: Sequence[Ancestry], items: Sequence[str]) -> list[str]:
    """A name that is used twice gets its level, or else its parent, in brackets."""
    uses = Counter([*items, *(path[-1] for path in categories)])
    uses_in_level = Counter((path[-1], len(path)) for path in categories)

    def label(path: Ancestry) -> str:
        name = path[-1]
        if uses[name] == 1:
            return name
        return (
            f"{name} (level {len(path)})"
            if uses_in_level[name, len(path)] == 1
            else f"{name} ({' / '.join(path[:-1])})"
        )

    return [label(path) for path in categories]
