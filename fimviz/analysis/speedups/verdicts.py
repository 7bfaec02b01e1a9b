"""The pass that counts candidates on all rows, and the passes that repair what they missed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from fimviz.analysis.speedups.families import listing_order, without
from fimviz.analysis.speedups.parts import Parts
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import Names, counted
from fimviz.model.types import Ints, Itemset
from fimviz.results.itemsets import Itemsets
from fimviz.trace import Cost, Event, Grain, Steps

# Nobody follows more sets than this one by one, so a larger pass is told only as a whole.
MOST_TOLD = 1024


@dataclass(frozen=True)
class Verdict(Event):
    """A candidate that a part or the sample put forward, with its count in each part."""

    line: ClassVar[str] = "count"
    itemset: Itemset
    counts: tuple[int, ...]
    min_count: int

    @property
    def count(self) -> int:
        return sum(self.counts)

    @property
    def frequent(self) -> bool:
        return self.count >= self.min_count

    def tally(self, names: Names) -> str:
        terms = f"{' + '.join(f'{count:,}' for count in self.counts)} = " if len(self.counts) > 1 else ""
        against = "at least" if self.frequent else "under"
        return f"On all rows {names.itemset(self.itemset)} counts {terms}{self.count:,}, {against} {self.min_count:,}"

    def narrate(self, names: Names) -> str:
        return f"{self.tally(names)}: {'it is frequent' if self.frequent else 'a false alarm'}."


@dataclass(frozen=True)
class BorderVerdict(Verdict):
    """A set of the negative border. A frequent one was missed."""

    line: ClassVar[str] = "miss"

    def narrate(self, names: Names) -> str:
        outcome = "a miss, caught by the border" if self.frequent else "no superset of it can be frequent"
        return f"{self.tally(names)}: {outcome}."


@dataclass(frozen=True)
class PassEnded(Event):
    grain: ClassVar[Grain] = Grain.PHASE
    line: ClassVar[str] = "count"
    candidates: int
    frequent: int
    misses: int
    rows: int

    def narrate(self, names: Names) -> str:
        caught = f", {self.misses:,} of them caught on the border" if self.misses else ""
        return f"The pass has counted {counted(self.candidates, 'set')} and found {self.frequent:,} frequent{caught}."

    @property
    def cost(self) -> Cost:
        return Cost(1, self.candidates, 0, self.candidates, self.candidates * self.rows)


@dataclass(frozen=True)
class BorderMoved(Event):
    grain: ClassVar[Grain] = Grain.PHASE
    line: ClassVar[str] = "repair"
    fresh: ItemLists

    def narrate(self, names: Names) -> str:
        if not len(self.fresh):
            return "The border moves past the sets just found, but all of it has been counted: no pass is needed."
        return f"The border moves past the sets just found; another pass must count {counted(len(self.fresh), 'set')}."


@dataclass(frozen=True)
class Settled(Event):
    grain: ClassVar[Grain] = Grain.PHASE
    line: ClassVar[str] = "done"
    frequent: int
    passes: int

    def narrate(self, names: Names) -> str:
        passes = counted(self.passes, "pass", "passes")
        return f"No frequent set can be missing: the answer is exactly {counted(self.frequent, 'set')}, in {passes}."


class Tally:
    """Every set that has been counted on all rows."""

    def __init__(self, parts: Parts, min_count: int, passes: int = 0) -> None:
        self._parts, self._min_count, self._passes = parts, min_count, passes
        self._sets = ItemLists.of([])
        self._counts: Ints = np.zeros(0, np.int64)

    @property
    def frequent(self) -> ItemLists:
        return self._sets.take(self._counts >= self._min_count)

    def count(self, offered: ItemLists, border: ItemLists) -> Steps[int]:
        """One pass over all rows. Returns the number of misses: border sets that proved frequent."""
        sets = ItemLists.joined([offered.take(listing_order(offered)), border.take(listing_order(border))])
        counts = np.zeros(len(sets), np.int64)
        by_part = []
        for part_counts in self._parts.map(lambda part, miner: miner.count(part, sets)):
            counts += part_counts
            by_part.append(part_counts[:MOST_TOLD].tolist())
        if len(sets) <= MOST_TOLD:
            for at, (itemset, *terms) in enumerate(zip(sets, *by_part, strict=True)):
                yield (Verdict if at < len(offered) else BorderVerdict)(itemset, tuple(terms), self._min_count)
        self._sets, self._counts = ItemLists.joined([self._sets, sets]), np.concatenate([self._counts, counts])
        self._passes += 1
        frequent = counts >= self._min_count
        misses = int(frequent[len(offered) :].sum())
        yield PassEnded(len(sets), int(frequent.sum()), misses, self._parts.rows)
        return misses

    def repair(self, border_of: Callable[[ItemLists], ItemLists]) -> Steps[None]:
        """Counts the border of the frequent sets, and goes again while a set of it proves frequent."""
        while True:
            fresh = without(border_of(self.frequent), self._sets)
            yield BorderMoved(fresh)
            if not len(fresh) or not (yield from self.count(ItemLists.of([]), fresh)):
                return

    def settle(self, max_len: int | None) -> Steps[Itemsets]:
        order = listing_order(self._sets)
        order = order[self._counts[order] >= self._min_count]
        yield Settled(len(order), self._passes)
        labels, total = self._parts.labels, sum(self._parts.totals)
        return Itemsets(self._sets.take(order), self._counts[order], labels, total, self._min_count, max_len=max_len)
