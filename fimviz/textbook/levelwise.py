"""The one level-wise loop, and Apriori (Agrawal and Srikant 1994), whose steps every variant overrides."""

from collections.abc import Sequence

import numpy as np

from fimviz.model.types import Itemset
from fimviz.textbook.candidates import join, missing_subsets
from fimviz.textbook.level_events import (
    Joined,
    JoinStarted,
    Judged,
    LevelFinished,
    Listed,
    PassStarted,
    Pruned,
    RowCounted,
    SearchFinished,
)
from fimviz.textbook.rows import Row, rows_of
from fimviz.textbook.tally import Counts, Hits, SubsetTest, Tally
from fimviz.trace import Event, Line, Steps
lazy from fimviz.model.transactions import Transactions

PSEUDOCODE = (
    Line("list", 0, "k ← 1;  C(1) ← every item"),
    Line("pass", 0, "while C(k) is not empty, read the data:"),
    Line("row", 1, "each row adds to the candidates it holds"),
    Line("keep", 1, "F(k) ← candidates with count ≥ minimum"),
    Line("level", 1, "k ← k + 1;  build C(k) from F(k−1):"),
    Line("join", 2, "join sets that differ in the last item only"),
    Line("prune", 2, "prune if a subset is not in F(k−1)"),
    Line("end", 0, "return every F(k)"),
)


class Apriori:
    """One run on one database. `steps` is the loop; the other methods are the points where a variant plugs in."""

    def __init__(self, db: Transactions, min_count: int, *, prune: bool = True) -> None:
        self.db = db
        self.prune = prune
        self.min_count = min_count
        self.rows = rows_of(db)

    def steps(self, max_len: int | None = None) -> Steps[Counts]:
        """Every frequent set of at most `max_len` items, with its count."""
        found: Counts = {}
        level: Counts = {}
        size = 0
        while size != max_len and (candidates := (yield from self.generate(size + 1, level))):
            size += 1
            tally = Tally(candidates)
            yield from self.start_pass(candidates)
            for row in self.rows:
                yield from self.count_row(row, tally)
            level = yield from self._judge(tally)
            yield LevelFinished(size, len(candidates), level)
            found |= level
            yield from self.finish_pass(size, level)
        yield SearchFinished(len(found), size, cut=size == max_len)
        return found

    def generate(self, size: int, previous: Counts) -> Steps[Sequence[Itemset]]:
        """C(size) in sorted order, from F(size − 1)."""
        if size == 1:
            items = tuple((item,) for item in range(len(self.db.labels)))
            yield Listed(1, items)
            return items
        if previous:
            yield JoinStarted(size, len(previous))
        candidates = []
        for candidate, left, right in join(previous):
            yield Joined(candidate, left, right)
            if objection := self.veto(candidate, previous):
                yield objection
            else:
                candidates.append(candidate)
        return candidates

    def veto(self, candidate: Itemset, previous: Counts) -> Event | None:
        """The reason why a joined candidate need not be counted, if there is one."""
        missing = missing_subsets(candidate, previous) if self.prune else ()
        return Pruned(candidate, missing) if missing else None

    def start_pass(self, candidates: Sequence[Itemset]) -> Steps[None]:
        self._test = SubsetTest(candidates, len(self.db.labels))
        yield PassStarted(len(candidates[0]), len(candidates), len(self.rows))

    def count_row(self, row: Row, tally: Tally) -> Steps[Hits]:
        hits = tally.add(self._test.held_by(np.array(row.items, np.intp)), row.weight)
        yield RowCounted(row, hits, comparisons=len(tally.candidates))
        return hits

    def finish_pass(self, size: int, frequent: Counts) -> Steps[None]:
        """A variant may shorten `self.rows` here."""
        yield from ()

    def _judge(self, tally: Tally) -> Steps[Counts]:
        frequent: Counts = {}
        for candidate, count in tally.to_counts().items():
            yield Judged(candidate, count, self.min_count)
            if count >= self.min_count:
                frequent[candidate] = count
        return frequent
