"""The closed sets, the maximal sets or the generators among the frequent sets, by comparing neighbouring levels."""

from collections.abc import Mapping
from dataclasses import dataclass

from fimviz.model.names import Names, counted
from fimviz.model.types import Itemset, Kind
from fimviz.textbook.candidates import immediate_subsets
from fimviz.textbook.tally import Counts
from fimviz.textbook.wording import some_sets
from fimviz.trace import Cost, Event, Grain, Line, Steps

ADJECTIVES: dict[Kind, str] = {"closed": "closed", "maximal": "maximal", "generators": "a generator"}
NOUNS: dict[Kind, str] = {"closed": "closed set", "maximal": "maximal set", "generators": "generator"}
WITNESSES: dict[Kind, str] = {
    "closed": "superset with the same count",
    "maximal": "frequent superset",
    "generators": "subset with the same count",
}


def pseudocode(kind: Kind) -> tuple[Line, ...]:
    other = "F(k−1)" if kind == "generators" else "F(k+1)"
    return (
        Line("sift", 0, f"for each k, once {other} is known:"),
        Line("strike", 1, f"strike a set with a {WITNESSES[kind]}"),
        Line("spare", 1, f"any other set of F(k) is {ADJECTIVES[kind]}"),
        Line("sifted", 0, "return the sets not struck"),
    )


@dataclass(frozen=True)
class SiftStarted(Event):
    grain = Grain.PHASE
    line = "sift"
    kind: Kind
    size: int
    sets: int

    def narrate(self, names: Names) -> str:
        other = self.size + (-1 if self.kind == "generators" else 1)
        return (
            f"F({self.size}), of {counted(self.sets, 'set')}, is checked against F({other}): "
            f"a set with a {WITNESSES[self.kind]} is not {ADJECTIVES[self.kind]}."
        )


@dataclass(frozen=True)
class Struck(Event):
    line = "strike"
    kind: Kind
    itemset: Itemset
    count: int
    witness: Itemset
    witness_count: int
    comparisons: int

    def narrate(self, names: Names) -> str:
        relative = "subset" if self.kind == "generators" else "superset"
        fact = "is frequent, with a count of" if self.kind == "maximal" else "has the same count of"
        return (
            f"{names.itemset(self.itemset)} is not {ADJECTIVES[self.kind]}: "
            f"its {relative} {names.itemset(self.witness)} {fact} {self.witness_count:,}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(pruned=1, comparisons=self.comparisons)


@dataclass(frozen=True)
class Spared(Event):
    line = "spare"
    kind: Kind
    itemset: Itemset
    count: int
    neighbours: tuple[Itemset, ...]

    def narrate(self, names: Names) -> str:
        if not self.neighbours:
            why = "it has no frequent superset"
        elif self.kind == "generators":
            why = f"its count of {self.count:,} is below that of {some_sets(self.neighbours, names)}"
        else:
            why = f"its count of {self.count:,} is above that of {some_sets(self.neighbours, names)}"
        return f"{names.itemset(self.itemset)} is {ADJECTIVES[self.kind]}: {why}."

    @property
    def cost(self) -> Cost:
        return Cost(comparisons=len(self.neighbours))


@dataclass(frozen=True)
class Sifted(Event):
    grain = Grain.PHASE
    line = "sifted"
    kind: Kind
    kept: tuple[Itemset, ...]
    frequent: int

    def narrate(self, names: Names) -> str:
        which = f": {some_sets(self.kept, names)}" if self.kept else ""
        return f"That leaves {counted(len(self.kept), NOUNS[self.kind])} of the {self.frequent:,} frequent{which}."


def by_size(counts: Mapping[Itemset, int]) -> dict[int, Counts]:
    levels: dict[int, Counts] = {}
    for itemset in sorted(counts, key=lambda itemset: (len(itemset), itemset)):
        levels.setdefault(len(itemset), {})[itemset] = counts[itemset]
    return levels


def supersets_within(level: Counts) -> dict[Itemset, list[Itemset]]:
    """For each immediate subset of the level's sets, the sets that hold it."""
    supersets: dict[Itemset, list[Itemset]] = {}
    for itemset in level:
        for subset in immediate_subsets(itemset):
            supersets.setdefault(subset, []).append(itemset)
    return supersets


def sift(frequent: Counts, kind: Kind, total: int, max_len: int | None = None) -> Steps[Counts]:
    """Judges the sets of up to `max_len` items, so `frequent` must reach one level further."""
    counts = {(): total, **frequent}
    levels = by_size(frequent)
    kept: Counts = {}
    judged = 0
    for size, level in list(levels.items())[:max_len]:
        yield SiftStarted(kind, size, len(level))
        judged += len(level)
        above = supersets_within(levels.get(size + 1, {}))
        for itemset, count in level.items():
            neighbours = tuple(immediate_subsets(itemset) if kind == "generators" else above.get(itemset, ()))
            for tried, other in enumerate(neighbours, 1):
                if kind == "maximal" or counts[other] == count:
                    yield Struck(kind, itemset, count, other, counts[other], tried)
                    break
            else:
                yield Spared(kind, itemset, count, neighbours)
                kept[itemset] = count
    yield Sifted(kind, tuple(kept), judged)
    return kept
