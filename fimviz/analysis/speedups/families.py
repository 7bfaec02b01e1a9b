"""Union, difference and negative border of families of itemsets, on whole arrays and without the compiled engine."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.model.errors import TooLargeError
from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.joins import next_level
from fimviz.model.types import Bools, Ints

# Most significant byte first, so that bytes sort as the sets do.
_KEY_ITEM = np.dtype(">i4")


def union(*families: ItemLists) -> ItemLists:
    """Each set once, in the order of first appearance."""
    keys = pc.unique(_keys(ItemLists.joined(families)))
    offsets = offsets_of(pc.binary_length(keys).to_numpy() // _KEY_ITEM.itemsize)
    return ItemLists(offsets, np.frombuffer(keys.buffers()[2], _KEY_ITEM, offsets[-1]).astype(np.int32))


def members(sets: ItemLists, family: ItemLists) -> Bools:
    """Which of the sets the family holds."""
    held: Bools = pc.is_in(_keys(sets), _keys(family)).to_numpy(zero_copy_only=False)
    return held


def without(sets: ItemLists, family: ItemLists) -> ItemLists:
    return sets.take(~members(sets, family))


def listing_order(sets: ItemLists) -> Ints:
    """Short sets first, and then by their items."""
    table = pa.table({"length": sets.lengths, "key": _keys(sets)})
    order: Ints = pc.sort_indices(table, [("length", "ascending"), ("key", "ascending")]).to_numpy().astype(np.int64)
    return order


def border_above(family: ItemLists, shortest: int, max_len: int | None, limit: int) -> ItemLists:
    """The sets of `shortest` (2 or more) items and up that lie outside the family while all their subsets lie in it."""
    if not len(family):
        return family
    # Joining on rare items keeps the groups small: one item paired with 16,000 others would make 128 million joins.
    by_rarity = np.argsort(np.bincount(family.items), kind="stable").astype(np.int32)
    ranks = np.argsort(by_rarity).astype(np.int32)
    longest = min(int(family.lengths.max()) + 1, max_len or len(ranks))
    border = [ItemLists.of([])]
    for length in range(shortest, longest + 1):
        known = family.take(family.lengths == length)
        below = np.sort(ranks[family.take(family.lengths == length - 1).items].reshape(-1, length - 1))
        below = below[np.lexsort(below.T[::-1])]
        for candidates in next_level(below, partial(members, family=ItemLists.of_rows(below))):
            border.append(without(ItemLists.of_rows(np.sort(by_rarity[candidates])), known))
            if sum(map(len, border)) > limit:
                raise TooLargeError(
                    f"The negative border has more than {limit:,} sets, the limit; "
                    "raise the threshold, set --max-len, or use --algorithm auto."
                )
    return ItemLists.joined(border)


def _keys(sets: ItemLists) -> pa.Array:
    offsets = sets.offsets.astype(np.int64) * _KEY_ITEM.itemsize
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(sets.items.astype(_KEY_ITEM).view(np.uint8))]
    return pa.Array.from_buffers(pa.large_binary(), len(sets), buffers)
