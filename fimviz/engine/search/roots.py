"""The top of the search: the whole data, cut down to the items that matter, as masks or as lists."""

from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import unsigned
from fimviz.engine.jit import frozen, kernel
from fimviz.engine.search.levels import Level, index_by_item
from fimviz.engine.search.masks import SLOT_BITS, merge
from fimviz.engine.search.narrow import advance, begin, finish, new_stack
from fimviz.engine.search.trail import Goal, Structs, Trail, new_trail
from fimviz.engine.search.vectors import BLOCK, WORD
from fimviz.engine.workers import Workers, spans
from fimviz.model.transactions import Transactions
from fimviz.model.types import Ints


class Rows(NamedTuple):
    offsets: Ints
    items: Ints
    weights: Ints


class MaskedRows(NamedTuple):
    masks: Ints
    weights: Ints
    ids: Ints
    counts: Ints


def commonest_first(db: Transactions, ids: Ints) -> Ints:
    return ids[np.argsort(-db.item_counts[ids], kind="stable")].astype(np.int32)


def masked_root(db: Transactions, ids: Ints, workers: Workers) -> MaskedRows:
    bits = np.zeros(len(db.labels), np.int64)
    bits[ids] = 1 << np.arange(len(ids))
    rows = _rows(db)
    parts = workers.map(lambda span: _masks(rows, bits, *span), spans(len(db), 8192))
    masks, weights = map(np.concatenate, zip(*parts, strict=True))
    kept = merge(masks, weights, -1, np.empty(1 << SLOT_BITS, np.int32))
    return MaskedRows(masks[:kept], weights[:kept], ids, db.item_counts[ids])


def listed_root(db: Transactions, ids: Ints) -> Level:
    numbers = np.full(len(db.labels), len(ids), np.uint32)
    numbers[ids] = np.arange(len(ids))
    return _level(_rows(db), numbers, ids, db.item_counts[ids])


def _rows(db: Transactions) -> Rows:
    items = frozen(db.rows.items, np.int32).view(np.uint32)
    return Rows(frozen(db.rows.offsets, np.int64), items, frozen(db.weights, np.int64))


@kernel
def search_masked(root: MaskedRows, first: int, end: int, goal: Goal, tally: Structs) -> Trail:
    """Find the sets whose rarest item is numbered from `first` up to `end`."""
    stack, trail = new_stack(len(root.masks)), new_trail(WORD, tally)
    for row in range(len(root.masks)):
        stack.masks[row], stack.weights[row] = root.masks[row], root.weights[row]
    for bit in range(len(root.ids)):
        stack.ids[bit], stack.counts[0, bit] = root.ids[bit], root.counts[bit]
    candidates = (2 << (end - 1)) - 1
    begin(stack, len(root.masks), candidates, candidates >> first << first, 0, 0)
    return trail if advance(stack, trail, goal) else finish(stack, trail, goal)[1]


@kernel
def _masks(rows: Rows, bits: Ints, start: int, end: int) -> tuple[Ints, Ints]:
    masks, weights = np.empty(end - start, np.int64), np.empty(end - start, np.int64)
    for row in range(start, end):
        mask = 0
        for item in rows.items[rows.offsets[row] : rows.offsets[row + 1]]:
            mask |= bits[item]
        masks[row - start], weights[row - start] = mask if rows.weights[row] else 0, rows.weights[row]
    kept = merge(masks, weights, -1, np.empty(1 << SLOT_BITS, np.int32))
    return masks[:kept], weights[:kept]


@kernel
def _level(rows: Rows, numbers: Ints, ids: Ints, counts: Ints) -> Level:
    """An item that is left out has the number `len(ids)`."""
    starts, weights = np.empty(len(rows.weights) + 1, np.uint32), np.empty(len(rows.weights), np.int64)
    items = np.empty(len(rows.items) + BLOCK, np.uint32)
    kept = starts[0] = 0
    for row in range(len(weights)):
        weights[row] = rows.weights[row]
        if weights[row]:
            for item in rows.items[rows.offsets[row] : rows.offsets[row + 1]]:
                items[unsigned(kept)] = numbers[item]
                kept += numbers[item] < len(ids)
        starts[row + 1] = kept
    items = items[:kept]
    firsts, holders, places = index_by_item(starts, items, len(ids))

    # Writing the items back in order sorts every row.
    nexts = starts.copy()
    for item in range(len(ids)):
        for at in range(firsts[item], firsts[item + 1]):
            places[at] = nexts[holders[at]]
            nexts[holders[at]] += 1
            items[places[at]] = item
    return Level(starts, items, weights, firsts, holders, places, ids, counts)
