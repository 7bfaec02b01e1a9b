"""Blocks and parts as Arrow tables of baskets, and the work that turns the ones into the others.

Each basket of a block draws a lot, and a part is a range of lots from every block. The lot is random, so that sorted
data gives like parts; in a till log it follows from the key, so that the lines of a basket meet again.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy from pandas.util import hash_array

from fimviz.io.entries import Entries
from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.transactions import Transactions
from fimviz.model.types import Ints

LOTS = 4096


class Census(NamedTuple):
    """What a block holds: its items as they are spelt, how often each occurs, and the row where each lot starts."""

    texts: pa.Array
    counts: Ints
    lot_starts: Ints
    total: int
    dropped: Mapping[str, int]


class Size(NamedTuple):
    rows: int
    total: int


def block_table(entries: Entries, keyed: bool, seed: Sequence[int]) -> tuple[pa.Table, Census]:
    rows = entries.row_count
    codes = entries.codes.astype(np.int32, copy=False)
    if (entries.rows[1:] < entries.rows[:-1]).any():
        codes = codes[np.argsort(entries.rows, kind="stable")]
    table = _table(ItemLists(offsets_of(np.bincount(entries.rows, minlength=rows)), codes), entries.weights)
    if keyed:
        assert entries.keys is not None
        table = table.append_column("key", entries.keys.cast(pa.large_string()))
        lots = (hash_array(table["key"].to_numpy(), categorize=False) % LOTS).astype(np.int16)
    else:
        lots = np.random.default_rng(seed).integers(LOTS, size=rows, dtype=np.int16)
    lot_starts = offsets_of(np.bincount(lots, minlength=LOTS)).astype(np.int32)
    census = Census(
        pa.array(entries.texts, pa.string()), entries.counts, lot_starts, int(entries.weights.sum()), entries.dropped
    )
    return table.take(np.argsort(lots, kind="stable")), census


def cut(block: pa.Table, start: int, end: int, ids: Ints) -> pa.Table:
    """A copy of these rows under the ids of the whole data. The id -1 is no item."""
    rows = block.take(np.arange(start, end))
    lists = _lists(rows)
    return rows.set_column(0, "items", pa.LargeListArray.from_arrays(lists.offsets, ids[lists.items]))


def merged(cuts: Sequence[pa.Table]) -> pa.Table:
    """One row for each basket, with its items distinct and in order. The first line of a key gives its weight."""
    table = pa.concat_tables(cuts)
    lists, weights = _lists(table), table["weight"].to_numpy()
    owners, items = lists.owners, lists.items
    if (items < 0).any():
        owners, items = owners[items >= 0], items[items >= 0]
    if "key" in table.column_names:
        baskets = pc.dictionary_encode(table["key"].combine_chunks()).indices.to_numpy()
        weights = weights[np.unique(baskets, return_index=True)[1]]
        owners = baskets[owners]
    rows = ItemLists.of_pairs(owners, items, len(weights))
    part = _table(rows, weights)
    # As in the reader, a receipt with no item left is no transaction.
    return part.filter(rows.lengths > 0) if "key" in table.column_names else part


def size_of(part: pa.Table) -> Size:
    return Size(len(part), int(part["weight"].to_numpy().sum()))


def transactions_of(part: pa.Table, items: int) -> Transactions:
    """Mining needs only the number of items, so their labels stay with the caller."""
    return Transactions(("",) * items, _lists(part), part["weight"].to_numpy())


def _table(lists: ItemLists, weights: Ints) -> pa.Table:
    return pa.table({"items": pa.LargeListArray.from_arrays(lists.offsets, lists.items), "weight": weights})


def _lists(table: pa.Table) -> ItemLists:
    lists = table["items"].combine_chunks()
    return ItemLists(offsets_of(lists.value_lengths().to_numpy()), lists.flatten().to_numpy())
