"""What the search looks for, and the compact trail of what it found.

The search keeps the present set as a path of items. A find is recorded as the number of items that it shares with the
find before it, and its new items. An item written as `~item` is optional: every row of the set holds it, so the record
stands for the set with and without it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fimviz.engine.jit import inlined, kernel
from fimviz.model.types import KINDS, Bools, Ints

Structs = NDArray[Any]

FREQUENT, CLOSED, MAXIMAL, GENERATORS = map(KINDS.index, ("frequent", "closed", "maximal", "generators"))

RECORD = np.dtype([("count", "i8"), ("shared", "i4"), ("length", "i4"), ("required", "i4")])
# Sets and their item entries are tallied as floats: one record can stand for 2^100 sets.
# The padding keeps the tallies of two threads out of one cache line.
TALLY = np.dtype(
    [("records", "i8"), ("items", "i8"), ("shared", "i8"), ("sets", "f8"), ("entries", "f8"), ("padding", "i8", 16)]
)


class Goal(NamedTuple):
    kind: int
    min_count: int
    max_len: int
    most_sets: float
    most_records: int
    stop: Bools


class Trail(NamedTuple):
    path: Ints
    records: Structs
    items: Ints
    tally: Structs


@kernel
def new_trail(longest: int, tally: Structs) -> Trail:
    items = np.empty(4096 + longest, np.int32)
    return Trail(np.empty(longest, np.int32), np.empty(4096, RECORD), items, tally)


@kernel
def doubled(array: NDArray[Any], used: int) -> NDArray[Any]:
    larger = np.empty(2 * len(array), array.dtype)
    for at in range(used):
        larger[at] = array[at]
    return larger


@kernel
def with_room(trail: Trail) -> Trail:
    tally = trail.tally[0]
    records = doubled(trail.records, tally["records"]) if tally["records"] == len(trail.records) else trail.records
    cramped = tally["items"] + len(trail.path) > len(trail.items)
    return Trail(trail.path, records, doubled(trail.items, tally["items"]) if cramped else trail.items, trail.tally)


@inlined
def is_full(trail: Trail) -> bool:
    tally = trail.tally[0]
    return bool(tally["records"] == len(trail.records) or tally["items"] + len(trail.path) > len(trail.items))


@inlined
def must_stop(trail: Trail, goal: Goal) -> bool:
    tally = trail.tally[0]
    return bool(goal.stop[0] or tally["sets"] > goal.most_sets or tally["records"] > goal.most_records)


@inlined
def is_guarded(goal: Goal) -> bool:
    """Whether a branch is void when an item outside it is in all of its rows (the closure test of LCM)."""
    return goal.kind == CLOSED or goal.kind == MAXIMAL


@inlined
def push(trail: Trail, length: int, item: int) -> int:
    trail.path[length] = item
    trail.tally[0]["shared"] = min(trail.tally[0]["shared"], length)
    return length + 1


@inlined
def push_perfect(trail: Trail, goal: Goal, length: int, required: int, item: int) -> tuple[int, int]:
    """Add an item that every row of the present set holds. It is never branched on or counted again."""
    if goal.kind == GENERATORS:
        return length, required
    if goal.kind == FREQUENT:
        return push(trail, length, ~item), required
    return push(trail, length, item), required + 1


@inlined
def block_size(required: int, optional: int, max_len: int) -> tuple[float, float]:
    """The number of sets that a record stands for, and of items in them."""
    if required + optional <= max_len and optional < 62:
        sets = float(1 << optional)
        return sets, sets * (required + optional / 2)
    sets = entries = 0.0
    ways = 1.0
    for chosen in range(min(optional, max_len - required) + 1):
        sets += ways
        entries += ways * (required + chosen)
        ways = ways * (optional - chosen) / (chosen + 1)
    return sets, entries


@inlined
def emit(trail: Trail, goal: Goal, length: int, required: int, count: int) -> None:
    tally = trail.tally[0]
    record = trail.records[tally["records"]]
    record["count"], record["shared"], record["length"], record["required"] = count, tally["shared"], length, required
    at, used = tally["shared"], tally["items"]
    while at < length:
        trail.items[used] = trail.path[at]
        at, used = at + 1, used + 1
    sets, entries = block_size(required, length - required, goal.max_len)
    tally["records"] += 1
    tally["items"], tally["shared"] = used, length
    tally["sets"] += sets
    tally["entries"] += entries
