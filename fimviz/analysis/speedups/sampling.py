"""Sampling with correction (Toivonen 1996): the negative border of a sample's sets catches whatever it missed."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from fimviz.analysis.speedups.families import border_above, without
from fimviz.analysis.speedups.miners import Miner, local_threshold
from fimviz.analysis.speedups.parts import STEADY_COUNT, HeldParts
from fimviz.analysis.speedups.verdicts import Tally
from fimviz.analysis.tuning import Tuning
from fimviz.model.errors import TooLargeError
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import Names, counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Ints
from fimviz.results.itemsets import Itemsets
from fimviz.trace import Cost, Event, Grain, Line, Steps

PSEUDOCODE = (
    Line("draw", 0, "draw a random sample of the rows"),
    Line("mine", 0, "S ← its sets at a lowered threshold"),
    Line("border", 0, "B ← the negative border of S"),
    Line("count", 0, "count S and B on all rows"),
    Line("miss", 0, "while a set of B proves frequent"),
    Line("repair", 1, "move B past it; count what is new"),
    Line("done", 0, "keep the frequent sets"),
)

# Past this many items the border's pairs are never listed: they are counted at once, and the frequent ones kept.
_MOST_PAIRED_ITEMS = 150
# NumPy draws without replacement only from fewer than this.
_LARGEST_URN = 10**9


@dataclass(frozen=True)
class Drawn(Event):
    grain: ClassVar[Grain] = Grain.PHASE
    line: ClassVar[str] = "draw"
    sample: Transactions
    total: int

    def narrate(self, names: Names) -> str:
        return f"{self.sample.total:,} of the {counted(self.total, 'transaction')} are drawn at random."


@dataclass(frozen=True)
class SampleMined(Event):
    """`fair_count` is the threshold scaled to the sample, before it is lowered."""

    grain: ClassVar[Grain] = Grain.PHASE
    line: ClassVar[str] = "mine"
    found: Itemsets
    fair_count: float
    work: Cost

    def narrate(self, names: Names) -> str:
        return (
            f"The threshold scales to {round(self.fair_count, 1):,g} in the sample, which is mined at a count of "
            f"{self.found.min_count:,} and gives {counted(len(self.found), 'set')}."
        )

    @property
    def cost(self) -> Cost:
        return self.work._replace(passes=0)


@dataclass(frozen=True)
class BorderFormed(Event):
    grain: ClassVar[Grain] = Grain.PHASE
    line: ClassVar[str] = "border"
    border: ItemLists
    pairs_listed: bool

    def narrate(self, names: Names) -> str:
        pairs = "" if self.pairs_listed else " (not counting the infrequent pairs, which are never listed)"
        return (
            f"The negative border has {counted(len(self.border), 'set')}{pairs}, each just outside the sample's: "
            "any frequent set that the sample missed is one of them or contains one."
        )


def times_drawn(db: Transactions, size: int, seed: int) -> Ints:
    """How often each row is among `size` of the transactions, or all of them. A row of weight w has w chances."""
    chance = np.random.default_rng(seed)
    if size >= db.total:
        return db.weights
    if db.total < _LARGEST_URN:
        return chance.multivariate_hypergeometric(db.weights, size)
    return chance.multinomial(size, db.weights / db.total)


def draw_sample(db: Transactions, size: int, seed: int) -> Transactions:
    if size >= db.total:
        return db
    drawn = times_drawn(db, size, seed)
    rows = np.flatnonzero(drawn)
    return replace(db.take(rows), weights=drawn[rows])


def steady_sample_size(total: int, min_count: int) -> int:
    """A tenth of the data, or more where a set at the threshold would be too rare in it to be told from chance."""
    return max(total // 10, 2 * STEADY_COUNT * total // min_count, 1)


def sampling(
    whole: HeldParts, min_count: int, tuning: Tuning, max_len: int | None = None, limit: int = DEFAULT_LIMIT
) -> Steps[Itemsets]:
    """Exact for any sample; a good one needs a single pass. `whole` is the data as one part."""
    (db,), miner = whole.held, whole.miner
    sample = draw_sample(db, tuning.sample_size or steady_sample_size(db.total, min_count), tuning.seed)
    yield Drawn(sample, db.total)
    lowered = min_count if sample is db else min_count * tuning.share("lowering")
    try:
        found, work = miner.mine(sample, local_threshold(lowered, sample.total, db.total), max_len, limit)
    except TooLargeError:
        if sample is db:
            raise
        # A few long rows can flood a sample, and only the whole data can tell whether the answer is that large.
        return (yield from sampling(whole, min_count, Tuning(sample_size=db.total), max_len, limit))
    yield SampleMined(found, min_count * sample.total / db.total, work)

    pairs_listed = len(db.labels) <= _MOST_PAIRED_ITEMS
    shortest = _shortest_sets(db, miner, min_count, 1 if pairs_listed else min(2, max_len or 2), limit)

    def border_of(family: ItemLists) -> ItemLists:
        longer = border_above(family, 2 if pairs_listed else 3, max_len, limit)
        return ItemLists.joined([without(shortest, family), longer])

    border = border_of(found.sets)
    yield BorderFormed(border, pairs_listed)
    tally = Tally(whole, min_count)
    if (yield from tally.count(found.sets, border)):
        yield from tally.repair(border_of)
    return (yield from tally.settle(max_len))


def _shortest_sets(db: Transactions, miner: Miner, min_count: int, length: int, limit: int) -> ItemLists:
    """Every item and, for a length of 2, the frequent pairs."""
    items = ItemLists.of_rows(np.arange(len(db.labels), dtype=np.int32)[:, None])
    if length == 1:
        return items
    short = miner.mine(db, min_count, 2, limit)[0].sets
    return ItemLists.joined([items, short.take(short.lengths == 2)])
