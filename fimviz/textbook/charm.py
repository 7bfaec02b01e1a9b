"""CHARM (Zaki and Hsiao 2002): the closed sets, from a tree of itemsets paired with their rows."""

from itertools import count
from typing import Literal

from fimviz.model.types import Itemset
from fimviz.textbook.charm_events import (
    CharmFinished,
    CharmStarted,
    Closed,
    Extending,
    Infrequent,
    Intersected,
    Pair,
    Property1,
    Property2,
    Property3,
    Property4,
    Subsumed,
    united,
)
from fimviz.textbook.rows import Columns, RowSet
from fimviz.textbook.tally import Counts
from fimviz.trace import Line, Steps
lazy from fimviz.model.transactions import Transactions

Order = Literal["alphabetical", "support"]

PSEUDOCODE = (
    Line("start", 0, "pair each frequent item with its rows t"),
    Line("extend", 0, "for each node X, and each later sibling Y:"),
    Line("intersect", 1, "t(XY) ← t(X) ∩ t(Y)"),
    Line("infrequent", 1, "too few rows: go on"),
    Line("property1", 1, "(1) t(X) = t(Y): X becomes XY, remove Y"),
    Line("property2", 1, "(2) t(X) ⊂ t(Y): X becomes XY"),
    Line("property3", 1, "(3) t(X) ⊃ t(Y): child XY, remove Y"),
    Line("property4", 1, "(4) neither: child XY"),
    Line("finish", 0, "after its children, X is closed unless subsumed"),
    Line("closed", 0, "return the closed sets"),
)


class Charm:
    def __init__(self, db: Transactions, min_count: int, order: Order = "support") -> None:
        self.min_count = min_count
        self.order = order
        self._columns = Columns(db, min_count)
        self._ids = count()
        self._closed: dict[int, Pair] = {}

    def steps(self) -> Steps[Counts]:
        items = self._columns.of_item.items()
        roots = self._ordered([self._node((item,), self._columns.row_set(bits)) for item, bits in items])
        yield CharmStarted(tuple(roots), self.order == "support", self.min_count)
        yield from self._extend(roots)
        yield CharmFinished(len(self._closed))
        return {node.itemset: node.rows.count for node in self._closed.values()}

    def _extend(self, siblings: list[Pair]) -> Steps[None]:
        while siblings:
            x, *later = siblings
            if later:
                yield Extending(x, len(later))
            x, children, siblings = yield from self._compare(x, later)
            yield from self._extend(self._ordered(children))
            found = self._closed.setdefault(x.rows.bits, x)
            yield Closed(x) if found is x else Subsumed(x, found)

    def _compare(self, x: Pair, later: list[Pair]) -> Steps[tuple[Pair, list[Pair], list[Pair]]]:
        """X as it ends up, its children, and the later siblings that stay."""
        children: list[Pair] = []
        staying: list[Pair] = []
        for y in later:
            shared = self._columns.row_set(x.rows.bits & y.rows.bits)
            yield Intersected(x, y, shared)
            x_within_y, y_within_x = shared.bits == x.rows.bits, shared.bits == y.rows.bits
            if shared.count < self.min_count:
                yield Infrequent(x, y, shared, self.min_count)
            elif x_within_y:
                children = [child.with_items(y.itemset) for child in children]
                yield (Property1 if y_within_x else Property2)(x, y, shared, tuple(children))
                x = x.with_items(y.itemset)
            else:
                children.append(self._node(united(x.itemset, y.itemset), shared))
                yield (Property3 if y_within_x else Property4)(x, y, shared, children[-1])
            if not y_within_x:
                staying.append(y)
        return x, children, staying

    def _node(self, itemset: Itemset, rows: RowSet) -> Pair:
        return Pair(next(self._ids), itemset, rows)

    def _ordered(self, nodes: list[Pair]) -> list[Pair]:
        return sorted(nodes, key=lambda node: node.rows.count) if self.order == "support" else nodes
