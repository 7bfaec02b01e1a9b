"""AprioriTID (Agrawal and Srikant 1994): after pass 1, a table of the candidates in each row replaces the data."""

from collections.abc import Sequence
from dataclasses import dataclass

from fimviz.model.names import Names, counted
from fimviz.model.types import Ints, Itemset
from fimviz.textbook.level_events import PassStarted, RowCounted
from fimviz.textbook.levelwise import Apriori
from fimviz.textbook.rows import Row
from fimviz.textbook.tally import Counts, Hits, SubsetTest, Tally
from fimviz.trace import Cost, Event, Grain, Line, Steps

PSEUDOCODE = (
    Line("list", 0, "k ← 1;  C(1) ← every item;  T(0) ← the data"),
    Line("pass", 0, "while C(k) is not empty, read T(k−1):"),
    Line("row", 1, "a row holds c if it held both parents of c"),
    Line("keep", 1, "F(k) ← candidates with count ≥ minimum"),
    Line("table", 1, "T(k) ← what each row holds; drop empty rows"),
    Line("level", 1, "k ← k + 1;  build C(k) from F(k−1):"),
    Line("join", 2, "join sets that differ in the last item only"),
    Line("prune", 2, "prune if a subset is not in F(k−1)"),
    Line("end", 0, "return every F(k)"),
)


@dataclass(frozen=True)
class TablePassStarted(PassStarted):
    def narrate(self, names: Names) -> str:
        return (
            f"The data is not read again: the {counted(self.candidates, 'candidate')} of C({self.size}) "
            f"are counted on the {counted(self.rows, 'row')} of the table T({self.size - 1})."
        )

    @property
    def cost(self) -> Cost:
        return Cost(counted=self.candidates)


@dataclass(frozen=True)
class EntryRewritten(RowCounted):
    def narrate(self, names: Names) -> str:
        if not len(self.hits.positions):
            return f"{self.row.title} held both parents of no candidate, so it drops out of the table."
        return f"{self.row.title} held both parents of {self.held(names)}, so that is what it holds now."


@dataclass(frozen=True)
class TableReplaced(Event):
    grain = Grain.PHASE
    line = "table"
    size: int
    rows: int
    dropped: int
    entries: int

    def narrate(self, names: Names) -> str:
        return (
            f"The table T({self.size}) lists {counted(self.entries, 'candidate')} in {counted(self.rows, 'row')}; "
            f"{counted(self.dropped, 'row') if self.dropped else 'no row'} dropped out."
        )


class AprioriTid(Apriori):
    """The table maps a row's position to the positions of the candidates that it held in the last pass."""

    def start_pass(self, candidates: Sequence[Itemset]) -> Steps[None]:
        size = len(candidates[0])
        if size == 1:
            self._table: dict[int, Ints] = {}
            yield from super().start_pass(candidates)
        else:
            parents = [(self._position[each[:-1]], self._position[each[:-2] + each[-1:]]) for each in candidates]
            self._parents = SubsetTest(parents, len(self._position))
            yield TablePassStarted(size, len(candidates), len(self.rows))
        self._position: dict[Itemset, int] = {candidate: position for position, candidate in enumerate(candidates)}

    def count_row(self, row: Row, tally: Tally) -> Steps[Hits]:
        if row.position in self._table:
            hits = tally.add(self._parents.held_by(self._table[row.position]), row.weight)
            yield EntryRewritten(row, hits, comparisons=len(tally.candidates))
        else:
            hits = yield from super().count_row(row, tally)
        self._table[row.position] = hits.positions
        return hits

    def finish_pass(self, size: int, frequent: Counts) -> Steps[None]:
        before = len(self.rows)
        self.rows = [row for row in self.rows if len(self._table[row.position])]
        yield TableReplaced(size, len(self.rows), before - len(self.rows), sum(map(len, self._table.values())))
