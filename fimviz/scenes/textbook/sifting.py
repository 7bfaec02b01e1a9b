"""The closed or the maximal pass, on the lattice of the frequent sets."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from fimviz.model.names import Names
from fimviz.model.types import Kind
from fimviz.scenes.status import Link, Status
from fimviz.scenes.textbook.fold import Fold
from fimviz.scenes.textbook.lattices import add_sorted_lattice
from fimviz.textbook.sifting import ADJECTIVES, NOUNS, SiftStarted, Spared, Struck, by_size, pseudocode
from fimviz.textbook.tally import Counts
from fimviz.trace import Event


class SiftingFold(Fold):
    stops: ClassVar[Mapping[str, str]] = {"strike": "next strike", "spare": "next survivor"}
    costs = ("comparisons",)

    def __init__(self, kind: Kind, frequent: Counts, names: Names) -> None:
        title = f"{NOUNS[kind].capitalize()}s"
        super().__init__(f"{title} from the frequent sets", pseudocode(kind), names)
        self._frequent = frequent
        self._levels = by_size(frequent)
        self._winning = Status.MAXIMAL if kind == "maximal" else Status.CLOSED
        self._struck = self._spared = 0
        self._level = self.scene.table("F(1)", ["set", "count"])
        self._kept = self.scene.table(title, ["set", "count"])
        self.scene.legend.update(
            {Status.FREQUENT: "frequent", Status.REMOVED: f"not {ADJECTIVES[kind]}", self._winning: ADJECTIVES[kind]}
        )

    def prepare(self, events: Sequence[Event]) -> None:
        add_sorted_lattice(self.scene, self._frequent, self.names, self.short, Status.FREQUENT)
        self.scene.captions.update({size: f"F({size})" for size in self._levels})
        for itemset, count in self._frequent.items():
            self.scene.update(itemset, note=f"{count:,}")

    def apply(self, event: Event) -> None:
        match event:
            case SiftStarted(size=size):
                self._level.clear()
                self._level.head(f"F({size})", ["set", "count"])
                for itemset, count in self._levels[size].items():
                    self._level.put(itemset, self.short.itemset(itemset), count, status=Status.FREQUENT)
                self.scene.ring(*self._levels[size])
            case Struck(itemset=itemset, witness=witness):
                self._struck += 1
                self.scene.decide(itemset, Status.REMOVED)
                self._level.mark(itemset, Status.REMOVED)
                if witness:
                    self.scene.ring(witness, tone="orange")
                    self.scene.beam(itemset, witness, Link.GUILTY)
            case Spared(itemset=itemset, count=count, neighbours=neighbours):
                self._spared += 1
                self.scene.decide(itemset, self._winning)
                self.scene.ring(itemset)
                self._level.mark(itemset, self._winning)
                self._kept.put(itemset, self.short.itemset(itemset), count, status=self._winning)
                for neighbour in filter(None, neighbours):
                    self.scene.beam(itemset, neighbour)
        self.scene.count("struck", self._struck, Status.REMOVED)
        self.scene.count("kept", self._spared, self._winning)
