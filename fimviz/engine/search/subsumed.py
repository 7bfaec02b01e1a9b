"""Strikes the sets that are maximal within their own task but lie inside a set from another."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import signed, unsigned
from fimviz.engine.jit import frozen, inlined, kernel
from fimviz.engine.search.driver import Search
from fimviz.engine.search.expand import expand
from fimviz.engine.search.levels import index_by_item
from fimviz.engine.search.trail import Structs, doubled
from fimviz.engine.workers import Workers
from fimviz.model.item_lists import offsets_of
from fimviz.model.types import Bools, Ints


class _Rivals(NamedTuple):
    starts: Ints
    items: Ints
    firsts: Ints
    holders: Ints
    bits: Ints  # one bit for each item, shared by several where there are more than 64
    signatures: Ints


def not_subsumed(found: Search, item_counts: Ints, workers: Workers) -> Bools:
    # The first task's sets hold only the commonest items and are exact among themselves, so they contain no other.
    sets, _ = expand(replace(found, parts=found.parts[1:]), len(item_counts), workers)
    starts, items = sets.offsets.astype(np.uint32), sets.items.astype(np.uint32)
    firsts, holders, _ = index_by_item(starts, items, len(item_counts))
    bits = np.empty(len(item_counts), np.int64)
    bits[np.argsort(-item_counts)] = 1 << (np.arange(len(bits)) % 64)
    rivals = _Rivals(starts, items, firsts, holders, bits, _signatures(starts, items, bits))
    first_sets = offsets_of(np.array([len(part.records) for part in found.parts]))
    kept = np.empty(first_sets[-1], np.bool_)

    def check(at: int) -> None:
        part = found.parts[at]
        _check(part.records, frozen(part.items, np.int32), rivals, found.longest, kept[first_sets[at] :], workers.stop)

    workers.map(check, range(len(found.parts)))
    return kept


@kernel
def _signatures(starts: Ints, items: Ints, bits: Ints) -> Ints:
    signatures = np.zeros(len(starts) - 1, np.int64)
    for row in range(len(signatures)):
        for item in items[starts[row] : starts[row + 1]]:
            signatures[row] |= bits[item]
    return signatures


@kernel
def _check(records: Structs, new_items: Ints, rivals: _Rivals, longest: int, kept: Bools, stop: Bools) -> None:
    """Along the trail's path, each item narrows the list of the sets that may hold the path so far."""
    rows, signatures = np.empty(4096, np.uint32), np.empty(4096, np.int64)
    bounds = np.zeros(longest + 2, np.int64)
    path, on_path = np.empty(longest, np.int32), np.zeros(len(rivals.bits), np.uint8)
    read = length = 0
    for at in range(len(records)):
        if stop[0]:
            return
        for item in path[records[at]["shared"] : length]:
            on_path[item] = 0
        length = records[at]["length"]
        for depth in range(records[at]["shared"], length):
            item, end = new_items[read], bounds[depth]
            path[depth], on_path[item] = item, 1
            read += 1
            holders = rivals.holders[rivals.firsts[item] : rivals.firsts[item + 1]]
            start = bounds[depth - 1] if depth else 0
            while len(rows) <= end + (end - start if depth else len(holders)):
                rows, signatures = doubled(rows, end), doubled(signatures, end)
            if depth:
                bounds[depth + 1] = _narrow(rows, signatures, start, end, rivals.bits[item])
            else:
                for place in range(len(holders)):
                    rows[place], signatures[place] = holders[place], rivals.signatures[holders[place]]
                bounds[1] = len(holders)
        kept[at] = not _any_contains(rivals, rows[bounds[length - 1] : bounds[length]], on_path, length)


@inlined
def _narrow(rows: Ints, signatures: Ints, start: int, end: int, bit: int) -> int:
    used = unsigned(end)
    for at in range(unsigned(start), unsigned(end)):
        signature = signatures[at]
        rows[used], signatures[used] = rows[at], signature
        used += unsigned(signature & bit != 0)
    return signed(used)


@inlined
def _any_contains(rivals: _Rivals, others: Ints, on_path: Ints, length: int) -> bool:
    for other in others:
        held = rivals.items[rivals.starts[other] : rivals.starts[other + 1]]
        if len(held) > length:
            matched = 0
            for item in held:
                matched += on_path[item]
            if matched == length:
                return True
    return False
