"""Mines sequential patterns: builds the index, runs the kernel on threads, and puts the patterns in order."""

from itertools import pairwise

import numpy as np

from fimviz.engine.jit import frozen
from fimviz.engine.sequence_forecast import is_hopeless
from fimviz.engine.sequence_kernel import BLOCK_ELEMENTS, MAX_PATTERN_SIZE, Limits, SequenceIndex, grow, overspent
from fimviz.engine.workers import Workers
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
    ids = np.argsort(-db.item_counts, kind="stable")[: np.count_nonzero(db.item_counts >= min_count)]
    table: Ints = np.empty((3, 0), np.int32)
    if len(ids):
        limit, longest = min(limit, _LARGEST_LIMIT), MAX_PATTERN_SIZE + 1
        most_items = _ITEMS_PER_PATTERN * max(limit, DEFAULT_LIMIT)
        limits = Limits(int(min_count), int(min(max_len or longest, longest)), int(limit), int(most_items))
        table = _search(_index(db, ids), limits, workers)
    sizes, codes, counts = table
    steps = 2 * ids[codes >> 1] + codes % 2
    order, parents = _in_order(sizes, steps)
    items, opens = np.divmod(steps[order], 2)
    counts = counts[order].astype(np.int64)
    return SequentialPatterns(parents, items, opens == 1, sizes[order], counts, db.labels, len(db), min_count)


def _search(index: SequenceIndex, limits: Limits, workers: Workers) -> Ints:
    mend = "raise the minimum support, shorten them with --max-len, or raise --limit"
    if is_hopeless(index, limits):
        raise TooLargeError(f"By a forecast there are far more than {limits.patterns:,} sequential patterns; {mend}.")
    tasks = range(min(len(index.ids), _MOST_TASKS))
    spent = np.zeros((len(tasks), 2), np.int64)
    table = np.hstack(workers.map(lambda task: grow(index, task, limits, spent, workers.stop), tasks))
    if overspent(spent, limits):
        raise TooLargeError(
            f"There are more than {limits.patterns:,} sequential patterns, or too many long ones; {mend}."
        )
    if workers.stop[0]:
        raise TooLargeError(f"A frequent pattern has over {MAX_PATTERN_SIZE} items; set --max-len to that or less.")
    return table


def _index(db: Sequences, ids: Ints) -> SequenceIndex:
    """`ids` are the items to index, the commonest first."""
    numbers = np.full(len(db.labels), -1)
    numbers[ids] = np.arange(len(ids))
    elements, lengths = db.lists.elements, np.diff(db.lists.offsets)
    places = (np.arange(len(elements)) - np.repeat(db.lists.offsets[:-1], lengths)) % BLOCK_ELEMENTS
    owners = np.repeat(np.arange(len(db)), lengths)[places == 0]

    items = numbers[elements.items]
    holders = elements.owners[items >= 0]
    keys = ((np.cumsum(places == 0) - 1)[holders] << 32) | items[items >= 0]
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    words = np.bitwise_or.reduceat(1 << places[holders[order]], starts)
    blocks, items = np.divmod(keys[order[starts]], 1 << 32)

    firsts = np.unique((items << 32) | owners[blocks], return_index=True)[1]
    counts = db.item_counts[ids]
    return SequenceIndex(
        owners=frozen(owners, np.int32),
        offsets=frozen(offsets_of(np.bincount(blocks, minlength=len(owners))), np.int64),
        items=frozen(items, np.int32),
        words=frozen(words, np.int64),
        ids=frozen(ids, np.int64),
        counts=frozen(counts, np.int64),
        first_offsets=frozen(offsets_of(counts), np.int64),
        first_blocks=frozen(blocks[firsts], np.int64),
    )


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
