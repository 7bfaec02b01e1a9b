"""Turns a search's trails into the flat arrays of a result, with each set's items in order."""

from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import signed, unsigned
from fimviz.engine.jit import inlined, lean_kernel
from fimviz.engine.search.driver import Search
from fimviz.engine.search.trail import Structs
from fimviz.engine.workers import Workers
from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.types import Ints


class _Table(NamedTuple):
    ends: Ints
    items: Ints
    counts: Ints


def expand(found: Search, label_count: int, workers: Workers) -> tuple[ItemLists, Ints]:
    first_sets = offsets_of(np.array([part.sets for part in found.parts], np.int64))
    first_entries = offsets_of(np.array([part.entries for part in found.parts], np.int64))
    offsets, counts = np.empty(first_sets[-1] + 1, np.int32), np.empty(first_sets[-1], np.int64)
    items = np.empty(first_entries[-1], np.min_scalar_type(-max(label_count, 1)))
    offsets[0] = 0

    def fill(at: int) -> None:
        sets, part = slice(first_sets[at], first_sets[at + 1]), found.parts[at]
        table = _Table(offsets[1:][sets], items, counts[sets])
        _fill(
            part.records,
            part.items,
            found.max_len,
            table,
            first_entries[at],
            np.empty((3, found.longest + 1), np.int32),
        )

    workers.map(fill, [at for at, part in enumerate(found.parts) if part.sets])
    return ItemLists(offsets, items), counts


@lean_kernel
def _fill(records: Structs, new_items: Ints, max_len: int, table: _Table, used: int, scratch: Ints) -> None:
    path, required, optional = scratch[0], scratch[1], scratch[2]
    length = size = options = read = written = 0
    for at in range(len(records)):
        record = records[at]
        while length > record["shared"]:
            length -= 1
            if path[length] < 0:
                options -= 1
            else:
                _remove(required[:size], path[length])
                size -= 1
        while length < record["length"]:
            item = path[length] = new_items[read]
            length, read = length + 1, read + 1
            if item < 0:
                optional[options] = ~item
                options += 1
            else:
                _insert(required[:size], item, required)
                size += 1

        first_set, first_entry = written, used
        target = table.items[used:]
        for place in range(size):
            target[place] = required[place]
        used += size
        table.ends[written] = used
        written += 1
        # Each optional item doubles the block of sets that this record stands for.
        for item in optional[: options if size < max_len else 0]:
            start = first_entry
            for end in table.ends[first_set:written]:
                if end - start < max_len:
                    _insert(table.items[start:end], item, table.items[used:])
                    used += end - start + 1
                    table.ends[written] = used
                    written += 1
                start = end
        for row in range(first_set, written):
            table.counts[row] = record["count"]


@inlined
def _insert(ordered: Ints, item: int, into: Ints) -> None:
    """`into` may be the array that `ordered` starts."""
    carried, place = signed(item), unsigned(0)
    while place < len(ordered):
        value = signed(ordered[place])
        into[place], carried = min(value, carried), max(value, carried)
        place += unsigned(1)
    into[place] = carried


@inlined
def _remove(ordered: Ints, item: int) -> None:
    for place in range(len(ordered) - 1):
        ordered[place] = ordered[place] if ordered[place] < item else ordered[place + 1]
