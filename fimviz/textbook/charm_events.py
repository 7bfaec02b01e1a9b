"""What happens in CHARM."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from fimviz.model.names import Names, counted
from fimviz.model.types import Itemset
from fimviz.textbook.rows import RowSet
from fimviz.textbook.wording import agreeing, some_sets
from fimviz.trace import Cost, Event, Grain

_RELATIONS = {
    "=": "has the same rows as",
    "⊂": "occurs only with",
    "⊃": "is in every row of",
    "≠": "only overlaps",
}


def united(left: Itemset, right: Itemset) -> Itemset:
    return tuple(sorted({*left, *right}))


class Pair(NamedTuple):
    """A node as it stands at one moment. Its itemset may grow; its `id` stays."""

    id: int
    itemset: Itemset
    rows: RowSet

    def with_items(self, items: Itemset) -> Pair:
        return Pair(self.id, united(self.itemset, items), self.rows)


@dataclass(frozen=True)
class CharmStarted(Event):
    grain = Grain.PHASE
    line = "start"
    nodes: tuple[Pair, ...]
    by_support: bool
    min_count: int

    def narrate(self, names: Names) -> str:
        order = "by increasing support" if self.by_support else "in alphabetical order"
        return (
            f"One pass finds {counted(len(self.nodes), 'item')} with a count of at least {self.min_count:,}, "
            f"and pairs each with its rows, {order}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(passes=1, generated=len(self.nodes), counted=len(self.nodes))


@dataclass(frozen=True)
class Extending(Event):
    grain = Grain.PHASE
    line = "extend"
    node: Pair
    later: int

    def narrate(self, names: Names) -> str:
        return f"{names.itemset(self.node.itemset)} is next, and meets its {counted(self.later, 'later sibling')}."


@dataclass(frozen=True)
class Comparison(Event):
    x: Pair
    y: Pair
    shared: RowSet

    @property
    def union(self) -> Itemset:
        return united(self.x.itemset, self.y.itemset)

    def spelled(self, names: Names) -> tuple[str, str, str]:
        return names.itemset(self.x.itemset), names.itemset(self.y.itemset), names.itemset(self.union)

    def narrate(self, names: Names) -> str:
        x, y, _ = self.spelled(names)
        return f"{x} is in {self.x.rows.phrase} and {y} is in {self.y.rows.phrase}; they share {self.shared.phrase}."


@dataclass(frozen=True)
class Intersected(Comparison):
    grain = Grain.DETAIL
    line = "intersect"

    @property
    def cost(self) -> Cost:
        return Cost(generated=1, counted=1, comparisons=1)


@dataclass(frozen=True)
class Infrequent(Comparison):
    line = "infrequent"
    min_count: int

    def narrate(self, names: Names) -> str:
        x, y, union = self.spelled(names)
        return (
            f"{x} and {y} give {union}, which is not frequent: "
            f"its count of {self.shared.count:,} is below the minimum of {self.min_count:,}."
        )


@dataclass(frozen=True)
class Property(Comparison):
    """The union is frequent, and the relation of the two row sets says what to do."""

    number: ClassVar[int]
    symbol: ClassVar[str]
    removes_y: ClassVar[bool]

    def finding(self, names: Names) -> str:
        x, y, _ = self.spelled(names)
        relation = _RELATIONS[self.symbol]
        return f"Property {self.number}: {x} ({self.x.rows.phrase}) {relation} {y} ({self.y.rows.phrase})"

    def fate_of_y(self, names: Names) -> str:
        return f"{names.itemset(self.y.itemset)} {'is removed' if self.removes_y else 'stays'}"

    @property
    def cost(self) -> Cost:
        return Cost(pruned=int(self.removes_y))


@dataclass(frozen=True)
class Replaced(Property):
    """X becomes the union. `children` are its children under their new names."""

    children: tuple[Pair, ...]

    def narrate(self, names: Names) -> str:
        x, _, union = self.spelled(names)
        renamed = some_sets([child.itemset for child in self.children], names)
        children = f", its {agreeing(len(self.children), 'child becomes', 'children become')} {renamed},"
        return (
            f"{self.finding(names)}, so {x} becomes {union}{children if renamed else ''} and {self.fate_of_y(names)}."
        )


@dataclass(frozen=True)
class Branched(Property):
    child: Pair

    def narrate(self, names: Names) -> str:
        x, _, union = self.spelled(names)
        return (
            f"{self.finding(names)}, so {union}, with a count of {self.shared.count:,}, "
            f"becomes a child of {x}, and {self.fate_of_y(names)}."
        )


class Property1(Replaced):
    line, number, symbol, removes_y = "property1", 1, "=", True


class Property2(Replaced):
    line, number, symbol, removes_y = "property2", 2, "⊂", False


class Property3(Branched):
    line, number, symbol, removes_y = "property3", 3, "⊃", True


class Property4(Branched):
    line, number, symbol, removes_y = "property4", 4, "≠", False


@dataclass(frozen=True)
class Closed(Event):
    line = "finish"
    node: Pair

    def narrate(self, names: Names) -> str:
        return (
            f"{names.itemset(self.node.itemset)} is finished and closed, with a count of {self.node.rows.count:,}: "
            f"no closed set found so far contains it and is in the same {self.node.rows.phrase}."
        )


@dataclass(frozen=True)
class Subsumed(Event):
    line = "finish"
    node: Pair
    by: Pair

    def narrate(self, names: Names) -> str:
        return (
            f"{names.itemset(self.node.itemset)} is subsumed: the closed set {names.itemset(self.by.itemset)} "
            f"contains it and is in the same {self.node.rows.phrase}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(pruned=1)


@dataclass(frozen=True)
class CharmFinished(Event):
    grain = Grain.PHASE
    line = "closed"
    closed: int

    def narrate(self, names: Names) -> str:
        return f"Every node is finished, and CHARM ends with {counted(self.closed, 'closed set')}."
