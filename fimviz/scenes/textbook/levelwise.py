"""The level-wise loop on the itemset lattice, beside the data and the tables C(k) and F(k)."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.scenes.status import Link, Status
from fimviz.scenes.textbook.fold import Fold
from fimviz.scenes.textbook.lattices import add_sorted_lattice, rule_out
from fimviz.textbook.apriori_tid import TableReplaced
from fimviz.textbook.candidates import immediate_subsets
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
from fimviz.textbook.tally import Counts
from fimviz.trace import Event, Line

# With more items than this, only the sets that are generated are drawn.
WHOLE_LATTICE_ITEMS = 7


class LevelwiseFold(Fold):
    def __init__(self, title: str, code: Sequence[Line], db: Transactions) -> None:
        super().__init__(title, code, db.names)
        self.rows = rows_of(db)
        self.sets: list[Itemset] = []
        self.frequent: Counts = {}
        self.candidates = self.scene.table("C(1)", ["set", "count"])
        self.level = self.scene.table("F(1)", ["set", "count"])
        self.data = self.scene.table("Data", ["row", "items"])
        self._counting: list[Itemset] = []
        self._row_in_hand: Row | None = None
        self.scene.legend.update(
            {
                Status.UNSEEN: "never generated",
                Status.CANDIDATE: "candidate",
                Status.PRUNED: "pruned",
                Status.FAILED: "counted, infrequent",
                Status.FREQUENT: "frequent",
                ("shade", "orange"): "ruled out",
            }
        )

    def prepare(self, events: Sequence[Event]) -> None:
        items = range(len(self.names.labels))
        if len(items) <= WHOLE_LATTICE_ITEMS:
            self.sets = [itemset for size in items for itemset in combinations(items, size + 1)]
        else:
            self.sets = [itemset for event in events for itemset in _generated(event)]
        add_sorted_lattice(self.scene, self.sets, self.names, self.short, Status.UNSEEN)
        self.scene.captions.update({len(itemset): f"k = {len(itemset)}" for itemset in self.sets})
        for row in self.rows:
            self.show_row(row, self.short.itemset(row.items))

    def apply(self, event: Event) -> None:
        rule_out(self.scene, (), ())
        self._put_row_down()
        match event:
            case Listed(size, candidates):
                self._start_level(size)
                for candidate in candidates:
                    self._propose(candidate)
            case JoinStarted(size):
                self._start_level(size)
            case Joined(itemset, left, right):
                self._propose(itemset)
                self._point_at(itemset, (left, right), Link.ACTIVE)
            case Pruned(itemset, missing):
                self.reject(itemset)
                self._point_at(itemset, missing, Link.GUILTY)
                rule_out(self.scene, missing, self.sets)
            case PassStarted(size):
                self._start_pass(size)
            case RowCounted():
                self.count_row(event)
            case Judged():
                self._judge(event)
            case LevelFinished(frequent=frequent):
                self.scene.ring(*frequent)
            case SearchFinished():
                self._finish()

    def reject(self, itemset: Itemset) -> None:
        """Strike out a candidate that will not be counted."""
        self._counting.remove(itemset)
        self.scene.decide(itemset, Status.PRUNED)
        self.candidates.put(itemset, self.short.itemset(itemset), "–", status=Status.PRUNED)

    def show_row(self, row: Row, contents: str, status: Status = Status.PLAIN) -> None:
        weight = f" ×{row.weight:,}" if row.weight != 1 else ""
        self.data.put(row.position, row.name + weight, contents, status=status)

    def count_row(self, event: RowCounted) -> None:
        for itemset, count in event.hits.to_counts().items():
            self._show_count(itemset, count)
            self.scene.ring(itemset, tone="green")
        self.data.mark(event.row.position, Status.MATCHED)
        self._row_in_hand = event.row

    def _put_row_down(self) -> None:
        if self._row_in_hand:
            self.data.mark(self._row_in_hand.position, Status.PLAIN)
            self._row_in_hand = None

    def _start_level(self, size: int) -> None:
        self._counting = []
        self.candidates.clear()
        self.candidates.head(f"C({size})", ["set", "count"])

    def _propose(self, itemset: Itemset) -> None:
        self._counting.append(itemset)
        self.scene.update(itemset, Status.CANDIDATE)
        self.candidates.put(itemset, self.short.itemset(itemset), "?", status=Status.CANDIDATE)

    def _point_at(self, itemset: Itemset, subsets: Sequence[Itemset], link: Link) -> None:
        for subset in subsets:
            if subset in self.scene:
                self.scene.ring(subset, tone="orange" if link is Link.GUILTY else "blue")
                self.scene.beam(subset, itemset, link)

    def _start_pass(self, size: int) -> None:
        self.level.clear()
        self.level.head(f"F({size})", ["set", "count"])
        for itemset in self._counting:
            self._show_count(itemset, 0)

    def _show_count(self, itemset: Itemset, count: int) -> None:
        self.scene.update(itemset, note=f"{count:,}")
        self.candidates.put(itemset, self.short.itemset(itemset), count, status=Status.CANDIDATE)

    def _judge(self, event: Judged) -> None:
        itemset, status = event.itemset, Status.FREQUENT if event.frequent else Status.FAILED
        self.scene.decide(itemset, status)
        self.scene.ring(itemset, tone="blue" if event.frequent else "orange")
        self.candidates.mark(itemset, status)
        if not event.frequent:
            rule_out(self.scene, [itemset], self.sets)
            return
        self.frequent[itemset] = event.count
        self.level.put(itemset, self.short.itemset(itemset), event.count, status=status)
        for subset in filter(None, immediate_subsets(itemset)):
            self.scene.link(subset, itemset, Link.LIVE)

    def _finish(self) -> None:
        self.candidates.clear()
        self.level.clear()
        self.level.head("Frequent sets", ["set", "count"])
        for itemset, count in self.frequent.items():
            self.level.put(itemset, self.short.itemset(itemset), count, status=Status.FREQUENT)


class TidFold(LevelwiseFold):
    """The table of the data turns into the shrinking table T(k)."""

    def prepare(self, events: Sequence[Event]) -> None:
        super().prepare(events)
        self._emptied: list[Row] = []

    def apply(self, event: Event) -> None:
        super().apply(event)
        match event:
            case PassStarted(size):
                self.data.head(f"{f'T({size - 1})' if size > 1 else 'Data'} → T({size})", ["row", "holds"])
            case TableReplaced(size):
                self.data.head(f"T({size})", ["row", "holds"])
                while self._emptied:
                    self.data.drop(self._emptied.pop().position)

    def count_row(self, event: RowCounted) -> None:
        super().count_row(event)
        held = ", ".join(map(self.short.itemset, event.hits.to_counts()))
        self.show_row(event.row, held or "nothing", Status.MATCHED if held else Status.REMOVED)
        if not held:
            self._emptied.append(event.row)
            self._row_in_hand = None


def _generated(event: Event) -> Iterable[Itemset]:
    match event:
        case Listed(candidates=candidates):
            return candidates
        case Joined(itemset):
            return [itemset]
    return []
