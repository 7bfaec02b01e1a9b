"""Every set against every row: the baseline for all cost counters."""

from collections.abc import Sequence
from itertools import combinations

from fimviz.model.types import Itemset
from fimviz.textbook.level_events import Listed
from fimviz.textbook.levelwise import Apriori
from fimviz.textbook.tally import Counts
from fimviz.trace import Line, Steps

PSEUDOCODE = (
    Line("list", 0, "for each size k:  C(k) ← every set of k items"),
    Line("pass", 1, "read the data:"),
    Line("row", 2, "each row adds to the candidates it holds"),
    Line("keep", 1, "F(k) ← candidates with count ≥ minimum"),
    Line("end", 0, "return every F(k)"),
)


class Naive(Apriori):
    def generate(self, size: int, previous: Counts) -> Steps[Sequence[Itemset]]:
        candidates = tuple(combinations(range(len(self.db.labels)), size))
        if candidates:
            yield Listed(size, candidates)
        return candidates
