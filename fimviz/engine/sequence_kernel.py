"""Depth-first growth of sequential patterns over projections (PrefixSpan, Pei and others 2001), on bitmaps (SPAM).

Items are numbered from the commonest. A sequence is cut into blocks of 64 elements, and a block has a word for each of
its items, with a bit for each element that holds it. A step adds an item to a pattern, and is coded `2 * item + 1` if
the item opens a new element, and `2 * item` if it joins the last one.

A pattern's projection has a row for each block from its first match in a sequence onwards: the block, the elements at
which a match can end, and the elements after the first match.
"""

from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import unsigned
from fimviz.engine.jit import inlined, kernel
from fimviz.model.types import Bools, Ints

MAX_PATTERN_SIZE = 500
BLOCK_ELEMENTS = 64
_ALL_ELEMENTS = -1


class SequenceIndex(NamedTuple):
    # Block b is part of sequence `owners[b]`, and has the entries from `offsets[b]` up to `offsets[b + 1]`, by item.
    owners: Ints
    offsets: Ints
    items: Ints
    words: Ints
    # For each item: its id in the data, its count, and its first block in each sequence that holds it.
    ids: Ints
    counts: Ints
    first_offsets: Ints
    first_blocks: Ints


class Limits(NamedTuple):
    min_count: int
    max_len: int
    patterns: int
    items: int


class Step(NamedTuple):
    """A frequent pattern of `size` items, by its last step. Only the first `width` items can extend it."""

    size: int
    code: int
    total: int
    width: int


@kernel
def first_step(index: SequenceIndex, item: int) -> Step:
    return Step(1, 2 * item + 1, int(index.counts[item]), len(index.ids))


@kernel
def new_tally(index: SequenceIndex) -> Ints:
    """For each step's code: how many sequences allow it, and the last that did."""
    return np.zeros((2 * len(index.ids), 2), np.int64)


@kernel
def project(index: SequenceIndex, before: Ints, step: Step) -> Ints:
    """The projection after a step, from the one before it."""
    item, size, matched = step.code >> 1, 0, -1
    rows = _rows_from_first_blocks(index, item) if step.size == 1 else before
    projection = np.empty_like(rows)
    for row in range(len(rows)):
        block = unsigned(rows[row, 0])
        ends = _word(index, block, item) & rows[row, 1 + (step.code & 1)]
        if ends or index.owners[block] == matched:
            after = _ALL_ELEMENTS if index.owners[block] == matched else ends ^ -ends
            projection[size, 0], projection[size, 1], projection[size, 2] = block, ends, after
            size, matched = size + 1, index.owners[block]
    return projection[:size]


@kernel
def next_steps(index: SequenceIndex, projection: Ints, step: Step, min_count: int, tally: Ints) -> list[Step]:
    """The steps that at least `min_count` sequences of the projection allow."""
    owners, offsets, items, words = index.owners, index.offsets, index.items, index.words
    width, unread, owner = step.width, step.total, -1
    for row in range(len(projection)):
        block, ends, after = unsigned(projection[row, 0]), projection[row, 1], projection[row, 2]
        if owners[block] != owner:
            # Rare items that can no longer reach the threshold are given up, which shortens every later block.
            while width and max(tally[2 * width - 2, 0], tally[2 * width - 1, 0]) + unread < min_count:
                width -= 1
            if not width:
                break
            owner, unread = owners[block], unread - 1
        for entry in range(unsigned(offsets[block]), unsigned(offsets[block + unsigned(1)])):
            if items[entry] >= width:
                break
            _vote(tally, unsigned(2 * items[entry]), words[entry] & ends, unread + 1)
            _vote(tally, unsigned(2 * items[entry] + 1), words[entry] & after, unread + 1)

    # Within an element, items are added in the order of their ids.
    last_id = index.ids[step.code >> 1]
    codes = [c for c in range(2 * width) if tally[c, 0] >= min_count and (c & 1 or index.ids[c >> 1] > last_id)]
    steps = [Step(step.size + 1, code, int(tally[code, 0]), codes[-1] // 2 + 1) for code in codes]
    tally[: 2 * step.width] = 0
    return steps


@kernel
def grow(index: SequenceIndex, task: int, limits: Limits, spent: Ints, stop: Bools) -> Ints:
    """The sizes, last steps and counts of the patterns that begin with a task's items, in depth-first order.

    `spent` has a row for each task, with its patterns and their items so far. The search stops when they pass a limit.
    """
    pending = [first_step(index, item) for item in range(task, len(index.ids), len(spent))]
    found, tally = pending[:0], new_tally(index)
    path: list[Ints] = [np.empty((0, 3), np.int64)]
    while pending and not stop[0]:
        step = pending.pop()
        found.append(step)
        spent[task, 0] += 1
        spent[task, 1] += step.size
        if step.size > MAX_PATTERN_SIZE or (len(found) % 1024 == 0 and overspent(spent, limits)):
            stop[0] = True
        elif step.size != limits.max_len:
            while len(path) > step.size:
                path.pop()
            path.append(project(index, path[-1], step))
            pending.extend(next_steps(index, path[-1], step, limits.min_count, tally))
    table = np.empty((3, len(found)), np.int32)
    for at, step in enumerate(found):
        table[0, at], table[1, at], table[2, at] = step.size, step.code, step.total
    return table


@kernel
def overspent(spent: Ints, limits: Limits) -> bool:
    return bool(spent[:, 0].sum() > limits.patterns or spent[:, 1].sum() > limits.items)


@kernel
def _rows_from_first_blocks(index: SequenceIndex, item: int) -> Ints:
    """The empty pattern's projection, cut down to where this item can match."""
    blocks = []
    for first in index.first_blocks[index.first_offsets[item] : index.first_offsets[item + 1]]:
        block = first
        while block < len(index.owners) and index.owners[block] == index.owners[first]:
            blocks.append(block)
            block += 1
    rows = np.full((len(blocks), 3), _ALL_ELEMENTS, np.int64)
    for row, block in enumerate(blocks):
        rows[row, 0] = block
    return rows


@inlined
def _word(index: SequenceIndex, block: int, item: int) -> int:
    for entry in range(unsigned(index.offsets[block]), unsigned(index.offsets[block + unsigned(1)])):
        if index.items[entry] >= item:
            return int(index.words[entry]) if index.items[entry] == item else 0
    return 0


@inlined
def _vote(tally: Ints, code: int, elements: int, voter: int) -> None:
    """A sequence votes once, however many of its blocks allow the step."""
    counts = (elements != 0) & (tally[code, 1] != voter)
    tally[code, 0] += counts
    tally[code, 1] += counts * (voter - tally[code, 1])
