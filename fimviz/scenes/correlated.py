"""The search for correlated itemsets on the lattice."""

from collections.abc import Container
from itertools import combinations

from fimviz.analysis.correlated import supported_sets
from fimviz.measures.chi_square import contributions, expected_cells, holds
from fimviz.measures.wording import format_count, format_value
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.scenes.labels import short_names
from fimviz.scenes.lattice import add_lattice
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Link, Status
from fimviz.textbook.candidates import immediate_subsets
from fimviz.textbook.correlated import Criteria
from fimviz.textbook.correlated_events import (
    PSEUDOCODE,
    BorderFound,
    Dropped,
    ItemsChosen,
    LevelListed,
    NotSignificant,
    Significant,
    Tabled,
    narrated_search,
)
from fimviz.trace import Event


def correlated_scene(db: Transactions, criteria: Criteria) -> Scene:
    """`db` holds just the items to draw."""
    events = list(narrated_search(db, criteria))
    fold = _Fold(db, supported_sets(db, criteria), [each.itemset for each in events if isinstance(each, Significant)])
    for event in events:
        fold.apply(event)
        tags = {Significant: ["significant"], Dropped: ["dropped"]}.get(type(event), [])
        fold.scene.narrate(event, db.names, tags)
    return fold.scene


class _Fold:
    def __init__(self, db: Transactions, supported: Container[Itemset], border: list[Itemset]) -> None:
        items = range(len(db.labels))
        self.sets = [itemset for size in items for itemset in combinations(items, size + 1)]
        self.short = short_names(db.labels)
        self.found: list[Itemset] = []
        stops = {"significant": "next significant set", "dropped": "next dropped set"}
        self.scene = Scene("Correlated itemsets", code=PSEUDOCODE, stops=stops, key=self.short.key)
        self.scene.legend.update(
            {
                Status.CANDIDATE: "candidate",
                Status.FREQUENT: "open",
                Status.FLAGGED: "significant",
                Status.FAILED: "dropped",
                ("border", "purple"): "correlation border",
                ("dashed border", "blue"): "support border",
            }
        )
        # Supported sets go left and correlated ones right, so that each border is as near one line as it can be.
        correlated = self._above(border)
        leftness = {each: 2 * (each not in correlated) + (each in supported) for each in self.sets}
        add_lattice(self.scene, self.sets, db.names, self.short, Status.UNSEEN, leftness)
        self.scene.region("support", [each for each in self.sets if each in supported], "dashed border", "blue")
        self.cells = self.scene.table("")
        self.border = self.scene.table("Minimal correlated sets", ["set", "χ²", "p"])

    def _above(self, border: list[Itemset]) -> list[Itemset]:
        return [each for each in self.sets if any(set(least) <= set(each) for least in border)]

    def apply(self, event: Event) -> None:
        scene = self.scene
        match event:
            case ItemsChosen(kept, rare):
                for item in kept + rare:
                    scene.decide(item, Status.FREQUENT if item in kept else Status.FAILED)
            case LevelListed(candidates):
                self.cells.clear()
                for candidate in candidates:
                    scene.update(candidate, Status.CANDIDATE)
                    for subset in immediate_subsets(candidate):
                        scene.link(subset, candidate, Link.PLAIN)
            case Dropped(itemset):
                scene.decide(itemset, Status.FAILED)
                scene.ring(itemset, tone="orange")
            case Tabled(itemset):
                self._show_table(event)
                scene.ring(itemset)
            case NotSignificant(itemset, chi_square):
                scene.decide(itemset, Status.FREQUENT, note=f"χ² {format_value(chi_square, 2)}")
                scene.ring(itemset)
            case Significant(itemset, chi_square):
                self.found.append(itemset)
                scene.decide(itemset, Status.FLAGGED, note=f"χ² {format_value(chi_square, 2)}")
                scene.ring(itemset, tone="purple")
                scene.region("correlated", self._above(self.found), "border", "purple")
                numbers = format_value(chi_square), format_value(event.p, 2)
                self.border.put(itemset, self.short.itemset(itemset), *numbers, status=Status.FLAGGED)
            case BorderFound():
                self.cells.clear()

    def _show_table(self, event: Tabled) -> None:
        """A count under the minimum is marked."""
        labels = [self.short.item(item) for item in event.itemset]
        columns = holds(len(labels)), event.cells.tolist(), expected_cells(event.cells), contributions(event.cells)
        self.cells.clear()
        self.cells.head(f"Table of {self.short.itemset(event.itemset)}", ["cell", "rows", "expected", "adds to χ²"])
        for cell, (held, count, expected, part) in reversed(list(enumerate(zip(*columns, strict=True)))):
            name = " ".join(label if present else f"¬{label}" for label, present in zip(labels, held, strict=True))
            rows = count if count >= event.criteria.min_count else (f"{count:,}", Status.FAILED)
            self.cells.put(cell, name, rows, format_count(round(expected, 1)), f"{part:,.2f}")
