"""The number of itemsets at each threshold, known without building them."""

import math
from dataclasses import dataclass

import numpy as np

from fimviz.engine.family import Family
from fimviz.engine.jit import lean_kernel
from fimviz.engine.search.driver import Search, search
from fimviz.engine.search.expand import expand
from fimviz.engine.search.trail import Structs, block_size
from fimviz.engine.workers import Workers
from fimviz.model.errors import TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Floats, Ints, Kind, Progress
from fimviz.results.itemsets import Itemsets

_GROWTH = 8
_ROUGH_OVERFLOWS = 2


@dataclass(frozen=True)
class SizeProfile:
    """`sizes[i]` sets at the thresholds above `counts[i - 1]`, up to `counts[i]`. Sizes are exact up to 2^53."""

    min_count: int
    counts: Ints
    sizes: Floats

    @classmethod
    def of_changes(cls, min_count: int, counts: Ints, changes: Floats) -> SizeProfile:
        """`changes[i]` sets come in (or go, if negative) as the threshold falls to `counts[i]`."""
        if counts.max(initial=0) <= 4 * len(counts):
            distinct, sums = np.flatnonzero(np.bincount(counts)), np.bincount(counts, changes)
            sums = sums[distinct]
        else:
            distinct, places = np.unique(counts, return_inverse=True)
            sums = np.bincount(places, changes)
        return cls(min_count, distinct, np.cumsum(sums[::-1], dtype=np.float64)[::-1])

    def at(self, min_count: int) -> int:
        place = np.searchsorted(self.counts, min_count)
        return int(min(self.sizes[place], np.finfo(np.float64).max)) if place < len(self.sizes) else 0

    def lowest_within(self, budget: float) -> int:
        """The lowest threshold at and above which there are at most `budget` sets."""
        over = self.counts[self.sizes > budget]
        return int(over[-1]) + 1 if len(over) else self.min_count


def size_profile(
    db: Transactions,
    min_count: int,
    kind: Kind = "frequent",
    max_len: int | None = None,
    *,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> SizeProfile:
    """`limit` bounds the steps of the search. One step often stands for a great many frequent sets."""
    workers = Workers(threads, progress)
    counted_as_found = kind in ("frequent", "closed")
    longer = max_len and max_len + (kind == "maximal")
    searched = "frequent" if kind == "maximal" else kind
    found = search(db, min_count, searched, longer, workers, limit, math.inf if counted_as_found else limit)
    if not found:
        raise TooLargeError(
            f"At count {min_count:,} there are over {limit:,} itemsets, too many to count; "
            "raise the minimum count or the --limit."
        )
    if counted_as_found:
        return _profile(found, min_count)
    sets = Itemsets(*expand(found, len(db.labels), workers), db.labels, db.total, min_count, max_len=longer)
    return family_profile(Family(sets, workers), kind, max_len)


def family_profile(family: Family, kind: Kind, max_len: int | None = None) -> SizeProfile:
    floor = family.frequent.min_count
    chosen = family.mask(floor, "closed" if kind == "maximal" else kind, max_len)
    counts = family.frequent.counts[chosen]
    changes = np.ones(len(counts))
    if kind == "maximal":
        # A set stops being maximal when its best superset comes in.
        covered = family.best_superset_counts[chosen]
        covered = covered[covered > 0]
        counts, changes = np.r_[counts, covered], np.r_[changes, -np.ones(len(covered))]
    return SizeProfile.of_changes(floor, counts, changes)


def fitting_count(
    db: Transactions,
    budget: int,
    kind: Kind = "frequent",
    max_len: int | None = None,
    *,
    above: int = 0,
    roughly: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> int:
    """The lowest threshold over `above` with at most `budget` sets, or `roughly` one that is near it.

    It comes down from the top, so all the searches together cost little more than the last one. Maximal sets are
    bounded by the closed ones.
    """
    workers = Workers(threads, progress)
    if kind == "maximal":
        kind, max_len = "closed", None
    ranked = np.sort(db.item_counts)[::-1]
    fits = int(ranked[0]) + 1 if len(ranked) else 1
    trial = int(ranked[min(len(ranked) - 1, budget.bit_length() // 2)]) if len(ranked) else 1
    overflows = 0
    while fits > above + 1 and not (roughly and overflows > _ROUGH_OVERFLOWS):
        trial = min(max(trial, above + 1), fits - 1)
        found = search(db, trial, kind, max_len, workers, budget if roughly else 4 * budget + 4096)
        if not found:
            above, overflows, trial = trial, overflows + 1, (trial + fits) // 2
            continue
        profile = _profile(found, trial)
        size = profile.at(trial)
        if size > budget or (roughly and size * _GROWTH > budget):
            return profile.lowest_within(budget)
        fits, trial = trial, _next_trial(profile, min(_GROWTH, 1.5 * (budget + 1) / max(size, 1)))
        if overflows:
            trial = max(trial, (above + fits) // 2)
    return max(fits, above + 1)


def _next_trial(profile: SizeProfile, growth: float) -> int:
    """The threshold that should give `growth` times as many sets, going by how they last doubled."""
    floor = profile.min_count
    doubling = profile.lowest_within(profile.at(floor) / 2) / floor
    return int(floor / min(max(doubling ** math.log2(growth), 1.02), 3))


def _profile(found: Search, min_count: int) -> SizeProfile:
    counts = np.concatenate([np.empty(0, np.int64), *(part.records["count"] for part in found.parts)])
    sizes, used = np.empty(len(counts)), 0
    for part in found.parts:
        _block_sizes(part.records, found.max_len, sizes[used:])
        used += len(part.records)
    return SizeProfile.of_changes(min_count, counts, sizes)


@lean_kernel
def _block_sizes(records: Structs, max_len: int, sizes: Floats) -> None:
    for at in range(len(records)):
        sizes[at] = block_size(records[at]["required"], records[at]["length"] - records[at]["required"], max_len)[0]
