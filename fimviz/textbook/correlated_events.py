"""The search for correlated itemsets, told one candidate at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from fimviz.measures.chi_square import degrees_of_freedom, p_value
from fimviz.measures.wording import format_value
from fimviz.model.names import Names, counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Ints, Itemset
from fimviz.textbook.correlated import Batch, Criteria, search
from fimviz.textbook.wording import agreeing, some_sets
from fimviz.trace import Event, Grain, Line

PSEUDOCODE = (
    Line("items", 0, "open ← the items that reach the count"),
    Line("level", 0, "for each set with all its subsets open:"),
    Line("table", 1, "count its table of 2^k cells"),
    Line("drop", 1, "if too few cells reach the count: drop it"),
    Line("report", 1, "else if χ² ≥ cut-off: report it"),
    Line("open", 1, "else: it is open"),
    Line("end", 0, "return the reported sets"),
)


@dataclass(frozen=True)
class ItemsChosen(Event):
    grain = Grain.PHASE
    line = "items"
    kept: tuple[Itemset, ...]
    rare: tuple[Itemset, ...]
    min_count: int

    def narrate(self, names: Names) -> str:
        reach = agreeing(len(self.kept), "reaches", "reach")
        rare = f", which leaves out {some_sets(self.rare, names)}" if self.rare else ""
        return f"{counted(len(self.kept), 'item')} {reach} the minimum count of {self.min_count:,}{rare}."


@dataclass(frozen=True)
class LevelListed(Event):
    grain = Grain.PHASE
    line = "level"
    candidates: tuple[Itemset, ...]

    def narrate(self, names: Names) -> str:
        size, sets = len(self.candidates[0]), counted(len(self.candidates), "set")
        if size == 2:
            return f"Every pair of those items is a candidate: {sets}."
        return (
            f"A set of {size} items is a candidate only if all its subsets are supported and not significant: {sets}."
        )


@dataclass(frozen=True, eq=False)
class Tabled(Event):
    grain = Grain.DETAIL
    line = "table"
    itemset: Itemset
    cells: Ints
    criteria: Criteria

    def narrate(self, names: Names) -> str:
        return f"{names.itemset(self.itemset)} gets its table: {self._cell_support}."

    @property
    def _cell_support(self) -> str:
        full = int((self.cells >= self.criteria.min_count).sum())
        return (
            f"{full} of its {len(self.cells)} cells {agreeing(full, 'holds', 'hold')} at least "
            f"{counted(self.criteria.min_count, 'row')}, and it needs {self.criteria.cells_needed(len(self.cells))}"
        )


@dataclass(frozen=True, eq=False)
class Dropped(Tabled):
    grain = Grain.DECISION
    line = "drop"

    def narrate(self, names: Names) -> str:
        return f"{names.itemset(self.itemset)} is dropped: only {self._cell_support}. No superset can do better."


@dataclass(frozen=True)
class Tested(Event):
    itemset: Itemset
    chi_square: float
    cutoff: float

    @property
    def p(self) -> float:
        return float(p_value(self.chi_square, len(self.itemset)))

    def _evidence(self, relation: str) -> str:
        freedom = counted(int(degrees_of_freedom(len(self.itemset))), "degree")
        return (
            f"χ² = {format_value(self.chi_square)} {relation} the cut-off of {self.cutoff:g} "
            f"(p = {format_value(self.p, 2)} at {freedom} of freedom)"
        )


@dataclass(frozen=True)
class Significant(Tested):
    line = "report"

    def narrate(self, names: Names) -> str:
        return (
            f"{names.itemset(self.itemset)} is significant: {self._evidence('reaches')}. "
            "Every superset is correlated too, so it is not extended."
        )


@dataclass(frozen=True)
class NotSignificant(Tested):
    line = "open"

    def narrate(self, names: Names) -> str:
        return f"{names.itemset(self.itemset)} is not significant: {self._evidence('is under')}. It stays open."


@dataclass(frozen=True)
class BorderFound(Event):
    grain = Grain.PHASE
    line = "end"
    border: tuple[Itemset, ...]

    def narrate(self, names: Names) -> str:
        if not self.border:
            return "No candidate is left, and no supported set was significant."
        return (
            f"No candidate is left. The border of correlation is {some_sets(self.border, names)}: "
            "each is correlated, as is every superset, and no subset is."
        )


def narrated_search(db: Transactions, criteria: Criteria) -> Iterator[Event]:
    kept = db.item_counts >= criteria.min_count
    items = [(item,) for item in range(len(db.labels))]
    yield ItemsChosen(
        tuple(item for item in items if kept[item]), tuple(item for item in items if not kept[item]), criteria.min_count
    )
    border: list[Itemset] = []
    for _, same_size in groupby(search(db, criteria), key=lambda batch: len(batch.sets[0])):
        batches = list(same_size)
        yield LevelListed(tuple(itemset for batch in batches for itemset in batch.sets))
        for event in _decisions(batches):
            border += [event.itemset] if isinstance(event, Significant) else []
            yield event
    yield BorderFound(tuple(border))


def _decisions(batches: Iterable[Batch]) -> Iterator[Event]:
    for batch in batches:
        for at, itemset in enumerate(batch.sets):
            yield Tabled(itemset, batch.cells[at], batch.criteria)
            if batch.supported[at]:
                verdict = Significant if batch.significant[at] else NotSignificant
                yield verdict(itemset, float(batch.chi_squares[at]), batch.criteria.cutoff)
            else:
                yield Dropped(itemset, batch.cells[at], batch.criteria)
