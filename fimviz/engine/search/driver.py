"""Splits a search into tasks by the rarest item of a set, and runs them on threads."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from fimviz.engine.search.roots import commonest_first, listed_root, masked_root, search_masked
from fimviz.engine.search.trail import TALLY, Goal, Structs, Trail
from fimviz.engine.search.vectors import WORD
from fimviz.engine.search.wide import search_wide
from fimviz.engine.workers import Workers, spans
from fimviz.model.transactions import Transactions
from fimviz.model.types import KINDS, Ints, Kind

_NO_MAX_LEN = 2**31 - 1
_WIDE_TASKS = 32


@dataclass(frozen=True)
class Finds:
    """The finished trail of one task."""

    records: Structs
    items: Ints
    sets: float
    entries: float


@dataclass(frozen=True)
class Search:
    """The finds of all tasks, in an order that depends only on the items' counts.

    They are exact for frequent and closed sets. For maximal sets and generators they also hold sets that only another
    task can disprove.
    """

    parts: list[Finds]
    max_len: int
    longest: int


_Task = Callable[[Goal, Structs], Trail]


def search(
    db: Transactions,
    min_count: int,
    kind: Kind,
    max_len: int | None,
    workers: Workers,
    most_records: int,
    most_sets: float = math.inf,
) -> Search | None:
    """None if there are more records or sets than allowed."""
    cut = int(min(max_len or _NO_MAX_LEN, _NO_MAX_LEN))
    ids = commonest_first(db, np.flatnonzero(db.item_counts >= min_count))
    if not len(ids):
        return Search([], cut, 0)
    # Maximal sets of the commonest items are always searched on masks, where the ones already found prune the rest.
    masked = min(len(ids), WORD) if len(ids) <= WORD or kind == "maximal" else 0
    narrow = _narrow_tasks(db, ids[:masked], kind, workers) if masked else []
    wide, longest = _wide_tasks(db, ids, masked) if masked < len(ids) else ([], WORD)
    tasks = narrow + wide
    goal = Goal(KINDS.index(kind), min_count, cut, float(most_sets), min(most_records, 2**62), workers.stop)
    tallies = np.zeros(len(tasks), TALLY)

    def overflowed() -> bool:
        return bool(tallies["records"].sum() > most_records or tallies["sets"].sum() > most_sets)

    def run(at: int) -> Finds:
        trail = tasks[at](goal, tallies[at : at + 1])
        records, items, sets, entries = tallies[["records", "items", "sets", "entries"]][at].item()
        workers.stop[0] |= overflowed()
        return Finds(trail.records[:records], trail.items[:items], sets, entries)

    parts = workers.map(run, range(len(tasks)), enough=overflowed)
    return None if overflowed() else Search(parts, cut, longest)


def _narrow_tasks(db: Transactions, ids: Ints, kind: Kind, workers: Workers) -> list[_Task]:
    root = masked_root(db, ids, workers)
    # That pruning is worth more than a second thread.
    runs = spans(len(ids), len(ids) if kind == "maximal" else 1)
    return [partial(search_masked, root, *run) for run in reversed(runs)]


def _wide_tasks(db: Transactions, ids: Ints, first: int) -> tuple[list[_Task], int]:
    """Each task is a run of items from `first` on, and the runs occur about equally often. Also the longest set."""
    root = listed_root(db, ids)
    longest = max(WORD, int(np.diff(root.starts).max()))
    shares = np.linspace(root.firsts[first], root.firsts[-1], _WIDE_TASKS + 1)
    cuts = np.unique(np.searchsorted(root.firsts, shares)).tolist()
    return [partial(search_wide, root, longest, *run) for run in reversed(list(pairwise(cuts)))], longest
