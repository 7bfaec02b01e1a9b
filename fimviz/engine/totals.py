"""Sums of columns of numbers over the rows that hold each itemset."""

import numpy as np

from fimviz.engine.jit import frozen, kernel
from fimviz.engine.lookup import Lists, for_kernels
from fimviz.engine.workers import Workers, spans
from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.transactions import Transactions
from fimviz.model.types import Floats, Progress


def sum_over_sets(db: Transactions, sets: ItemLists, columns: Floats, progress: Progress | None = None) -> Floats:
    """`columns` has a row for each row of the data, and the result has one for each set. No set is empty."""
    sums = np.zeros((len(sets), columns.shape[1]))
    if len(sets):
        rows = db.rows
        holders = ItemLists(offsets_of(np.bincount(rows.items)), rows.owners[np.argsort(rows.items, kind="stable")])
        inputs = for_kernels(holders), for_kernels(sets), frozen(columns, np.float64)
        Workers(None, progress).map(lambda span: _sum(*inputs, *span, sums), spans(len(sets), 200, 1024))
    return sums


@kernel
def _sum(holders: Lists, sets: Lists, columns: Floats, first: int, end: int, sums: Floats) -> None:
    # For each place in a set: the item that the last set had there, and a mark on each row that holds it.
    width = np.diff(sets.offsets[first : end + 1]).max()
    marked, marks = np.full(width, -1), np.full((width, len(columns)), -1, np.int32)
    for at in range(first, end):
        items = sets.items[sets.offsets[at] : sets.offsets[at + 1]]
        rarest = holders.items[holders.offsets[items[0]] : holders.offsets[items[0] + 1]]
        for place, item in enumerate(items):
            rows = holders.items[holders.offsets[item] : holders.offsets[item + 1]]
            rarest = rows if len(rows) < len(rarest) else rarest
            if marked[place] != item:
                marked[place] = item
                for row in rows:
                    marks[place, row] = item
        for row in rarest:
            held = True
            for place, item in enumerate(items):
                held &= marks[place, row] == item
            if held:
                for column in range(columns.shape[1]):
                    sums[at, column] += columns[row, column]
