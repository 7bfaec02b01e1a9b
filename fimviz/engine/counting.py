"""Counts given itemsets in the data."""

from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import bit_count, lowest_bit, signed, unsigned
from fimviz.engine.jit import inlined, kernel
from fimviz.engine.lookup import Lists, for_kernels
from fimviz.engine.search.levels import Level
from fimviz.engine.search.roots import commonest_first, listed_root
from fimviz.engine.workers import Workers, spans
from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Ints, Progress

_BLOCK_WORDS = 64


class _Groups(NamedTuple):
    """`members[firsts[i]:firsts[i + 1]]` are the sets whose rarest item is i."""

    firsts: Ints
    members: Ints


def count_sets(
    db: Transactions, sets: ItemLists, *, threads: int | None = None, progress: Progress | None = None
) -> Ints:
    """The count of each set, from bitsets over just the rows that hold its rarest item."""
    counts = np.where(sets.lengths == 0, db.total, 0).astype(np.int64)
    filled = np.flatnonzero(sets.lengths)
    if not len(filled):
        return counts
    ids = commonest_first(db, np.flatnonzero(np.bincount(sets.items)))
    numbers = np.zeros(len(db.labels), np.int32)
    numbers[ids] = np.arange(len(ids))
    numbered = for_kernels(ItemLists(sets.offsets, numbers[sets.items]))
    rarest = np.maximum.reduceat(numbered.items, numbered.offsets[filled])
    groups = _Groups(offsets_of(np.bincount(rarest, minlength=len(ids))), filled[np.argsort(rarest)])
    root, workers = listed_root(db, ids), Workers(threads, progress)
    workers.map(lambda span: _count_groups(root, numbered, groups, *span, counts, workers.stop), spans(len(ids), 1, 32))
    return counts


@kernel
def _count_groups(root: Level, sets: Lists, groups: _Groups, first: int, end: int, counts: Ints, stop: Bools) -> None:
    columns = np.zeros(len(root.ids), np.uint32)  # column 0 takes the items that the group does not need
    planes, joint = np.empty((64, _BLOCK_WORDS), np.int64), np.empty(_BLOCK_WORDS, np.int64)
    for item in range(first, end):
        members = groups.members[groups.firsts[item] : groups.firsts[item + 1]]
        width = _assign_columns(sets, members, item, columns)
        if width == 1:
            for member in members:
                counts[member] = root.counts[item]
            continue
        last = signed(root.firsts[item + 1])
        for start in range(signed(root.firsts[item]), last, 64 * _BLOCK_WORDS):
            if stop[0]:
                return
            rows = min(last - start, 64 * _BLOCK_WORDS)
            bitsets = np.zeros((width, (rows + 63) // 64), np.int64)
            used_planes = _fill_block(root, start, rows, columns, bitsets, planes)
            for member in members:
                others = sets.items[sets.offsets[member] : sets.offsets[member + 1]]
                counts[member] += _weight(others, columns, bitsets, planes, used_planes, joint)
        for member in members:
            for other in sets.items[sets.offsets[member] : sets.offsets[member + 1]]:
                columns[other] = 0


@inlined
def _assign_columns(sets: Lists, members: Ints, rarest: int, columns: Ints) -> int:
    width = 1
    for member in members:
        for other in sets.items[sets.offsets[member] : sets.offsets[member + 1]]:
            if other != rarest and not columns[other]:
                columns[other] = width
                width += 1
    return width


@inlined
def _fill_block(root: Level, start: int, rows: int, columns: Ints, bitsets: Ints, planes: Ints) -> int:
    """Plane p marks the rows whose weight has bit p. Returns the planes in use, as bits."""
    used_planes = 0
    for row in range(rows):
        holder, word, bit = root.holders[start + row], unsigned(row >> 6), 1 << (row & 63)
        for other in root.items[root.starts[holder] : root.places[start + row]]:
            bitsets[columns[other], word] |= bit
        weight = root.weights[holder]
        while weight:
            plane = lowest_bit(weight)
            weight &= weight - 1
            if not used_planes >> plane & 1:
                used_planes |= 1 << plane
                for cleared in range(bitsets.shape[1]):
                    planes[plane, cleared] = 0
            planes[plane, word] |= bit
    return used_planes


@inlined
def _weight(items: Ints, columns: Ints, bitsets: Ints, planes: Ints, used_planes: int, joint: Ints) -> int:
    words = bitsets.shape[1]
    for word in range(words):
        joint[word] = -1
    for item in items:
        if columns[item]:
            bitset = bitsets[columns[item]]
            for word in range(words):
                joint[word] &= bitset[word]
    total = 0
    while used_planes:
        plane = lowest_bit(used_planes)
        used_planes &= used_planes - 1
        marked, rows = planes[plane], 0
        for word in range(words):
            rows += bit_count(joint[word] & marked[word])
        total += rows << plane
    return total
