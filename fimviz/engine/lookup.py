"""Finds itemsets in a list of itemsets. A set's hash is the sum of its items' hashes, and every hit is verified."""

from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import signed, unsigned
from fimviz.engine.jit import frozen, inlined, lean_kernel
from fimviz.engine.workers import Workers, spans
from fimviz.model.item_lists import ItemLists
from fimviz.model.types import Ints

ABSENT = -1
_BATCH = 64
_POSITION_BITS = 0xFFFFFFFF
_MIXERS = unsigned(0x9E3779B97F4A7C15), unsigned(0xD6E8FEB86659FD93)


class Lists(NamedTuple):
    offsets: Ints
    items: Ints


def for_kernels(lists: ItemLists) -> Lists:
    return Lists(frozen(lists.offsets, np.int64), frozen(lists.items, np.int32))


def positions(among: ItemLists, wanted: ItemLists, workers: Workers | None = None) -> Ints:
    """Where each wanted set stands among the others, or ABSENT."""
    lists, queries, found = for_kernels(among), for_kernels(wanted), np.empty(len(wanted), np.int32)
    slots = _table(lists)
    (workers or Workers()).map(lambda span: _find_all(lists, slots, queries, *span, found), spans(len(wanted), 8192))
    return found


def subset_positions(sets: ItemLists, workers: Workers | None = None) -> Ints:
    """For each entry of `sets.items`, where the set without that item stands among `sets`, or ABSENT."""
    lists, found = for_kernels(sets), np.empty(len(sets.items), np.int32)
    slots = _table(lists)
    (workers or Workers()).map(lambda span: _find_subsets(lists, slots, *span, found), spans(len(sets), 8192))
    return found


def _table(lists: Lists) -> Ints:
    """A slot holds the top half of a set's hash above its position, or ABSENT."""
    slots = np.full(2 << len(lists.offsets).bit_length(), ABSENT, np.int64)
    _fill(lists, slots)
    return slots


@inlined
def _item_hash(item: int) -> int:
    mixed = unsigned(item + 1) * _MIXERS[0]
    mixed = (mixed ^ mixed >> unsigned(32)) * _MIXERS[1]
    return signed(mixed ^ mixed >> unsigned(32))


@inlined
def _set_hash(items: Ints) -> int:
    total = 0
    for item in items:
        total += _item_hash(item)
    return total


@lean_kernel
def _fill(lists: Lists, slots: Ints) -> None:
    for at in range(len(lists.offsets) - 1):
        code = _set_hash(lists.items[lists.offsets[at] : lists.offsets[at + 1]])
        slot = code & (len(slots) - 1)
        while slots[slot] != ABSENT:
            slot = (slot + 1) & (len(slots) - 1)
        slots[slot] = code & ~_POSITION_BITS | at


@inlined
def _find(lists: Lists, slots: Ints, code: int, items: Ints, skipped: int) -> int:
    """Look for `items` without the one at `skipped`, which may lie past the end."""
    slot = code & (len(slots) - 1)
    while slots[slot] != ABSENT:
        if (slots[slot] ^ code) & ~_POSITION_BITS == 0:
            at: int = slots[slot] & _POSITION_BITS
            other = lists.items[lists.offsets[at] : lists.offsets[at + 1]]
            if len(other) == len(items) - (skipped < len(items)):
                differences = 0
                for place in range(len(other)):
                    differences |= other[place] ^ items[unsigned(place + (place >= skipped))]
                if not differences:
                    return at
        slot = (slot + 1) & (len(slots) - 1)
    return ABSENT


@lean_kernel
def _find_all(lists: Lists, slots: Ints, wanted: Lists, start: int, end: int, found: Ints) -> None:
    for at in range(start, end):
        items = wanted.items[wanted.offsets[at] : wanted.offsets[at + 1]]
        found[at] = _find(lists, slots, _set_hash(items), items, len(items))


@lean_kernel
def _find_subsets(lists: Lists, slots: Ints, start: int, end: int, found: Ints) -> None:
    for batch in range(start, end, _BATCH):
        # The first sweep only reads the slots, without a branch, so that their cache misses overlap.
        for fetching in (True, False):
            for at in range(batch, min(batch + _BATCH, end)):
                items = lists.items[lists.offsets[at] : lists.offsets[at + 1]]
                subsets, whole = found[lists.offsets[at] :], _set_hash(items)
                for place in range(len(items)):
                    code = whole - _item_hash(items[place])
                    subsets[place] = (
                        slots[code & (len(slots) - 1)] if fetching else _find(lists, slots, code, items, place)
                    )
