"""Rows as lists of items, indexed by item, and their projection on one item."""

from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import lowest_bit, signed, unsigned
from fimviz.engine.jit import inlined, kernel
from fimviz.engine.search.vectors import BLOCK, WORD, at_least, copy_block
from fimviz.model.types import Ints


class Level(NamedTuple):
    """Items are numbered from 0, the commonest of the whole data first, and rise within each row.

    The items before an item are its candidates. Those after it are its guards: the search never adds them, but a set
    is not closed if one of them is in all its rows.
    """

    starts: Ints  # row r is items[starts[r]:starts[r + 1]]
    items: Ints  # the start of an array that is BLOCK longer
    weights: Ints
    firsts: Ints  # holders[firsts[i]:firsts[i + 1]] are the rows that hold item i
    holders: Ints
    places: Ints  # where in `items` each of those rows has it
    ids: Ints
    counts: Ints


class Projection(NamedTuple):
    """The rows that hold one item, and the counts of the other items in them."""

    ends: Ints
    items: Ints
    weights: Ints
    counts: Ints
    frequent: Ints
    codes: Ints  # what each item is to become; 0 drops it
    running: Ints


@kernel
def new_projection(level: Level) -> Projection:
    rows, entries, items = len(level.weights), len(level.items), len(level.ids)
    return Projection(
        ends=np.empty(rows, np.uint32),
        items=np.empty(entries + BLOCK, np.uint32),
        weights=np.empty(rows, np.int64),
        counts=np.zeros(items + WORD, np.int64),
        frequent=np.empty(items + 1, np.uint32),
        codes=np.zeros(items, np.int64),
        running=np.empty(entries + 1, np.int64),
    )


@inlined
def project(level: Level, item: int, with_guards: bool, into: Projection) -> int:
    """Gather the rows that hold `item`, count the other items in them, and return the number of rows."""
    holders = level.holders[level.firsts[item] : level.firsts[item + 1]]
    places = level.places[level.firsts[item] : level.firsts[item + 1]]
    used = weighted = 0
    for row in range(len(holders)):
        holder = holders[row]
        start = signed(level.starts[holder])
        length = signed(level.starts[1:][holder] if with_guards else places[row]) - start
        copy_block(into.items, used, level.items, start)
        for copied in range(BLOCK, length, BLOCK):
            copy_block(into.items, used + copied, level.items, start + copied)
        used += length
        into.ends[row], into.weights[row] = used, level.weights[holder]
        weighted |= level.weights[holder] ^ 1

    if weighted:
        start = 0
        for row in range(len(holders)):
            for other in into.items[start : into.ends[row]]:
                into.counts[other] += into.weights[row]
            start = signed(into.ends[row])
    else:
        for at in range(used):
            into.counts[into.items[at]] += 1
    return len(holders)


@inlined
def find_frequent(projection: Projection, rows: int, item_count: int, min_count: int) -> int:
    """List the frequent items, in order, in `projection.frequent`, and return how many they are."""
    items, frequent = projection.items[: projection.ends[rows - 1]], projection.frequent
    found = unsigned(0)
    if item_count < 16 * len(items):
        for first in range(0, item_count, WORD):
            enough = at_least(projection.counts, first, min_count)
            while enough:
                frequent[found] = first + lowest_bit(enough)
                found += unsigned(1)
                enough &= enough - 1
    else:
        for at in range(len(items)):
            if projection.counts[items[at]] >= min_count and not projection.codes[items[at]]:
                frequent[found], projection.codes[items[at]] = items[at], 1
                found += unsigned(1)
        _sort(frequent[:found])
    return signed(found)


@inlined
def clear(projection: Projection, rows: int, item_count: int, found: int) -> None:
    items = projection.items[: projection.ends[rows - 1]]
    if item_count < 8 * len(items):
        for item in range(item_count):
            projection.counts[item] = 0
    else:
        for at in range(len(items)):
            projection.counts[items[at]] = 0
    for at in range(found):
        projection.codes[projection.frequent[at]] = 0


@inlined
def to_masks(projection: Projection, rows: int, masks: Ints, weights: Ints) -> None:
    """Each item's code is its bit. A row's mask is a difference of running sums, which takes no loop for each row."""
    total = projection.running[0] = 0
    for at in range(projection.ends[rows - 1]):
        total += projection.codes[projection.items[at]]
        projection.running[at + 1] = total
    before = 0
    for row in range(rows):
        total = projection.running[projection.ends[row]]
        masks[row], weights[row] = total - before, projection.weights[row]
        before = total


@kernel
def to_level(projection: Projection, rows: int, ids: Ints, counts: Ints) -> Level:
    """Each item's code is its new number plus one."""
    items = np.empty(projection.ends[rows - 1] + BLOCK, np.uint32)
    kept = projection.running[0] = 0
    for at in range(projection.ends[rows - 1]):
        code = projection.codes[projection.items[at]]
        items[unsigned(kept)] = code - 1
        kept += code != 0
        projection.running[at + 1] = kept
    starts, weights = np.empty(rows + 1, np.uint32), np.empty(rows, np.int64)
    starts[0] = 0
    for row in range(rows):
        starts[row + 1], weights[row] = projection.running[projection.ends[row]], projection.weights[row]
    items = items[:kept]
    firsts, holders, places = index_by_item(starts, items, len(ids))
    return Level(starts, items, weights, firsts, holders, places, ids, counts)


@kernel
def index_by_item(starts: Ints, items: Ints, item_count: int) -> tuple[Ints, Ints, Ints]:
    firsts = np.zeros(item_count + 2, np.uint32)
    sizes = firsts[2:]
    for at in range(len(items)):
        sizes[items[at]] += 1
    for item in range(item_count):
        firsts[item + 2] += firsts[item + 1]
    nexts = firsts[1:]
    holders, places = np.empty(len(items), np.uint32), np.empty(len(items), np.uint32)
    for row in range(len(starts) - 1):
        for at in range(starts[row], starts[row + 1]):
            place = nexts[items[at]]
            nexts[items[at]] = place + 1
            holders[place], places[place] = row, at
    return firsts[:-1], holders, places


@inlined
def _sort(values: Ints) -> None:
    """Shell sort. Most lists are tiny, and Numba's own sort allocates."""
    gap = len(values)
    while gap > 1:
        gap = max(1, gap * 3 // 10)
        for end in range(gap, len(values)):
            value, at = values[end], end
            while at >= gap and values[at - gap] > value:
                values[at] = values[at - gap]
                at -= gap
            values[at] = value
