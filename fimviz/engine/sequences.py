"""Mines sequential patterns: builds the index, runs the kernel on threads, and puts the patterns in order."""

from itertools import pairwise

import numpy as np

from fimviz.engine.jit import frozen
from fimviz.engine.sequence_forecast import is_hopeless
from fimviz.engine.sequence_kernel import MAX_PATTERN_SIZE, Limits, Roots, SequenceIndex, grow, overspent
from fimviz.engine.workers import Workers, spans
from fimviz.model.errors import TooLargeError
from fimviz.model.item_lists import offsets_of
from fimviz.model.sequences import Sequences
from fimviz.model.types import DEFAULT_LIMIT, Ints, Progress
from fimviz.results.patterns import SequentialPatterns

# A result of long patterns is refused once it holds this many items for each pattern of the limit.
_ITEMS_PER_PATTERN = 20
_MOST_TASKS = 256
_LARGEST_LIMIT = 2**31 - 1


def mine_patterns(
    db: Sequences,
    min_count: int,
    *,
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> SequentialPatterns:
    workers = Workers(threads, progress)
    frequent = np.flatnonzero(db.item_counts >= min_count)
    table: Ints = np.empty((3, 0), np.int32)
    if len(frequent):
        limit, longest = min(limit, _LARGEST_LIMIT), MAX_PATTERN_SIZE + 1
        most_items = _ITEMS_PER_PATTERN * max(limit, DEFAULT_LIMIT)
        limits = Limits(int(min_count), int(min(max_len or longest, longest)), int(limit), int(most_items))
        table = _search(*_index(db.project(tuple(frequent.tolist())), db.item_counts[frequent]), limits, workers)
    sizes, steps, counts = table
    order, parents = _in_order(sizes, steps)
    steps = steps[order]
    return SequentialPatterns(
        parents,
        frequent[steps >> 1],
        steps % 2 == 1,
        sizes[order],
        counts[order].astype(np.int64),
        db.labels,
        len(db),
        min_count,
    )


def _search(index: SequenceIndex, roots: Roots, limits: Limits, workers: Workers) -> Ints:
    mend = "raise the minimum support, shorten them with --max-len, or raise --limit"
    if is_hopeless(index, roots, limits):
        raise TooLargeError(f"By a forecast there are far more than {limits.patterns:,} sequential patterns; {mend}.")
    tasks = range(len(roots.tasks) - 1)
    spent = np.zeros((len(tasks), 2), np.int64)
    table = np.hstack(workers.map(lambda task: grow(index, roots, task, limits, spent, workers.stop), tasks))
    if overspent(spent, limits):
        raise TooLargeError(
            f"There are more than {limits.patterns:,} sequential patterns, or too many long ones; {mend}."
        )
    if workers.stop[0]:
        raise TooLargeError(f"A frequent pattern has over {MAX_PATTERN_SIZE} items; set --max-len to that or less.")
    return table


def _index(db: Sequences, counts: Ints) -> tuple[SequenceIndex, Roots]:
    elements, owners = db.lists.elements, db.lists.owners
    items = elements.items
    # By item, then by sequence, then latest first: the order of a projection.
    backwards = np.lexsort((-np.arange(len(items)), owners, items))
    repeats = (np.diff(items[backwards]) == 0) & (np.diff(owners[backwards]) == 0)
    earlier = np.full(len(items), -1)
    earlier[backwards[:-1][repeats]] = backwards[1:][repeats]
    lasts = backwards[np.append(True, ~repeats)]
    lasts = lasts[np.lexsort((-lasts, owners[lasts]))]
    element_ends = np.repeat(elements.offsets[1:], elements.lengths)
    last_offsets = offsets_of(np.bincount(owners[lasts], minlength=len(db)))
    index = items, owners, element_ends, earlier, last_offsets, items[lasts], lasts
    tasks = np.array([0, *(end for _, end in spans(len(counts), 1, _MOST_TASKS))])
    roots = counts, offsets_of(np.bincount(items)), backwards, tasks
    return SequenceIndex(*(frozen(a, np.int32) for a in index)), Roots(*(frozen(a, np.int32) for a in roots))


def _in_order(sizes: Ints, steps: Ints) -> tuple[Ints, Ints]:
    """From depth-first order to one by size, parent and step: that order, and each pattern's parent within it."""
    by_size = np.argsort(sizes, kind="stable")
    order, parents, place = np.empty_like(by_size), np.full(len(sizes), -1), np.empty_like(by_size)
    shorter = by_size[:0]
    for start, end in pairwise(offsets_of(np.bincount(sizes)[1:]).tolist()):
        level = by_size[start:end]
        # In depth-first order, the parent is the nearest shorter pattern before.
        above = place[shorter[np.searchsorted(shorter, level) - 1]] if start else parents[start:end]
        ranked = np.argsort((above << 32) | steps[level])
        order[start:end], parents[start:end] = level[ranked], above[ranked]
        place[level[ranked]] = np.arange(start, end)
        shorter = level
    return order, parents
