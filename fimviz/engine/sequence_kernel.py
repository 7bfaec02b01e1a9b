"""Depth-first growth of sequential patterns over projections (PrefixSpan: Pei and others 2001).

A position is an index into the flat items of all sequences. The projection of a pattern lists every position at which
a match of it can end, sequence by sequence, and within a sequence from the latest to the earliest. A step adds an item
and is coded `2 * item + 1` if the item opens a new element, and `2 * item` if it joins the last one.
"""

from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import unsigned
from fimviz.engine.jit import kernel
from fimviz.model.types import Bools, Ints

MAX_PATTERN_SIZE = 500


class SequenceIndex(NamedTuple):
    # For each position: its item, its sequence, where its element ends, and the item's position before in the sequence.
    items: Ints
    owners: Ints
    element_ends: Ints
    earlier: Ints
    # For each sequence: its distinct items with their last positions, latest first. What follows a match is a prefix
    # of that list, so a step is counted without reading repeats.
    last_offsets: Ints
    last_items: Ints
    last_positions: Ints


class Roots(NamedTuple):
    """Each item's count, and its projection: `positions[offsets[item]:offsets[item + 1]]`.

    Task t grows the patterns that begin with the items from `tasks[t]` up to `tasks[t + 1]`.
    """

    counts: Ints
    offsets: Ints
    positions: Ints
    tasks: Ints


class Limits(NamedTuple):
    min_count: int
    max_len: int
    patterns: int
    items: int


class Tally(NamedTuple):
    """For each step: how many sequences allow it, and the last that did. `met` lists the steps with a count."""

    counts: Ints
    last_owner: Ints
    met: Ints


@kernel
def new_tally(item_count: int) -> Tally:
    steps = 2 * item_count
    return Tally(np.zeros(steps, np.int32), np.full(steps, -1, np.int32), np.empty(steps + 1, np.int32))


@kernel
def frequent_steps(index: SequenceIndex, ends: Ints, min_count: int, tally: Tally) -> list[tuple[int, int]]:
    """The steps that at least `min_count` sequences of the projection `ends` allow, with their counts."""
    items, owners, element_ends, _, last_offsets, last_items, last_positions = index
    counts, last_owner, met = tally
    met_count = 0
    for at in range(len(ends)):
        owner, element_end = owners[ends[at]], element_ends[ends[at]]
        for position in range(unsigned(ends[at] + 1), unsigned(element_end)):
            step = unsigned(2 * items[position])
            met[unsigned(met_count)] = step
            met_count += counts[step] == 0
            counts[step] += last_owner[step] != owner
            last_owner[step] = owner
        if at + 1 < len(ends) and owners[ends[at + 1]] == owner:
            continue
        for entry in range(unsigned(last_offsets[owner]), unsigned(last_offsets[owner + 1])):
            if last_positions[entry] < element_end:
                break
            step = unsigned(2 * last_items[entry] + 1)
            met[unsigned(met_count)] = step
            met_count += counts[step] == 0
            counts[step] += 1
    found = [(int(step), int(counts[step])) for step in met[:met_count] if counts[step] >= min_count]
    for step in met[:met_count]:
        counts[step], last_owner[step] = 0, -1
    return found


@kernel
def project(index: SequenceIndex, ends: Ints, step: int, scratch: Ints) -> Ints:
    """The projection after one more step."""
    items, owners, element_ends, earlier, last_offsets, last_items, last_positions = index
    item, size = step >> 1, 0
    for at in range(len(ends)):
        owner, element_end = owners[ends[at]], element_ends[ends[at]]
        if step & 1 == 0:
            for position in range(ends[at] + 1, element_end):
                if items[position] == item:
                    scratch[size] = position
                    size += 1
                    break
        elif at + 1 == len(ends) or owners[ends[at + 1]] != owner:
            for entry in range(last_offsets[owner], last_offsets[owner + 1]):
                position = last_positions[entry]
                if last_items[entry] == item or position < element_end:
                    while position >= element_end:
                        scratch[size] = position
                        size += 1
                        position = earlier[position]
                    break
    return scratch[:size].copy()


@kernel
def grow(index: SequenceIndex, roots: Roots, task: int, limits: Limits, spent: Ints, stop: Bools) -> Ints:
    """The patterns that begin with this task's root items, in depth-first order: their sizes, last steps and counts.

    `spent` has a row for each task, with its patterns and their items so far. The search stops when they pass a limit.
    """
    tally, scratch = new_tally(len(roots.counts)), np.empty(len(index.items), np.int32)
    first, end = roots.tasks[task], roots.tasks[task + 1]
    pending = [(1, 2 * item + 1, int(roots.counts[item])) for item in range(first, end)]
    found, path = pending[:0], [scratch[:0]]
    while pending and not stop[0]:
        size, step, count = pending.pop()
        found.append((size, step, count))
        spent[task, 0] += 1
        spent[task, 1] += size
        if size > MAX_PATTERN_SIZE or (len(found) % 1024 == 0 and overspent(spent, limits)):
            stop[0] = True
        elif size != limits.max_len:
            while len(path) > size:
                path.pop()
            ends = occurrences(roots, step >> 1) if size == 1 else project(index, path[-1], step, scratch)
            path.append(ends)
            for step, count in frequent_steps(index, ends, limits.min_count, tally):
                pending.append((size + 1, step, count))
    table = np.empty((3, len(found)), np.int32)
    for at, (size, step, count) in enumerate(found):
        table[0, at], table[1, at], table[2, at] = size, step, count
    return table


@kernel
def overspent(spent: Ints, limits: Limits) -> bool:
    return bool(spent[:, 0].sum() > limits.patterns or spent[:, 1].sum() > limits.items)


@kernel
def occurrences(roots: Roots, item: int) -> Ints:
    return roots.positions[roots.offsets[item] : roots.offsets[item + 1]].copy()
