"""Rows as lists of items, indexed by item, and their projection on one item."""

from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import signed, unsigned
from fimviz.engine.jit import inlined, kernel, lean_kernel
from fimviz.model.types import Ints


class Level(NamedTuple):
    """Items are numbered from 0, the commonest of the whole data first, and rise within each row.

    The items before an item are its candidates. Those after it are its guards: the search never adds them, but a set
    is not closed if one of them is in all its rows.
    """

    starts: Ints  # row r is items[starts[r]:starts[r + 1]]
    items: Ints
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
        items=np.empty(entries + 16, np.uint32),
        weights=np.empty(rows, np.int64),
        counts=np.zeros(items, np.int64),
        frequent=np.empty(items + 1, np.uint32),
        codes=np.zeros(items, np.int64),
        running=np.empty(entries + 1, np.int64),
    )


@lean_kernel
def project(level: Level, item: int, with_guards: bool, min_count: int, into: Projection) -> tuple[int, int]:
    """Returns the number of rows, and of the items (left in `into.frequent`, unordered) that are frequent in them."""
    holders = level.holders[level.firsts[item] : level.firsts[item + 1]]
    places = level.places[level.firsts[item] : level.firsts[item + 1]]
    one = unsigned(1)
    used = found = unsigned(0)
    for row in range(len(holders)):
        holder = unsigned(holders[row])
        weight = level.weights[holder]
        at, end = unsigned(level.starts[holder]), unsigned(level.starts[holder + one] if with_guards else places[row])
        while at < end:
            other = level.items[at]
            into.items[used] = other
            before = into.counts[other]
            into.counts[other] = before + weight
            into.frequent[found] = other
            found += unsigned((before < min_count) & (before + weight >= min_count))
            at, used = at + one, used + one
        into.ends[row], into.weights[row] = used, weight
    return len(holders), signed(found)


@inlined
def clear(projection: Projection, rows: int, found: int) -> None:
    items = projection.items[: projection.ends[rows - 1]]
    if len(items) * 8 > len(projection.counts):
        for item in range(len(projection.counts)):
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
    items = np.empty(projection.ends[rows - 1] + 1, np.uint32)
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
