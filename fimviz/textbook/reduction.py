"""Transaction reduction: a row with no frequent k-set holds no longer one, and is dropped from later passes."""

from dataclasses import dataclass

import numpy as np

from fimviz.model.names import Names, counted
from fimviz.textbook.levelwise import Apriori
from fimviz.textbook.rows import Row
from fimviz.textbook.tally import Counts, SubsetTest
from fimviz.trace import Event, Grain, Line, Steps

PSEUDOCODE = (
    Line("list", 0, "k ← 1;  C(1) ← every item"),
    Line("pass", 0, "while C(k) is not empty, read the rows left:"),
    Line("row", 1, "each row adds to the candidates it holds"),
    Line("keep", 1, "F(k) ← candidates with count ≥ minimum"),
    Line("drop", 1, "drop each row that holds no set of F(k)"),
    Line("level", 1, "k ← k + 1;  build C(k) from F(k−1):"),
    Line("join", 2, "join sets that differ in the last item only"),
    Line("prune", 2, "prune if a subset is not in F(k−1)"),
    Line("end", 0, "return every F(k)"),
)


@dataclass(frozen=True)
class RowDropped(Event):
    line = "drop"
    row: Row
    size: int

    def narrate(self, names: Names) -> str:
        return (
            f"{self.row.title} holds no set of F({self.size}), so it can hold no longer frequent set, "
            "and is never read again."
        )


@dataclass(frozen=True)
class RowsReduced(Event):
    grain = Grain.PHASE
    line = "drop"
    size: int
    left: int
    dropped: int

    def narrate(self, names: Names) -> str:
        if not self.dropped:
            return f"Every row holds a set of F({self.size}), so none is dropped."
        return f"Pass {self.size} drops {counted(self.dropped, 'row')} and leaves {self.left:,}."


class Reduction(Apriori):
    def finish_pass(self, size: int, frequent: Counts) -> Steps[None]:
        if not frequent:
            return
        test = SubsetTest(list(frequent), len(self.db.labels))
        kept = []
        for row in self.rows:
            if len(test.held_by(np.array(row.items, np.intp))):
                kept.append(row)
            else:
                yield RowDropped(row, size)
        yield RowsReduced(size, len(kept), len(self.rows) - len(kept))
        self.rows = kept
