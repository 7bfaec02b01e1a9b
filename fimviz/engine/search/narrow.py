"""The search among at most 64 items, where a row is one word.

Each step down selects the rows that hold the rarest item left, counts the other items in them, and merges the rows
that have become equal, so dense data shrinks as it does in an FP-tree. Maximal sets are checked against those found
before, narrowed at every step to the ones that hold the present set (as in GenMax and FPmax*).
"""

from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import bit_count, lowest_bit
from fimviz.engine.jit import inlined, kernel, lean_kernel
from fimviz.engine.search.masks import (
    SLOT_BITS,
    any_holds,
    common_bits,
    frequent_among,
    merge,
    move_holders_last,
    select,
)
from fimviz.engine.search.trail import (
    MAXIMAL,
    Goal,
    Structs,
    Trail,
    doubled,
    emit,
    is_full,
    is_guarded,
    must_stop,
    push,
    push_perfect,
    with_room,
)
from fimviz.engine.search.vectors import WORD
from fimviz.model.types import Ints

FRAME = np.dtype(
    [
        ("start", "i8"),  # the rows of this set are masks[start:end]
        ("end", "i8"),
        ("held", "i8"),  # the set itself
        ("candidates", "i8"),  # the items that may still join it
        ("branches", "i8"),  # the candidates that are still to be branched on
        ("length", "i8"),  # of the trail's path
        ("required", "i8"),
        ("known", "i8"),  # known[this:] are the maximal sets that hold this set
    ]
)
_CURSOR = np.dtype([("depth", "i8"), ("known", "i8")])


class Stack(NamedTuple):
    masks: Ints
    weights: Ints
    known: Ints
    slots: Ints
    frames: Structs
    counts: Ints
    ids: Ints
    cursor: Structs


@kernel
def new_stack(rows: int) -> Stack:
    return Stack(
        masks=np.empty(2 * rows + 64, np.int64),
        weights=np.empty(2 * rows + 64, np.int64),
        known=np.empty(1024, np.int64),
        slots=np.empty(1 << SLOT_BITS, np.int32),
        frames=np.empty(WORD + 1, FRAME),
        counts=np.empty((WORD + 1, WORD), np.int64),
        ids=np.empty(WORD, np.int32),
        cursor=np.empty(1, _CURSOR),
    )


@inlined
def begin(stack: Stack, rows: int, candidates: int, branches: int, length: int, required: int) -> None:
    """Start from `stack.masks[:rows]`. The caller has set `stack.ids`, and `stack.counts[0]` for the branches."""
    frame = stack.frames[0]
    frame["start"], frame["end"], frame["held"], frame["known"] = 0, rows, 0, 0
    frame["candidates"], frame["branches"], frame["length"], frame["required"] = candidates, branches, length, required
    stack.cursor[0]["depth"] = stack.cursor[0]["known"] = 0


@kernel
def finish(stack: Stack, trail: Trail, goal: Goal) -> tuple[Stack, Trail]:
    """Go on with a search that `advance` left for want of room."""
    while not must_stop(trail, goal):
        cursor = stack.cursor[0]
        masks, weights, known = stack.masks, stack.weights, stack.known
        if _lacks_rows(stack, cursor["depth"]):
            used = stack.frames[cursor["depth"]]["end"]
            masks, weights = doubled(masks, used), doubled(weights, used)
        if cursor["known"] == len(known):
            known = doubled(known, len(known))
        stack = Stack(masks, weights, known, stack.slots, stack.frames, stack.counts, stack.ids, stack.cursor)
        trail = with_room(trail)
        if advance(stack, trail, goal):
            break
    return stack, trail


@lean_kernel
def advance(stack: Stack, trail: Trail, goal: Goal) -> bool:
    """Search until all is done (True), or until an array is full or the search must stop (False)."""
    cursor = stack.cursor[0]
    depth = cursor["depth"]
    while depth >= 0:
        if stack.frames[depth]["branches"] == 0:
            depth -= 1
        elif (
            must_stop(trail, goal) or is_full(trail) or _lacks_rows(stack, depth) or cursor["known"] == len(stack.known)
        ):
            cursor["depth"] = depth
            return False
        elif _branch(stack, trail, goal, depth):
            depth += 1
    return True


@inlined
def _lacks_rows(stack: Stack, depth: int) -> bool:
    frame = stack.frames[depth]
    return bool(2 * frame["end"] - frame["start"] + 16 > len(stack.masks))


@inlined
def _branch(stack: Stack, trail: Trail, goal: Goal, depth: int) -> bool:
    """Extend the set at `depth` by its rarest branch. True if the new set has branches of its own."""
    parent, child, cursor = stack.frames[depth], stack.frames[depth + 1], stack.cursor[0]
    bit = _rarest(stack.counts[depth], parent["branches"])
    parent["branches"] ^= 1 << bit
    parent["candidates"] ^= 1 << bit
    candidates = parent["candidates"]

    if goal.kind == MAXIMAL:
        child["known"] = parent["known"] + move_holders_last(stack.known[parent["known"] : cursor["known"]], bit)
        if any_holds(stack.known[child["known"] : cursor["known"]], candidates):
            parent["branches"] = 0
            return False

    start = end = parent["end"]
    perfect = 0
    if candidates or is_guarded(goal):
        end = select(stack.masks, stack.weights, parent["start"], start, bit)
        perfect = common_bits(stack.masks[start:end]) & ~(parent["held"] | 1 << bit)
        if is_guarded(goal) and perfect & ~candidates:
            return False
        perfect &= candidates
    length, required = _extend_path(stack, trail, goal, depth, bit, perfect)
    if required > goal.max_len:
        return False

    held = parent["held"] | 1 << bit | perfect
    masks, weights = stack.masks[start:end], stack.weights[start:end]
    candidates = candidates ^ perfect if required < goal.max_len else 0
    candidates = frequent_among(masks, weights, candidates, goal.min_count, stack.counts[depth + 1])
    if goal.kind == MAXIMAL:
        if any_holds(stack.known[child["known"] : cursor["known"]], candidates):
            return False
        if not candidates:
            stack.known[cursor["known"]] = held
            cursor["known"] += 1
    if goal.kind != MAXIMAL or not candidates:
        emit(trail, goal, length, required, stack.counts[depth, bit])
    if not candidates:
        return False

    if bit_count(candidates) > 2 and end - start > 48:
        end = start + merge(masks, weights, candidates, stack.slots)
    child["start"], child["end"], child["held"] = start, end, held
    child["candidates"], child["branches"], child["length"], child["required"] = (
        candidates,
        candidates,
        length,
        required,
    )
    return True


@inlined
def _rarest(counts: Ints, bits: int) -> int:
    rarest = lowest_bit(bits)
    least = counts[rarest]
    while bits:
        bit = lowest_bit(bits)
        bits &= bits - 1
        rarest = bit if counts[bit] <= least else rarest
        least = min(least, counts[bit])
    return rarest


@inlined
def _extend_path(stack: Stack, trail: Trail, goal: Goal, depth: int, bit: int, perfect: int) -> tuple[int, int]:
    frame = stack.frames[depth]
    length, required = push(trail, frame["length"], stack.ids[bit]), frame["required"] + 1
    while perfect:
        length, required = push_perfect(trail, goal, length, required, stack.ids[lowest_bit(perfect)])
        perfect &= perfect - 1
    return length, required
