"""Level-wise search under an anti-monotone test, which stops a set before it is counted or extended."""

from collections.abc import Callable, Iterator

import numpy as np

from fimviz.engine.counting import count_sets
from fimviz.engine.itemsets import mine
from fimviz.engine.lookup import positions
from fimviz.model.errors import TooLargeError
from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.joins import next_level
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Bools, Ints, Progress
from fimviz.results.itemsets import Itemsets

# Takes sets of one size, a set a row. It must refuse every superset of a set that it refuses.
Admits = Callable[[Ints], Bools]


def mine_admitted(
    db: Transactions,
    min_count: int,
    admits: Admits,
    *,
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
    progress: Progress | None = None,
) -> Itemsets:
    """The frequent sets that pass the test. Every subset of one is there too, so rules can be derived from them."""
    items = np.flatnonzero(db.item_counts >= min_count).astype(np.int32)
    items = items[admits(items[:, None])]
    levels = [(items[:, None], db.item_counts[items])]
    room = limit - len(items)
    while len(levels[-1][0]) and len(levels) != max_len and room >= 0:
        known = levels[-1][0]
        if len(levels) == 1:
            batches = iter([_pairs(db, items, min_count, admits, limit)])
        else:
            batches = _extensions(db, known, min_count, admits)
        found = []
        for sets, counts in batches:
            found.append((sets, counts))
            room -= len(sets)
            if room < 0:
                break
            if progress:
                # The number of levels is not known ahead: each takes the bar a step nearer to its end.
                progress(1 - 2 / (len(levels) + 2))
        levels.append((np.concatenate([sets for sets, _ in found]), np.concatenate([counts for _, counts in found])))
    if room < 0:
        raise TooLargeError(
            f"There are more than {limit:,} sets; raise the minimum support, shorten them with --max-len, "
            "or raise --limit."
        )
    lengths = np.concatenate([np.full(len(sets), sets.shape[1]) for sets, _ in levels])
    lists = ItemLists(offsets_of(lengths), np.concatenate([sets.ravel() for sets, _ in levels]))
    all_counts = np.concatenate([counts for _, counts in levels])
    return Itemsets(lists, all_counts, db.labels, db.total, min_count, max_len=max_len)


def _pairs(db: Transactions, items: Ints, min_count: int, admits: Admits, limit: int) -> tuple[Ints, Ints]:
    """Few of all possible pairs occur, so the miner finds them faster than a join could list them."""
    short = mine(db.project(tuple(items.tolist())), min_count, max_len=2, limit=max(limit, DEFAULT_LIMIT))
    short = short.take(short.sets.lengths == 2)
    pairs = items[short.sets.items].reshape(-1, 2)
    order = np.lexsort(pairs.T[::-1])
    order = order[admits(pairs[order])]
    return pairs[order], short.counts[order]


def _extensions(db: Transactions, known: Ints, min_count: int, admits: Admits) -> Iterator[tuple[Ints, Ints]]:
    among = ItemLists.of_rows(known)
    for joined in next_level(known, lambda subsets: positions(among, subsets) >= 0):
        candidates = joined[admits(joined)]
        counts = count_sets(db, ItemLists.of_rows(candidates))
        yield candidates[counts >= min_count], counts[counts >= min_count]
