"""The search among more than 64 items: project on one item at a time (as in LCM), until the rest fits in a word."""

import numpy as np

from fimviz.engine.bits import signed
from fimviz.engine.jit import inlined, kernel, lean_kernel
from fimviz.engine.search.levels import (
    Level,
    Projection,
    clear,
    find_frequent,
    new_projection,
    project,
    to_level,
    to_masks,
)
from fimviz.engine.search.narrow import Stack, advance, begin, finish, new_stack
from fimviz.engine.search.trail import (
    MAXIMAL,
    Goal,
    Structs,
    Trail,
    emit,
    is_full,
    is_guarded,
    must_stop,
    new_trail,
    push,
    push_perfect,
    with_room,
)
from fimviz.engine.search.vectors import WORD
from fimviz.model.types import Ints

_FRAME = np.dtype(
    [
        ("first", "i8"),  # the items from `first` up to `next` are still to be branched on, the rarest first
        ("next", "i8"),
        ("length", "i8"),  # of the trail's path
        ("required", "i8"),
        ("rows", "i8"),  # of the projection that this frame's level is made from
        ("found", "i8"),
    ]
)
_DONE, _CRAMPED, _DEEPER = range(3)


@kernel
def search_wide(root: Level, longest: int, first: int, end: int, goal: Goal, tally: Structs) -> Trail:
    """Find the sets whose rarest item is numbered from `first` up to `end`."""
    trail, projection = new_trail(longest, tally), new_projection(root)
    most_rows = 0
    for item in range(first, end):
        most_rows = max(most_rows, signed(root.firsts[item + 1] - root.firsts[item]))
    stack = new_stack(most_rows)
    frames = np.zeros(longest + 2, _FRAME)
    frames[0]["first"], frames[0]["next"] = first, end
    levels = [root]
    while len(levels) and not must_stop(trail, goal):
        depth = len(levels) - 1
        if frames[depth]["next"] == frames[depth]["first"]:
            levels.pop()
            continue
        outcome = _branches(levels[depth], frames[depth:], projection, stack, trail, goal)
        if outcome == _CRAMPED:
            stack, trail = finish(stack, trail, goal)
        elif outcome == _DEEPER:
            levels.append(_deeper_level(levels[depth], frames[depth + 1 :], projection))
        trail = with_room(trail)
    return trail


@lean_kernel
def _branches(level: Level, frames: Structs, projection: Projection, stack: Stack, trail: Trail, goal: Goal) -> int:
    """Branch on this level's items, until one of them needs something that only `search_wide` can allocate."""
    frame = frames[0]
    outcome = _DONE
    while outcome == _DONE and frame["next"] > frame["first"] and not is_full(trail) and not must_stop(trail, goal):
        frame["next"] -= 1
        item = frame["next"]
        if frame["required"] + 1 == goal.max_len and not is_guarded(goal):
            emit(trail, goal, push(trail, frame["length"], level.ids[item]), goal.max_len, level.counts[item])
            continue
        item_count = len(level.ids) if is_guarded(goal) else item
        rows = project(level, item, is_guarded(goal), projection)
        found = find_frequent(projection, rows, item_count, goal.min_count)
        frames[1]["rows"], frames[1]["found"] = rows, found
        outcome = _visit(level, frames, projection, stack, trail, goal)
        if outcome != _DEEPER:
            clear(projection, rows, item_count, found)
    return outcome


@inlined
def _visit(level: Level, frames: Structs, projection: Projection, stack: Stack, trail: Trail, goal: Goal) -> int:
    frame, child = frames[0], frames[1]
    item = frame["next"]
    count = level.counts[item]
    frequent = projection.frequent[: child["found"]]

    length, required = frame["length"], frame["required"]
    candidates = live = 0
    for other in frequent:
        projection.codes[other] = 0
        if projection.counts[other] < count:
            # To maximal sets a guard is only a short cut, which is worth less than fitting in a word.
            if goal.kind != MAXIMAL or other < item or live != WORD - 1:
                live += 1
                projection.codes[other] = live
                candidates += other < item
        elif other > item:
            return _DONE
        elif other < item:
            length, required = push_perfect(trail, goal, length, required, level.ids[other])
    if required >= goal.max_len:
        return _DONE
    if required + 1 == goal.max_len:
        candidates = 0

    if candidates and live < WORD:
        _hand_over(level, item, projection, child["rows"], frequent, stack)
        head = 1 << (WORD - 1)
        begin(stack, child["rows"], head | (1 << candidates) - 1, head, length, required)
        return _DONE if advance(stack, trail, goal) else _CRAMPED

    length = push(trail, length, level.ids[item])
    if goal.kind != MAXIMAL or not live:
        emit(trail, goal, length, required + 1, count)
    child["first"], child["next"], child["length"], child["required"] = 0, candidates, length, required + 1
    return _DEEPER if candidates else _DONE


@inlined
def _hand_over(level: Level, item: int, projection: Projection, rows: int, frequent: Ints, stack: Stack) -> None:
    """Write the projection as masks, with `item` itself as the top bit."""
    for other in frequent:
        if projection.codes[other]:
            bit = projection.codes[other] - 1
            stack.ids[bit], projection.codes[other] = level.ids[other], 1 << bit
    stack.ids[WORD - 1], stack.counts[0, WORD - 1] = level.ids[item], level.counts[item]
    to_masks(projection, rows, stack.masks, stack.weights)
    for row in range(rows):
        stack.masks[row] |= 1 << (WORD - 1)


@kernel
def _deeper_level(level: Level, frames: Structs, projection: Projection) -> Level:
    rows, found = frames[0]["rows"], frames[0]["found"]
    ids, counts = np.empty(found, np.int32), np.empty(found, np.int64)
    live = 0
    for other in projection.frequent[:found]:
        if projection.codes[other]:
            ids[live], counts[live] = level.ids[other], projection.counts[other]
            live += 1
    deeper = to_level(projection, rows, ids[:live], counts[:live])
    clear(projection, rows, len(level.ids), found)
    return deeper
