"""CHARM's tree of itemsets and row sets, beside the two row sets in hand and the closed list."""

from collections.abc import Hashable, Mapping, Sequence
from typing import ClassVar

from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.scenes.scene import struck
from fimviz.scenes.status import Link, Status
from fimviz.scenes.storyboard import Cell
from fimviz.scenes.textbook.fold import Fold, check_drawable
from fimviz.textbook.charm import PSEUDOCODE
from fimviz.textbook.charm_events import (
    Branched,
    CharmFinished,
    CharmStarted,
    Closed,
    Comparison,
    Extending,
    Infrequent,
    Pair,
    Property,
    Replaced,
    Subsumed,
)
from fimviz.textbook.rows import MOST_NAMED_ROWS, RowSet
from fimviz.trace import Event

ROOT = "root"
# In a larger tree, the unions that fail are left out.
MOST_NODES_WITH_FAILURES = 30


class CharmFold(Fold):
    stops: ClassVar[Mapping[str, str]] = {"prune": "next prune", "finish": "next closure test"}

    def __init__(self, db: Transactions) -> None:
        super().__init__("CHARM", PSEUDOCODE, db.names)
        self._db = db
        self._rows_named = len(db) <= MOST_NAMED_ROWS
        self._former: dict[int, list[str]] = {}
        self._aligned = self.scene.table("Row sets")
        self._closed = self.scene.table("Closed sets", ["set", "count", "rows"][: 2 + self._rows_named])
        self.scene.legend.update(
            {
                Status.FREQUENT: "open",
                Status.REMOVED: "removed",
                Status.INFREQUENT: "infrequent",
                Status.PRUNED: "subsumed",
                Status.CLOSED: "closed",
            }
        )

    def prepare(self, events: Sequence[Event]) -> None:
        nodes = sum(isinstance(event, Branched) for event in events)
        check_drawable(nodes)
        failures = sum(isinstance(event, Infrequent) for event in events)
        self._draw_failures = nodes + failures <= MOST_NODES_WITH_FAILURES
        if not self._draw_failures:
            del self.scene.legend[Status.INFREQUENT]
        self.scene.add(ROOT, "∅", Status.PLAIN)

    def apply(self, event: Event) -> None:
        match event:
            case CharmStarted(nodes):
                for node in nodes:
                    self._add(node, ROOT)
            case Extending(node):
                self._aligned.clear()
                self.scene.ring(node.id)
            case Comparison():
                self._compare(event)
            case Closed(node):
                self._finish(node, Status.CLOSED)
                rows, name = node.rows, self.short.itemset(node.itemset)
                self._closed.put(node.id, name, rows.count, *filter(None, [rows.text]), status=Status.CLOSED)
            case Subsumed(node, by):
                self._finish(node, Status.PRUNED)
                self.scene.ring(by.id, tone="orange")
                self.scene.beam(by.id, node.id, Link.GUILTY)
                self._align("Subsumed: the same rows", node, by, node.rows)
            case CharmFinished():
                self._aligned.clear()

    def _compare(self, event: Comparison) -> None:
        x, y = event.x, event.y
        self.scene.ring(x.id)
        self.scene.ring(y.id, tone="purple")
        verdict = "Row sets"
        match event:
            case Infrequent():
                verdict = "Too few rows in both"
                if self._draw_failures:
                    self._add_failure(event)
            case Replaced(children=children):
                for node in (x.with_items(y.itemset), *children):
                    self._rename(node)
            case Branched(child=child):
                self._add(child, x.id)
                self.scene.beam(y.id, child.id)
        if isinstance(event, Property):
            verdict = f"Property {event.number}: t(X) {event.symbol} t(Y)"
            if event.removes_y:
                self.scene.decide(y.id, Status.REMOVED)
        self._align(verdict, x, y, event.shared)

    def _add(self, node: Pair, parent: Hashable) -> None:
        label, name = self.short.itemset(node.itemset), self.names.itemset(node.itemset)
        self.scene.add(node.id, label, Status.FREQUENT, note=_note(node.rows), name=name, parent=parent)
        self._former[node.id] = [label]

    def _add_failure(self, event: Infrequent) -> None:
        key = event.x.id, event.y.id
        label, name = self.short.itemset(event.union), self.names.itemset(event.union)
        self.scene.add(key, label, Status.INFREQUENT, note=_note(event.shared), name=name, parent=event.x.id)
        self.scene.decide(key)
        self.scene.beam(event.y.id, key, Link.GUILTY)

    def _rename(self, node: Pair) -> None:
        label, former = self.short.itemset(node.itemset), self._former[node.id]
        if label != former[-1]:
            self.scene.update(node.id, label="\n".join([*map(struck, former), label]))
            self.scene.targets[node.id].name = self.names.itemset(node.itemset)
            former.append(label)

    def _finish(self, node: Pair, status: Status) -> None:
        self._aligned.clear()
        self.scene.decide(node.id, status)
        self.scene.ring(node.id)

    def _align(self, title: str, x: Pair, y: Pair, shared: RowSet) -> None:
        if self._rows_named:
            columns = [""] * len(self._db)
            lines = [self._row_cells(rows, shared) for rows in (x.rows, y.rows, shared)]
        else:
            columns = ["only X", "both", "only Y"]
            both: Cell = (f"{shared.count:,}", Status.MATCHED)
            lines = [[x.rows.count - shared.count, both, ""], ["", both, y.rows.count - shared.count], ["", both, ""]]
        self._aligned.head(title, ["", *columns] if any(columns) else ())
        titles = (self._title("X", x.itemset), self._title("Y", y.itemset), "both")
        for at, (name, cells) in enumerate(zip(titles, lines, strict=True)):
            self._aligned.put(at, name, *cells)

    def _title(self, letter: str, itemset: Itemset) -> str:
        return f"{letter} = {self.short.itemset(itemset)}"

    def _row_cells(self, rows: RowSet, shared: RowSet) -> list[Cell]:
        cells: list[Cell] = [""] * len(self._db)
        for position in rows.positions:
            status = Status.MATCHED if shared.bits >> position & 1 else Status.FAILED
            cells[position] = self._db.row_name(position), status
        return cells


def _note(rows: RowSet) -> str:
    return (rows.text or f"{rows.count:,}") if rows.count else "none"
