"""Partition: the parts side by side with their local winners, and the union of those below."""

import math
import textwrap
from collections import Counter
from collections.abc import Sequence

from fimviz.analysis.speedups.partition import PSEUDOCODE, Dealt, PartMined, United
from fimviz.analysis.speedups.verdicts import Verdict
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.scenes.speedups.verdicts import list_rows, status_of
from fimviz.scenes.status import Link, Status
from fimviz.scenes.textbook.fold import Fold, check_drawable
from fimviz.trace import Event

_MOST_LISTED_ROWS = 8
_PART_GAP = 0.6


class PartitionFold(Fold):
    """A candidate's key is its itemset, and a local winner's is (part, itemset)."""

    stops = {"count": "next verdict"}  # noqa: RUF012
    costs = ("passes",)

    def __init__(self, parts: Sequence[Transactions]) -> None:
        super().__init__("Partition", PSEUDOCODE, parts[0].names)
        self._parts = parts
        self._verdicts = Counter[Status]()
        self._data = self.scene.table("The deal", ["part", "row", "items"])
        self.scene.legend.update(
            {
                Status.MATCHED: "local winner",
                Status.CANDIDATE: "candidate",
                Status.FREQUENT: "frequent",
                Status.FAILED: "fails pass 2",
            }
        )

    def prepare(self, events: Sequence[Event]) -> None:
        winners = [event.winners.to_counts() for event in events if isinstance(event, PartMined)]
        union = sorted({itemset for each in winners for itemset in each}, key=lambda itemset: (len(itemset), itemset))
        nodes = sum(map(len, winners)) + len(union)
        check_drawable(nodes)
        across = max(1, round(max(10, math.sqrt(2.4 * nodes)) / len(winners)))
        depth = math.ceil(max(map(len, winners)) / across)
        width = len(winners) * (across + _PART_GAP) - _PART_GAP
        for part, own in enumerate(winners):
            left = part * (across + _PART_GAP)
            self.scene.add(part, f"Part {part + 1}", note=self._rows_text(part, across), order=left + across / 2)
            self._add_block([(part, itemset) for itemset in own], list(own), 1, left, across)
        self.scene.add("union", "Union", Status.HIDDEN, level=depth + 1, order=width / 2)
        self._add_block(union, union, depth + 2, (width - int(width)) / 2, int(width))
        self._winners = winners

    def apply(self, event: Event) -> None:
        match event:
            case Dealt():
                for part, rows in enumerate(self._parts):
                    list_rows(self._data, rows, self.short, part + 1)
                    self.scene.region(part, [part], "shade", "grey")
            case PartMined(part, winners):
                self.scene.update(part, label=f"Part {part + 1}: needs {winners.min_count:,}")
                self.scene.ring(part, tone="green")
                for itemset, count in self._winners[part].items():
                    self.scene.update((part, itemset), Status.MATCHED, note=f"{count:,}")
                self.scene.region(part, [part, *((part, each) for each in winners.sets)], "shade", "grey")
            case United(candidates):
                self.scene.update("union", Status.HEADING, label="Union of the winners, counted on all rows")
                for itemset in candidates:
                    self.scene.update(itemset, Status.CANDIDATE, note="?")
                self.scene.count("candidates", len(candidates), Status.CANDIDATE)
            case Verdict(itemset):
                self._judge(itemset, event)

    def _judge(self, itemset: Itemset, verdict: Verdict) -> None:
        status = status_of(verdict)
        self.scene.decide(itemset, status, note=f"{verdict.count:,}")
        self.scene.ring(itemset, tone="blue" if verdict.frequent else "orange")
        for part, own in enumerate(self._winners):
            if itemset in own:
                self.scene.decide((part, itemset), Status.MATCHED if verdict.frequent else Status.REMOVED)
                self.scene.beam((part, itemset), itemset, Link.ACTIVE if verdict.frequent else Link.GUILTY)
        self._verdicts[status] += 1
        self.scene.count("frequent" if verdict.frequent else "false alarms", self._verdicts[status], status)

    def _add_block(self, keys: Sequence[object], sets: Sequence[Itemset], top: int, left: float, across: int) -> None:
        """Rows of `across` nodes, the last one centred."""
        for at, (key, itemset) in enumerate(zip(keys, sets, strict=True)):
            row, column = divmod(at, across)
            indent = max(0, (row + 1) * across - len(keys)) / 2
            label, name = self.short.itemset(itemset), self.names.itemset(itemset)
            self.scene.add(key, label, Status.HIDDEN, name=name, level=top + row, order=left + indent + column + 0.5)

    def _rows_text(self, part: int, across: int) -> str:
        rows = self._parts[part]
        if len(rows) > _MOST_LISTED_ROWS or rows.total != len(rows):
            return counted(rows.total, "row")
        return textwrap.fill("  ".join(map(self.short.itemset, rows.rows)), 7 * across, break_long_words=False)
