"""Mine once, then answer every higher threshold and every kind by filtering."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from fimviz.engine.jit import frozen, lean_kernel
from fimviz.engine.lookup import ABSENT, subset_positions
from fimviz.engine.workers import Workers
from fimviz.model.errors import FimvizError
from fimviz.model.types import Bools, Ints, Kind
from fimviz.results.itemsets import Itemsets

# Linking is the slow part, so it is kept for as long as the sets are.
_NEIGHBOUR_COUNTS: WeakKeyDictionary[Itemsets, tuple[Ints, Ints]] = WeakKeyDictionary()


class Family:
    """All the frequent sets at one threshold, with each one's nearest neighbours' counts, which decide its kind."""

    def __init__(self, frequent: Itemsets, workers: Workers | None = None) -> None:
        self.frequent = frequent
        self._workers = workers

    def at(self, min_count: int, kind: Kind = "frequent", max_len: int | None = None) -> Itemsets:
        max_len = min(filter(None, (max_len, self.frequent.max_len)), default=None)
        chosen = self.frequent.take(self.mask(min_count, kind, max_len))
        return replace(chosen, min_count=min_count, kind=kind, max_len=max_len)

    def mask(self, min_count: int, kind: Kind = "frequent", max_len: int | None = None) -> Bools:
        """Which of the frequent sets belong to that result."""
        self._require_known(min_count, kind, max_len)
        counts = self.frequent.counts
        chosen: Bools = counts >= min_count
        if kind == "closed":
            chosen &= self.best_superset_counts < counts
        elif kind == "maximal":
            chosen &= self.best_superset_counts < min_count
        elif kind == "generators":
            chosen &= self._neighbour_counts[1] > counts
        if max_len:
            chosen &= self.frequent.sets.lengths <= max_len
        return chosen

    @property
    def best_superset_counts(self) -> Ints:
        """The highest count among each set's frequent supersets, or 0."""
        return self._neighbour_counts[0]

    @property
    def _neighbour_counts(self) -> tuple[Ints, Ints]:
        if self.frequent not in _NEIGHBOUR_COUNTS:
            _NEIGHBOUR_COUNTS[self.frequent] = self._link()
        return _NEIGHBOUR_COUNTS[self.frequent]

    def _link(self) -> tuple[Ints, Ints]:
        sets, counts = self.frequent.sets, frozen(self.frequent.counts, np.int64)
        best_superset, least_subset = np.zeros(len(sets), np.int64), np.full(len(sets), self.frequent.total, np.int64)
        subsets = subset_positions(sets, self._workers)
        _compare_neighbours(frozen(sets.offsets, np.int64), subsets, counts, best_superset, least_subset)
        return best_superset, least_subset

    def _require_known(self, min_count: int, kind: Kind, max_len: int | None) -> None:
        mined = self.frequent
        if min_count < mined.min_count:
            raise FimvizError(f"These sets were mined at count {mined.min_count:,}; mine again to go below that.")
        judged_from_above = kind in ("closed", "maximal") and mined.max_len is not None
        if judged_from_above and min(max_len or len(mined.labels), int(mined.sets.lengths.max(initial=0))) >= (
            mined.max_len or 0
        ):
            raise FimvizError(
                f"These sets were cut at {mined.max_len} items, so the longest cannot be judged {kind}; "
                "ask for shorter sets, or mine again without --max-len."
            )


@lean_kernel
def _compare_neighbours(offsets: Ints, subsets: Ints, counts: Ints, best_superset: Ints, least_subset: Ints) -> None:
    """A set with a subset that is not listed gets a least subset count of 0, so it is no generator."""
    for at in range(len(counts)):
        if offsets[at + 1] - offsets[at] > 1:
            for subset in subsets[offsets[at] : offsets[at + 1]]:
                if subset == ABSENT:
                    least_subset[at] = 0
                else:
                    best_superset[subset] = max(best_superset[subset], counts[at])
                    least_subset[at] = min(least_subset[at], counts[subset])
