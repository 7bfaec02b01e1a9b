"""Partition (Savasere, Omiecinski and Navathe 1995): a frequent set is frequent in at least one part."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from fimviz.analysis.speedups.families import border_above, union
from fimviz.analysis.speedups.miners import Miner, local_threshold
from fimviz.analysis.speedups.parts import STEADY_COUNT, Parts
from fimviz.analysis.speedups.verdicts import Tally
from fimviz.model.errors import TooLargeError
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import Names, counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT
from fimviz.results.itemsets import Itemsets
from fimviz.trace import Cost, Event, Grain, Line, Steps

PSEUDOCODE = (
    Line("deal", 0, "deal the rows into parts"),
    Line("each", 0, "pass 1: for each part, in parallel"),
    Line("mine", 1, "mine it at the same share of its rows"),
    Line("unite", 0, "candidates ← the union of the winners"),
    Line("count", 0, "pass 2: count each candidate on all rows"),
    Line("done", 0, "keep those that reach the threshold"),
)


@dataclass(frozen=True)
class Dealt(Event):
    grain: ClassVar[Grain] = Grain.PHASE
    line: ClassVar[str] = "deal"
    totals: tuple[int, ...]
    min_count: int

    def narrate(self, names: Names) -> str:
        return (
            f"The {counted(sum(self.totals), 'transaction')} are dealt into {counted(len(self.totals), 'part')}; "
            f"a set held by {self.min_count:,} of them must reach that same share in at least one part."
        )


@dataclass(frozen=True)
class PartMined(Event):
    """A part that overflowed has too many winners to list, and gives only its items and pairs."""

    line: ClassVar[str] = "mine"
    part: int
    winners: Itemsets
    overflowed: bool
    work: Cost

    def narrate(self, names: Names) -> str:
        start = f"Part {self.part + 1} asks for {self.winners.min_count:,} of its {self.winners.total:,}"
        if self.overflowed:
            return f"{start} and has too many winners to list, so it gives only its items and pairs."
        return f"{start} and has {counted(len(self.winners), 'local winner')}."

    @property
    def cost(self) -> Cost:
        return self.work._replace(passes=0)


@dataclass(frozen=True)
class United(Event):
    grain: ClassVar[Grain] = Grain.PHASE
    line: ClassVar[str] = "unite"
    candidates: ItemLists

    def narrate(self, names: Names) -> str:
        return f"The winners unite into {counted(len(self.candidates), 'candidate')}; no other set can be frequent."

    @property
    def cost(self) -> Cost:
        return Cost(passes=1)


def partition(parts: Parts, min_count: int, max_len: int | None = None, limit: int = DEFAULT_LIMIT) -> Steps[Itemsets]:
    """Two passes, however the rows are split. Only a part that overflows makes it go on level by level."""
    yield Dealt(parts.totals, min_count)
    total = sum(parts.totals)
    candidates = ItemLists.of([])
    overflows = 0
    job = partial(_local_winners, min_count=min_count, total=total, max_len=max_len, limit=limit)
    for part, (winners, work, overflowed) in enumerate(parts.map(job)):
        yield PartMined(part, winners, overflowed, work)
        candidates = union(candidates, winners.sets)
        overflows += overflowed
        if len(candidates) > limit:
            raise _too_many(limit)
    # When every part overflows at a steady threshold, that is no freak of the split: the answer itself is too large.
    if overflows == len(parts.totals) and min_count >= STEADY_COUNT * overflows:
        raise _too_many(limit)
    yield United(candidates)
    tally = Tally(parts, min_count, passes=1)
    yield from tally.count(candidates, border=ItemLists.of([]))
    if overflows:
        yield from tally.repair(partial(border_above, shortest=3, max_len=max_len, limit=limit))
    return (yield from tally.settle(max_len))


def _local_winners(
    part: Transactions, miner: Miner, min_count: int, total: int, max_len: int | None, limit: int
) -> tuple[Itemsets, Cost, bool]:
    for overflowed, length in (False, max_len), (True, min(2, max_len or 2)):
        with suppress(TooLargeError):
            return *miner.mine(part, local_threshold(min_count, part.total, total), length, limit), overflowed
    raise _too_many(limit)


def _too_many(limit: int) -> TooLargeError:
    return TooLargeError(
        f"The parts put forward more than {limit:,} candidates, the limit; raise the threshold, set --max-len, "
        "or ask for --kind closed with --algorithm auto."
    )
