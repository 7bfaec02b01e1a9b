"""Splits a search into tasks by the rarest item of a set, and runs them on threads."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from fimviz.engine.search.roots import commonest_first, listed_root, masked_root, search_masked
from fimviz.engine.search.trail import Goal, Structs, Trail
from fimviz.engine.search.vectors import WORD
from fimviz.engine.search.wide import search_wide
from fimviz.engine.workers import Workers, spans
from fimviz.model.transactions import Transactions
from fimviz.model.types import KINDS, Ints, Kind

NO_MAX_LEN = 2**31 - 1


class SearchOverflowError(Exception):
    """The search found more than it was allowed to."""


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

    @property
    def sets(self) -> float:
        return sum(part.sets for part in self.parts)


def search(
    db: Transactions,
    min_count: int,
    kind: Kind,
    max_len: int | None,
    workers: Workers,
    most_records: int,
    most_sets: float = math.inf,
) -> Search:
    cut = min(max_len or NO_MAX_LEN, NO_MAX_LEN)
    min_count = min(min_count, db.total + 1)
    ids = commonest_first(db, np.flatnonzero(db.item_counts >= min_count))
    if not len(ids):
        return Search([], cut, 0)

    explore: Callable[[int, int, Goal], Trail]
    if len(ids) <= WORD:
        masked, longest = masked_root(db, ids, workers), WORD
        tasks = spans(len(ids), len(ids) if kind == "maximal" else 1)
        explore = lambda first, end, goal: search_masked(masked, first, end, goal)  # noqa: E731
    else:
        listed = listed_root(db, ids)
        longest = int(np.diff(listed.starts).max())
        tasks = _even_spans(listed.firsts)
        explore = lambda first, end, goal: search_wide(listed, first, end, longest, goal)  # noqa: E731

    finished: list[Finds] = []

    def room_left() -> tuple[float, int]:
        sets = most_sets - sum(part.sets for part in finished) if most_sets < math.inf else most_sets
        records = most_records - sum(len(part.records) for part in finished)
        if sets < 0 or records < 0:
            raise SearchOverflowError
        return float(sets), records

    def run(task: tuple[int, int]) -> Finds:
        trail = explore(*task, Goal(KINDS.index(kind), min_count, cut, *room_left(), workers.stop))
        records, items, _, sets, entries = trail.tally[0].item()
        finds = Finds(trail.records[:records], trail.items[:items], sets, entries)
        finished.append(finds)
        room_left()
        return finds

    return Search(workers.map(run, tasks[::-1]), cut, longest)


def _even_spans(firsts: Ints, pieces: int = 32) -> list[tuple[int, int]]:
    """Runs of items that occur about equally often."""
    cuts = np.unique(np.searchsorted(firsts, np.arange(pieces + 1) * int(firsts[-1]) // pieces)).tolist()
    return list(pairwise(cuts))
