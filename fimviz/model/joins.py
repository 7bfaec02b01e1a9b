"""Apriori's join and prune on whole arrays, for a level of real size."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.types import Bools, Ints

_BATCH = 250_000


def next_level(level: Ints, in_level: Callable[[ItemLists], Bools]) -> Iterator[Ints]:
    """In batches, the sets one item longer whose subsets are all in the level. Sets are rows, sorted in and out."""
    rows = np.arange(len(level))
    group_ends = np.append(np.flatnonzero((level[1:, :-1] != level[:-1, :-1]).any(axis=1)) + 1, len(level))
    partners = group_ends[np.searchsorted(group_ends, rows, side="right")] - rows - 1
    before = offsets_of(partners)
    # Each look-up indexes the level anew, so a batch is no smaller than the level.
    cuts = np.flatnonzero(np.diff(before[:-1] // max(_BATCH, len(level)), prepend=-1, append=-1))
    for start, end in pairwise(cuts.tolist()):
        left = np.repeat(rows[start:end], partners[start:end])
        right = left + 1 + np.arange(before[start], before[end]) - before[left]
        joined = np.column_stack([level[left], level[right, -1]])
        # The subsets without the last or the last but one item are the two that were joined.
        for left_out in range(level.shape[1] - 1):
            joined = joined[in_level(ItemLists.of_rows(np.delete(joined, left_out, axis=1)))]
        yield joined
