"""GSP, the level-wise search for sequential patterns (Srikant and Agrawal 1996), without time constraints."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from fimviz.model.names import Names, counted, listed
from fimviz.model.sequences import Pattern, Sequences, holds, pattern_name, size_of
from fimviz.trace import Cost, Event, Grain, Line, Steps

PSEUDOCODE = (
    Line("start", 0, "C(1) = every item, as a sequence; k = 1"),
    Line("level", 0, "while C(k) is not empty:"),
    Line("count", 1, "count the customers that hold each c in C(k)"),
    Line("keep", 1, "F(k) = those with count ≥ minimum"),
    Line("join", 1, "join x1..xk and x2..xk+1 into x1..xk+1"),
    Line("prune", 2, "drop it if a subsequence is not in F(k)"),
    Line("end", 0, "return all of F(1), F(2), ..."),
)
_HOLDERS_NAMED = 6


@dataclass(frozen=True)
class Started(Event):
    grain = Grain.PHASE
    line = "start"
    candidates: tuple[Pattern, ...]

    def narrate(self, names: Names) -> str:
        return f"Each item alone is a candidate sequence: {counted(len(self.candidates), 'candidate')}."

    @property
    def cost(self) -> Cost:
        return Cost(generated=len(self.candidates))


@dataclass(frozen=True)
class Joined(Event):
    line = "join"
    candidate: Pattern
    left: Pattern
    right: Pattern

    def narrate(self, names: Names) -> str:
        candidate, left, right = (pattern_name(each, names) for each in (self.candidate, self.left, self.right))
        if size_of(self.left) > 1:
            overlap = pattern_name(without(self.left, 0), names)
            return f"{left} ends with {overlap} and {right} starts with it, so they join into {candidate}."
        when = "in one visit" if len(self.candidate) == 1 else "one after the other"
        return f"{left} and {right}, {when}, join into {candidate}."

    @property
    def cost(self) -> Cost:
        return Cost(generated=1)


@dataclass(frozen=True)
class Pruned(Event):
    line = "prune"
    candidate: Pattern
    missing: Pattern

    def narrate(self, names: Names) -> str:
        candidate, missing = pattern_name(self.candidate, names), pattern_name(self.missing, names)
        return f"{candidate} is pruned without counting: its subsequence {missing} is not frequent."

    @property
    def cost(self) -> Cost:
        return Cost(pruned=1)


@dataclass(frozen=True)
class Counted(Event):
    line = "count"
    candidate: Pattern
    holders: tuple[str, ...]
    total: int
    min_count: int

    @property
    def frequent(self) -> bool:
        return len(self.holders) >= self.min_count

    def narrate(self, names: Names) -> str:
        who = f" ({listed(self.holders)})" if 0 < len(self.holders) <= _HOLDERS_NAMED else ""
        verdict = "reaches {:,}, so it is frequent" if self.frequent else "is under {:,}, so it is dropped"
        return (
            f"{pattern_name(self.candidate, names)} is in {len(self.holders):,} of {counted(self.total, 'sequence')}"
            f"{who}: that {verdict.format(self.min_count)}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(counted=1, comparisons=self.total)


@dataclass(frozen=True)
class LevelKept(Event):
    grain = Grain.PHASE
    line = "keep"
    size: int
    candidates: int
    frequent: int

    def narrate(self, names: Names) -> str:
        return (
            f"Pass {self.size} is over: F({self.size}) keeps {self.frequent:,} of "
            f"{counted(self.candidates, 'candidate')} of {counted(self.size, 'item')}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(passes=1)


@dataclass(frozen=True)
class Finished(Event):
    grain = Grain.PHASE
    line = "end"
    frequent: int
    stopped_at: int | None

    def narrate(self, names: Names) -> str:
        why = f"No pattern may pass {counted(self.stopped_at, 'item')}" if self.stopped_at else "No candidate is left"
        return f"{why}, so the search ends with {counted(self.frequent, 'frequent sequence')}."


def gsp(db: Sequences, min_count: int, max_len: int | None = None) -> Steps[dict[Pattern, int]]:
    sequences = [(db.name(at), sequence) for at, sequence in enumerate(db.lists)]
    found: dict[Pattern, int] = {}
    candidates: list[Pattern] = [((item,),) for item in range(len(db.labels))]
    yield Started(tuple(candidates))
    while candidates:
        frequent: dict[Pattern, int] = {}
        for candidate in candidates:
            holders = tuple(name for name, sequence in sequences if holds(sequence, candidate))
            yield Counted(candidate, holders, len(db), min_count)
            if len(holders) >= min_count:
                frequent[candidate] = len(holders)
        yield LevelKept(size_of(candidates[0]), len(candidates), len(frequent))
        found |= frequent
        if frequent and size_of(candidates[0]) == max_len:
            break
        candidates = yield from _next_candidates(frequent)
    yield Finished(len(found), max_len if candidates else None)
    return found


def _next_candidates(frequent: Collection[Pattern]) -> Steps[list[Pattern]]:
    survivors = []
    for joined in join(frequent):
        yield joined
        subsequences = (without(joined.candidate, at) for at in range(size_of(joined.candidate)))
        missing = next((shorter for shorter in subsequences if shorter not in frequent), None)
        if missing is None:
            survivors.append(joined.candidate)
        else:
            yield Pruned(joined.candidate, missing)
    return survivors


def join(frequent: Collection[Pattern]) -> Iterator[Joined]:
    """The last item of `right` is added to `left`: as an element of its own if it was one, else to the last element."""
    by_prefix = defaultdict(list)
    for pattern in frequent:
        by_prefix[without(pattern, size_of(pattern) - 1)].append(pattern)
    for left in frequent:
        overlap = without(left, 0)
        for right in by_prefix[overlap]:
            item = right[-1][-1]
            # Two single items overlap in nothing, so they join in both ways.
            if len(right[-1]) > 1 or (not overlap and item > left[-1][-1]):
                yield Joined((*left[:-1], (*left[-1], item)), left, right)
            if len(right[-1]) == 1:
                yield Joined((*left, (item,)), left, right)


def without(pattern: Pattern, position: int) -> Pattern:
    """The pattern less its item at this position, counted over all elements."""
    for at, element in enumerate(pattern):
        if position < len(element):
            rest = element[:position] + element[position + 1 :]
            return pattern[:at] + ((rest,) if rest else ()) + pattern[at + 1 :]
        position -= len(element)
    raise IndexError(position)
