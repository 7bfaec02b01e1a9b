"""Transaction reduction as a funnel: one level of rows for each pass."""

from collections.abc import Sequence

from fimviz.model.transactions import Transactions
from fimviz.scenes.status import Link, Status
from fimviz.scenes.textbook.fold import Fold, check_drawable
from fimviz.textbook.level_events import Joined, JoinStarted, Judged, LevelFinished, PassStarted, Pruned, RowCounted
from fimviz.textbook.reduction import PSEUDOCODE, RowDropped, RowsReduced
from fimviz.textbook.rows import Row, rows_of
from fimviz.trace import Event

# These belong to Apriori's own lesson, and change nothing in this picture.
SKIPPED = (JoinStarted, Joined, Pruned, Judged)
_MOST_LINKED_ROWS = 16


class ReductionFold(Fold):
    """A node's key is (pass, row)."""

    stops = {"drop": "next drop"}  # noqa: RUF012
    costs = ("passes", "comparisons")

    def __init__(self, db: Transactions) -> None:
        super().__init__("Transaction reduction", PSEUDOCODE, db.names)
        self._rows = {row.position: row for row in rows_of(db)}
        self._linked = len(db) <= _MOST_LINKED_ROWS
        self._pass = self._saved = 0
        self._all_rows = len(db)
        self._frequent = self.scene.table("F(1)", ["set", "count"])
        self.scene.legend.update(
            {
                Status.PLAIN: "to be read",
                Status.MATCHED: "read",
                Status.FREQUENT: "holds a frequent set: kept",
                Status.PRUNED: "holds none: dropped",
            }
        )

    def prepare(self, events: Sequence[Event]) -> None:
        passes = [event for event in events if isinstance(event, PassStarted)]
        check_drawable(sum(each.rows for each in passes))
        self.scene.captions.update({each.size: f"pass {each.size}" for each in passes})
        self._show_counts()
        self._lay_out(1)

    def apply(self, event: Event) -> None:
        match event:
            case PassStarted(size, candidates):
                self._pass = size
                self._saved += candidates * (self._all_rows - len(self._rows))
                self._lay_out(size)
            case RowCounted(row):
                self.scene.update((self._pass, row.position), Status.MATCHED)
                self.scene.ring((self._pass, row.position), tone="green")
            case LevelFinished(size, frequent=frequent):
                self._frequent.clear()
                self._frequent.head(f"F({size})", ["set", "count"])
                for itemset, count in frequent.items():
                    self._frequent.put(itemset, self.short.itemset(itemset), count, status=Status.FREQUENT)
            case RowDropped(row, size):
                del self._rows[row.position]
                self.scene.decide((size, row.position), Status.PRUNED)
                self.scene.ring((size, row.position), tone="orange")
            case RowsReduced(size):
                for position in self._rows:
                    self.scene.decide((size, position), Status.FREQUENT)
        self._show_counts()

    def _lay_out(self, size: int) -> None:
        for position, row in self._rows.items():
            if (size, position) not in self.scene:
                name = f"{row.title} in pass {size}: {self.names.itemset(row.items)}"
                # A few rows stand as till slips, an item to a line.
                label = ("\n".join(map(self.short.item, row.items)) if self._linked else "") or self.short.itemset(
                    row.items
                )
                self.scene.add((size, position), label, note=_row_note(row), name=name, level=size, order=position)
                if size > 1 and self._linked:
                    self.scene.link((size - 1, position), (size, position), Link.LIVE)

    def _show_counts(self) -> None:
        self.scene.count("saved", self._saved)
        self.scene.count("rows left", len(self._rows))


def _row_note(row: Row) -> str:
    return f"×{row.weight:,}" if row.weight != 1 else f"#{row.name[:8]}"
