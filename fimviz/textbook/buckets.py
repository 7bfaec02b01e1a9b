"""Hash buckets (Park, Chen and Yu 1995): pass 1 also counts pairs into buckets; a light one rules its pairs out."""

from dataclasses import dataclass

import numpy as np

from fimviz.model.errors import TooLargeError
from fimviz.model.names import Names, counted
from fimviz.model.types import Ints, Itemset
from fimviz.textbook.levelwise import Apriori
from fimviz.textbook.rows import Row
from fimviz.textbook.tally import Counts, Hits, Tally
from fimviz.textbook.wording import MOST_NAMED, some
from fimviz.trace import Cost, Event, Grain, Line, Steps
lazy from fimviz.model.transactions import Transactions

PSEUDOCODE = (
    Line("list", 0, "k ← 1;  C(1) ← every item"),
    Line("pass", 0, "while C(k) is not empty, read the data:"),
    Line("row", 1, "each row adds to the candidates it holds"),
    Line("hash", 1, "k = 1: each of its pairs adds to a bucket"),
    Line("keep", 1, "F(k) ← candidates with count ≥ minimum"),
    Line("level", 1, "k ← k + 1;  build C(k) from F(k−1):"),
    Line("join", 2, "join sets that differ in the last item only"),
    Line("light", 2, "k = 2: prune if its bucket < minimum"),
    Line("prune", 2, "prune if a subset is not in F(k−1)"),
    Line("end", 0, "return every F(k)"),
)

MAX_ROW_ITEMS = 5_000
MAX_PAIRS = 2_000_000_000


@dataclass(frozen=True)
class PairHash:
    """Writes the two items' ranks side by side and takes a remainder: items 1 and 4 go to bucket 14 mod 7."""

    items: int
    buckets: int

    @property
    def base(self) -> int:
        return int(10 ** len(str(self.items)))

    def __call__[Ids: (int, Ints)](self, first: Ids, second: Ids) -> Ids:
        return ((first + 1) * self.base + second + 1) % self.buckets


@dataclass(frozen=True, eq=False)
class PairsHashed(Event):
    """Pair i is (`firsts[i]`, `seconds[i]`). It went to `buckets[i]`, which holds `loads[i]` after this row."""

    line = "hash"
    row: Row
    firsts: Ints
    seconds: Ints
    buckets: Ints
    loads: Ints

    @property
    def pairs(self) -> list[Itemset]:
        return list(zip(self.firsts.tolist(), self.seconds.tolist(), strict=True))

    def narrate(self, names: Names) -> str:
        if not len(self.buckets):
            return f"{self.row.title} holds no pair, so no bucket grows."
        shown = zip(self.pairs[:MOST_NAMED], self.buckets, strict=False)
        moves = [f"{names.itemset(pair)} to bucket {bucket}" for pair, bucket in shown]
        return f"{self.row.title} adds {some(moves, len(self.buckets))}."


@dataclass(frozen=True, eq=False)
class BucketsWeighed(Event):
    grain = Grain.PHASE
    line = "hash"
    loads: Ints
    min_count: int

    def narrate(self, names: Names) -> str:
        light = int((self.loads < self.min_count).sum())
        if not light:
            return f"Every bucket reaches {self.min_count:,}, so no pair is ruled out; more buckets would help."
        return (
            f"Of {counted(len(self.loads), 'bucket')}, {light:,} stayed under {self.min_count:,}. A bucket counts at "
            "least as much as any pair in it, so no pair in a light one can be frequent."
        )


@dataclass(frozen=True)
class LightBucket(Event):
    line = "light"
    itemset: Itemset
    bucket: int
    load: int
    min_count: int

    def narrate(self, names: Names) -> str:
        return (
            f"{names.itemset(self.itemset)} is ruled out uncounted: both its items are frequent, but all of its "
            f"bucket {self.bucket} counts only {self.load:,}, under {self.min_count:,}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(pruned=1)


class HashBuckets(Apriori):
    """By default there are enough buckets for the average one to hold a quarter of the threshold."""

    def __init__(self, db: Transactions, min_count: int, buckets: int | None = None) -> None:
        lengths = db.rows.lengths.astype(np.float64)
        pairs = lengths * (lengths - 1) / 2
        if lengths.max(initial=0) > MAX_ROW_ITEMS or pairs.sum() > MAX_PAIRS:
            raise TooLargeError(
                f"Hash buckets would hash {pairs.sum():,.0f} pairs, from rows of up to {lengths.max():,.0f} items, "
                "which takes too long; use --algorithm auto."
            )
        super().__init__(db, min_count)
        # A number that ends in 7 has no factor in common with the hash's base.
        roomy = int(min(4 * float(pairs @ db.weights) / min_count, len(db.labels) ** 2, 10**7)) // 10 * 10 + 7
        self._hash = PairHash(len(db.labels), buckets or roomy)
        self._loads = np.zeros(self._hash.buckets, np.int64)

    def count_row(self, row: Row, tally: Tally) -> Steps[Hits]:
        hits = yield from super().count_row(row, tally)
        if len(tally.candidates[0]) == 1:
            items = np.array(row.items, np.int64)
            firsts, seconds = (items[places] for places in np.nonzero(items[:, None] < items))
            buckets = self._hash(firsts, seconds)
            np.add.at(self._loads, buckets, row.weight)
            yield PairsHashed(row, firsts, seconds, buckets, self._loads[buckets])
        return hits

    def finish_pass(self, size: int, frequent: Counts) -> Steps[None]:
        if size == 1:
            yield BucketsWeighed(self._loads, self.min_count)

    def veto(self, candidate: Itemset, previous: Counts) -> Event | None:
        if len(candidate) > 2:
            return super().veto(candidate, previous)
        bucket = self._hash(candidate[0], candidate[1])
        load = int(self._loads[bucket])
        return LightBucket(candidate, bucket, load, self.min_count) if load < self.min_count else None
