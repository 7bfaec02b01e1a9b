"""The number of rules at every pair of thresholds, and the pair to open on."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from fimviz.engine.rule_sizes import count_rules
from fimviz.model.types import Ints
from fimviz.results.itemsets import Itemsets

# Counting visits every rule of every set, whatever its confidence.
MOST_VISITS = 30_000_000
COMFORTABLE = 2_000
_WORTH_A_LOOK = 100
_OPENING_PERCENTS = (50, 40, 30, 20, 10, 5, 1, 0)
_STRICT_PERCENTS = (80, 90, 95, 100)


@dataclass(frozen=True, eq=False)
class RuleCounts:
    """`sizes[i, p]` rules reach the count `counts[i]` and p percent. Below the count `floor`, nothing is known."""

    floor: int
    counts: Ints
    sizes: Ints

    @classmethod
    def of(cls, frequent: Itemsets) -> RuleCounts:
        counts, places = np.unique(frequent.counts, return_inverse=True)
        visits = np.bincount(places, 2.0**frequent.sets.lengths - 2)[::-1].cumsum()[::-1]
        too_many = counts[visits > MOST_VISITS]
        floor = int(too_many[-1]) + 1 if len(too_many) else frequent.min_count
        counts = counts[counts >= floor]
        return cls(floor, counts, count_rules(frequent.take(frequent.counts >= floor), counts))

    def at(self, min_count: int, percent: int) -> int | None:
        if min_count < self.floor:
            return None
        place = self.counts.searchsorted(min_count)
        return int(self.sizes[place, percent]) if place < len(self.counts) else 0

    @property
    def ceiling(self) -> int:
        """The highest count at which there is a rule."""
        return int(self.counts[self.sizes[:, 0] > 0].max(initial=self.floor))

    def opening(self, total: int) -> tuple[int, Fraction] | None:
        """Thresholds with some rules but not too many, if there are such. Rules of a few transactions are noise."""
        least = min(max(self.floor, min(10, max(2, total // 20)), total // 2000), self.ceiling)
        offers = [
            (self._lowest_comfortable(least, percent), percent) for percent in _OPENING_PERCENTS + _STRICT_PERCENTS
        ]
        sized = [(self.at(count, percent) or 0, count, percent) for count, percent in offers]
        enough = min(_WORTH_A_LOOK, max(1, max(size for size, _, _ in sized) // 4))
        return next(((count, Fraction(percent, 100)) for size, count, percent in sized if size >= enough), None)

    def _lowest_comfortable(self, least: int, percent: int) -> int:
        crowded = self.counts[self.sizes[:, percent] > COMFORTABLE]
        count = max(least, int(crowded.max(initial=0)) + 1)
        unit = 10 ** max(len(str(count)) - 2, 0)
        rounded = -(-count // unit) * unit
        return rounded if self.at(rounded, percent) else count
