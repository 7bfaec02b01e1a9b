"""What happens in the level-wise loop."""

from collections.abc import Mapping
from dataclasses import dataclass

from fimviz.model.names import Names, counted
from fimviz.model.types import Itemset
from fimviz.textbook.rows import Row
from fimviz.textbook.tally import Hits
from fimviz.textbook.wording import MOST_NAMED, agreeing, some_sets
from fimviz.trace import Cost, Event, Grain


@dataclass(frozen=True)
class Listed(Event):
    """Candidates that need no join: the single items, or every set of a size."""

    grain = Grain.PHASE
    line = "list"
    size: int
    candidates: tuple[Itemset, ...]

    def narrate(self, names: Names) -> str:
        what = "item" if self.size == 1 else f"set of {self.size} items"
        return f"Every {what} is a candidate, so C({self.size}) holds {counted(len(self.candidates), 'set')}."

    @property
    def cost(self) -> Cost:
        return Cost(generated=len(self.candidates))


@dataclass(frozen=True)
class JoinStarted(Event):
    grain = Grain.PHASE
    line = "level"
    size: int
    parents: int

    def narrate(self, names: Names) -> str:
        shared = self.size - 2
        which = f"that share their first {'item' if shared == 1 else f'{shared} items'}" if shared else "of them"
        return (
            f"C({self.size}) is built from the {counted(self.parents, 'set')} of F({self.size - 1}), "
            f"by joining any two {which}."
        )


@dataclass(frozen=True)
class Joined(Event):
    line = "join"
    itemset: Itemset
    left: Itemset
    right: Itemset

    def narrate(self, names: Names) -> str:
        shared = f" and both start with {names.itemset(self.left[:-1])}" if len(self.left) > 1 else ""
        return (
            f"{names.itemset(self.left)} and {names.itemset(self.right)} are frequent{shared}, "
            f"so they join to give the candidate {names.itemset(self.itemset)}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(generated=1)


@dataclass(frozen=True)
class Pruned(Event):
    line = "prune"
    itemset: Itemset
    missing: tuple[Itemset, ...]

    def narrate(self, names: Names) -> str:
        subsets, are = agreeing(len(self.missing), "subset", "subsets"), agreeing(len(self.missing), "is", "are")
        return (
            f"{names.itemset(self.itemset)} is pruned without being counted: its {subsets} "
            f"{some_sets(self.missing, names)} {are} not frequent, so it cannot be."
        )

    @property
    def cost(self) -> Cost:
        return Cost(pruned=1)


@dataclass(frozen=True)
class PassStarted(Event):
    grain = Grain.PHASE
    line = "pass"
    size: int
    candidates: int
    rows: int

    def narrate(self, names: Names) -> str:
        return (
            f"Pass {self.size} reads {counted(self.rows, 'row')} "
            f"to count the {counted(self.candidates, 'candidate')} of C({self.size})."
        )

    @property
    def cost(self) -> Cost:
        return Cost(passes=1, counted=self.candidates)


@dataclass(frozen=True)
class RowCounted(Event):
    grain = Grain.DETAIL
    line = "row"
    row: Row
    hits: Hits
    comparisons: int

    def narrate(self, names: Names) -> str:
        return (
            f"{self.row.title} is compared with {counted(self.comparisons, 'candidate')} and holds {self.held(names)}."
        )

    def held(self, names: Names) -> str:
        first = [self.hits.candidates[position] for position in self.hits.positions[:MOST_NAMED]]
        return some_sets(first, names, of=len(self.hits.positions)) or "none"

    @property
    def cost(self) -> Cost:
        return Cost(comparisons=self.comparisons)


@dataclass(frozen=True)
class Judged(Event):
    line = "keep"
    itemset: Itemset
    count: int
    min_count: int

    @property
    def frequent(self) -> bool:
        return self.count >= self.min_count

    def narrate(self, names: Names) -> str:
        verdict = "is frequent" if self.frequent else "is not frequent"
        relation = "reaches" if self.frequent else "is below"
        return (
            f"{names.itemset(self.itemset)} {verdict}: "
            f"its count of {self.count:,} {relation} the minimum of {self.min_count:,}."
        )


@dataclass(frozen=True)
class LevelFinished(Event):
    grain = Grain.PHASE
    line = "keep"
    size: int
    candidates: int
    frequent: Mapping[Itemset, int]

    def narrate(self, names: Names) -> str:
        if not self.frequent:
            return f"F({self.size}) is empty: no candidate of C({self.size}) is frequent."
        return (
            f"F({self.size}) keeps {len(self.frequent):,} of {counted(self.candidates, 'candidate')}: "
            f"{some_sets(list(self.frequent), names)}."
        )


@dataclass(frozen=True)
class SearchFinished(Event):
    grain = Grain.PHASE
    line = "end"
    frequent: int
    levels: int
    cut: bool

    def narrate(self, names: Names) -> str:
        why = "Longer sets were not asked for" if self.cut else f"C({self.levels + 1}) is empty"
        return f"{why}, so the search ends with {counted(self.frequent, 'frequent set')}."
