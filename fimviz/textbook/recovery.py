"""Every frequent set and its count, from the closed sets alone."""

from collections.abc import Mapping
from dataclasses import dataclass

from fimviz.model.names import Names, counted
from fimviz.model.types import Itemset
from fimviz.textbook.sifting import by_size, supersets_within
from fimviz.textbook.tally import Counts
from fimviz.textbook.wording import some
from fimviz.trace import Cost, Event, Grain, Line, Steps

PSEUDOCODE = (
    Line("given", 0, "start from the closed sets and their counts"),
    Line("down", 0, "from the longest down, list the subsets of F(k+1):"),
    Line("known", 1, "a closed one has its own count"),
    Line("inherit", 1, "any other takes its supersets' largest count"),
    Line("recovered", 0, "return every F(k)"),
)


@dataclass(frozen=True)
class ClosedGiven(Event):
    grain = Grain.PHASE
    line = "given"
    closed: Mapping[Itemset, int]

    def narrate(self, names: Names) -> str:
        return f"From here the data is not read: all that is known is {counted(len(self.closed), 'closed set')}."


@dataclass(frozen=True)
class LevelListed(Event):
    grain = Grain.PHASE
    line = "down"
    size: int
    itemsets: tuple[Itemset, ...]

    def narrate(self, names: Names) -> str:
        return (
            f"F({self.size}) holds the closed sets of {counted(self.size, 'item')} and the subsets of "
            f"F({self.size + 1}): {counted(len(self.itemsets), 'set')} in all."
        )

    @property
    def cost(self) -> Cost:
        return Cost(generated=len(self.itemsets))


@dataclass(frozen=True)
class CountKnown(Event):
    line = "known"
    itemset: Itemset
    count: int

    def narrate(self, names: Names) -> str:
        return f"{names.itemset(self.itemset)} is closed, so its count of {self.count:,} is given."


@dataclass(frozen=True)
class CountInherited(Event):
    line = "inherit"
    itemset: Itemset
    count: int
    supersets: Mapping[Itemset, int]

    def narrate(self, names: Names) -> str:
        offers = [f"{names.itemset(superset)}:{count:,}" for superset, count in self.supersets.items()]
        source = "the largest count among" if len(offers) > 1 else "the count of its one frequent superset"
        return (
            f"{names.itemset(self.itemset)} is not closed, so it takes {self.count:,}, "
            f"{source} {some(offers, len(offers))}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(comparisons=len(self.supersets))


@dataclass(frozen=True)
class Recovered(Event):
    grain = Grain.PHASE
    line = "recovered"
    closed: int
    frequent: int

    def narrate(self, names: Names) -> str:
        return (
            f"{counted(self.closed, 'closed set')} gave {counted(self.frequent, 'frequent set')} with counts; "
            "the maximal sets alone would give the same sets, but not the counts."
        )


def recover(closed: Counts) -> Steps[Counts]:
    yield ClosedGiven(closed)
    given = by_size(closed)
    frequent: Counts = {}
    level: Counts = {}
    for size in range(max(given, default=0), 0, -1):
        above = supersets_within(level)
        itemsets = tuple(sorted({*above, *given.get(size, ())}))
        yield LevelListed(size, itemsets)
        level = {}
        for itemset in itemsets:
            if itemset in closed:
                level[itemset] = closed[itemset]
                yield CountKnown(itemset, closed[itemset])
            else:
                supersets = {superset: frequent[superset] for superset in above[itemset]}
                level[itemset] = max(supersets.values())
                yield CountInherited(itemset, level[itemset], supersets)
        frequent |= level
    yield Recovered(len(closed), len(frequent))
    return frequent
