"""Sampling on the lattice: the sample's border, the verdicts on all rows, and the border's repair."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from fimviz.analysis.speedups.sampling import PSEUDOCODE, BorderFormed, Drawn, SampleMined
from fimviz.analysis.speedups.verdicts import BorderMoved, Settled, Verdict
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import Names
from fimviz.model.types import Itemset
from fimviz.scenes.lattice import add_lattice
from fimviz.scenes.speedups.verdicts import list_rows, status_of
from fimviz.scenes.status import Status
from fimviz.scenes.textbook.fold import Fold, check_drawable
from fimviz.trace import Event

# With more items than this in play, only the sets that are counted are drawn.
_WHOLE_LATTICE_ITEMS = 5
_COUNTERS = {Status.FAILED: "false alarms", Status.FLAGGED: "misses"}


class SamplingFold(Fold):
    stops = {"repair": "next repair"}  # noqa: RUF012
    costs = ("passes",)

    def __init__(self, names: Names) -> None:
        super().__init__("Sampling with correction", PSEUDOCODE, names)
        self._sample = self.scene.table("The sample", ["row", "items"])
        self._verdicts = Counter[Status]()
        self._frequent: list[Itemset] = []
        self.scene.legend.update(
            {
                Status.CANDIDATE: "in S",
                Status.BORDER: "negative border",
                Status.FREQUENT: "frequent",
                Status.FAILED: "false alarm",
                Status.FLAGGED: "miss",
                Status.INFREQUENT: "infrequent",
                Status.UNSEEN: "never counted",
            }
        )

    def prepare(self, events: Sequence[Event]) -> None:
        # The sample's sets stand to the left, then the misses, so that the border is one line before and after.
        standing = {event.itemset: int(event.frequent) for event in events if isinstance(event, Verdict)}
        for found in (event.found for event in events if isinstance(event, SampleMined)):
            standing |= {itemset: 3 - standing.get(itemset, 0) for itemset in found.sets}
        items = sorted({item for itemset, rank in standing.items() if rank for item in itemset})
        sets = set(standing)
        if len(items) <= _WHOLE_LATTICE_ITEMS:
            sets.update(itemset for size in range(len(items)) for itemset in combinations(items, size + 1))
        check_drawable(len(sets))
        add_lattice(self.scene, sets, self.names, self.short, Status.UNSEEN, standing)
        for status, name in _COUNTERS.items():
            self.scene.count(name, 0, status)

    def apply(self, event: Event) -> None:
        match event:
            case Drawn(sample):
                list_rows(self._sample, sample, self.short)
            case SampleMined(found):
                for itemset, count in found.to_counts().items():
                    self.scene.update(itemset, Status.CANDIDATE, note=f"{count:,}/{found.total:,}")
                self.scene.region("border", found.sets, "border", "blue")
            case BorderFormed(border):
                self._mark_border(border)
            case BorderMoved(fresh):
                self._mark_border(fresh)
                self.scene.ring(*fresh, tone="orange")
                self.scene.region("border", self._frequent, "border", "blue")
            case Verdict():
                self._judge(event)
            case Settled():
                self.scene.region("border", self._frequent, "border", "blue")

    def _mark_border(self, border: ItemLists) -> None:
        for itemset in border:
            self.scene.update(itemset, Status.BORDER)

    def _judge(self, verdict: Verdict) -> None:
        status = status_of(verdict)
        self.scene.decide(verdict.itemset, status, note=f"{verdict.count:,}")
        self.scene.ring(verdict.itemset, tone="purple" if status is Status.FLAGGED else "blue")
        if verdict.frequent:
            self._frequent.append(verdict.itemset)
        self._verdicts[status] += 1
        if status in _COUNTERS:
            self.scene.count(_COUNTERS[status], self._verdicts[status], status)
