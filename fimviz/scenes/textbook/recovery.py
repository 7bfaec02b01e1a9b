"""The frequent sets growing back from the closed ones."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from fimviz.model.names import Names
from fimviz.model.types import Itemset
from fimviz.scenes.status import Link, Status
from fimviz.scenes.textbook.fold import Fold
from fimviz.scenes.textbook.lattices import add_sorted_lattice
from fimviz.textbook.recovery import PSEUDOCODE, ClosedGiven, CountInherited, CountKnown, LevelListed
from fimviz.trace import Event


class RecoveryFold(Fold):
    stops: ClassVar[Mapping[str, str]] = {"inherit": "next recovered count"}
    costs = ("generated", "comparisons")

    def __init__(self, names: Names) -> None:
        super().__init__("Frequent sets from the closed sets", PSEUDOCODE, names)
        self._closed = self.scene.table("Closed sets", ["set", "count"])
        self._level = self.scene.table("", ["set", "count"])
        self.scene.legend.update(
            {
                Status.CLOSED: "closed: count given",
                Status.UNSEEN: "not reached",
                Status.CANDIDATE: "count unknown",
                Status.FREQUENT: "count recovered",
            }
        )

    def prepare(self, events: Sequence[Event]) -> None:
        sets: set[Itemset] = set()
        for event in events:
            match event:
                case ClosedGiven(itemsets) | LevelListed(_, itemsets):
                    sets.update(itemsets)
        add_sorted_lattice(self.scene, sets, self.names, self.short, Status.UNSEEN)
        self.scene.captions.update({len(itemset): f"F({len(itemset)})" for itemset in sets})

    def apply(self, event: Event) -> None:
        match event:
            case ClosedGiven(closed):
                for itemset, count in closed.items():
                    self.scene.update(itemset, Status.CLOSED, note=f"{count:,}")
                    self._closed.put(itemset, self.short.itemset(itemset), count, status=Status.CLOSED)
            case LevelListed(size, itemsets):
                self._level.clear()
                self._level.head(f"F({size})", ["set", "count"])
                for itemset in itemsets:
                    self._level.put(itemset, self.short.itemset(itemset), "?", status=Status.CANDIDATE)
                    if itemset not in self._closed:
                        self.scene.update(itemset, Status.CANDIDATE, note="?")
            case CountKnown(itemset, count):
                self._settle(itemset, count, Status.CLOSED)
            case CountInherited(itemset, count, supersets):
                self._settle(itemset, count, Status.FREQUENT)
                for superset in supersets:
                    self.scene.beam(itemset, superset, Link.ACTIVE if supersets[superset] == count else Link.PLAIN)
                self.scene.link(itemset, max(supersets, key=supersets.__getitem__), Link.LIVE)

    def _settle(self, itemset: Itemset, count: int, status: Status) -> None:
        self.scene.decide(itemset, status, note=f"{count:,}")
        self.scene.ring(itemset)
        self._level.put(itemset, self.short.itemset(itemset), count, status=status)
