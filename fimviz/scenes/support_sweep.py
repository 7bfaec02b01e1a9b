"""The lattice under a rising support threshold: one frame for each count at which something changes."""

import textwrap
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from fimviz.analysis.lattice.standing import Label, Standing
from fimviz.analysis.lattice.views import View
from fimviz.measures.wording import clipped, format_share
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.scenes.labels import short_names
from fimviz.scenes.lattice import add_lattice
from fimviz.scenes.row_table import MOST_ROWS_LISTED, list_rows
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Link, Status, Tone

STATUSES: dict[Label, Status] = {
    "frequent": Status.FREQUENT,
    "closed": Status.CLOSED,
    "maximal": Status.MAXIMAL,
    "negative border": Status.BORDER,
    "infrequent": Status.INFREQUENT,
}

_CLASS_TONES: tuple[Tone, ...] = ("green", "purple", "orange", "sky", "gold", "grey")

EVERY_COUNT_UP_TO = 60
_MOST_ROWS_IN_A_NODE = 9
_MOST_SETS_WITH_ROWS = 63
_MOST_ITEMS_SPELT_OUT = 64
_MOST_ITEMS_ON_TWO_LINES = 16
# Past this, the edges among infrequent sets would only fog the picture.
_MOST_SETS_WITH_ALL_EDGES = 130


class Sizes(NamedTuple):
    frequent: int
    closed: int
    maximal: int


def thresholds_of(view: View, total: int, including: int) -> list[int]:
    """Every count on small data. Else the counts where a label changes, and the one that the visitor asked for."""
    if total <= EVERY_COUNT_UP_TO:
        return sorted({*range(view.floor, total + 1), including})
    turns = {count for one in view.standings for count in one.turning_points}
    stops = {view.floor, *turns, min(max(turns, default=0) + 1, total)}
    return sorted({including, *(count for count in stops if view.floor <= count <= total)})


class SupportSweep:
    """`scene` is the film, and `sizes` has the number of drawn sets of each kind at each threshold."""

    def __init__(self, db: Transactions, view: View, thresholds: Sequence[int], classes: bool = False) -> None:
        self._db, self._view = db, view
        self._short = short_names(db.labels, sorted(view.items, key=lambda item: -db.item_counts[item]))
        self.scene = Scene("The itemset lattice", slider="Minimum support", key=self._short.key)
        self.scene.kin = ("subsets", "supersets")
        self.sizes: list[Sizes] = []
        self._labels: dict[Itemset, Label] = {}
        self._frequent: set[Itemset] = set()
        self._classes = _closure_classes(view) if classes else {}
        self._with_rows = len(db) <= _MOST_ROWS_IN_A_NODE and len(view.standings) <= _MOST_SETS_WITH_ROWS
        self._singles = sum(len(one.itemset) == 1 for one in view.standings)
        self._add_nodes()
        self._add_legend()
        due: list[list[Standing]] = [list(view.standings), *([] for _ in thresholds)]
        for one in view.standings:
            for at in {bisect_right(thresholds, count) for count in one.turning_points} - {0}:
                due[at].append(one)
        for min_count, changing in zip(thresholds, due, strict=False):
            for one in changing:
                self._relabel(one, min_count)
            self._end_frame(min_count)

    def _add_nodes(self) -> None:
        db, scene, view = self._db, self.scene, self._view
        counts = {one.itemset: one.count for one in view.standings}
        add_lattice(scene, [(), *counts], db.names, self._short, Status.PLAIN, counts)
        # Among sets of equal count, those of one class stand side by side.
        for at, (members, _) in enumerate(self._classes.values(), 1):
            for member in members:
                scene.graph.nodes[member]["order"] += at / (len(self._classes) + 1)
        scene.targets[()].hover = "The empty set"
        scene.explain((), f"∅, the empty set, is in all {counted(db.total, 'row')}; it is never listed as a result.")
        listed = list_rows(scene, db, view.items, self._short, numbered=self._with_rows)
        for itemset, count in counts.items():
            rows = [row for row in listed if row.items.issuperset(itemset)]
            names = [row.name for row in rows]
            scene.update(itemset, note=self._note(itemset, count, names))
            target = scene.targets[itemset]
            target.rows = tuple(row.channel for row in rows)
            target.hover = f"in {_share(count, db.total)}"
            if names and len(db) <= MOST_ROWS_LISTED:
                target.hover += f": {', '.join(names)}"

    def _note(self, itemset: Itemset, count: int, rows: list[str]) -> str:
        note = f"{count:,} · {''.join(rows)}" if self._with_rows and rows else f"{count:,}"
        if len(itemset) == 1 and self._short.key and self._singles <= _MOST_ITEMS_SPELT_OUT:
            width, two_lines = 17 if self._singles <= 6 else 12, self._singles <= _MOST_ITEMS_ON_TWO_LINES
            return f"{_fitted(self._db.labels[itemset[0]], width, two_lines)}\n{note}"
        return note

    def _add_legend(self) -> None:
        db, scene, view = self._db, self.scene, self._view
        scene.legend.update({status: label for label, status in STATUSES.items() if label not in view.hidden})
        if "negative border" not in view.hidden:
            scene.legend["border", "blue"] = "border"
        if self._classes:
            scene.legend["class", "green"] = "one closure"
        part = f"{len(view.items)} of {len(db.labels):,} items. " if len(view.items) < len(db.labels) else ""
        if view.standings:
            scene.corner = f"{part}Under a set: its count" + " · its rows" * self._with_rows

    def _relabel(self, one: Standing, min_count: int) -> None:
        scene, itemset = self.scene, one.itemset
        label = self._labels[itemset] = one.label(min_count)
        scene.update(itemset, Status.HIDDEN if label in self._view.hidden else STATUSES[label])
        scene.explain(itemset, one.reason(self._db.names, min_count))
        if one.count >= min_count:
            self._frequent.add(itemset)
            link = Link.FAINT if self._classes else Link.LIVE
        else:
            self._frequent.discard(itemset)
            link = Link.FAINT if len(self._view.standings) <= _MOST_SETS_WITH_ALL_EDGES else Link.HIDDEN
        for subset in scene.graph.predecessors(itemset):
            scene.link(subset, itemset, link)
        if itemset in self._classes:
            members, tone = self._classes[itemset]
            scene.region(("class", itemset), members if one.count >= min_count else (), "class", tone)

    def _end_frame(self, min_count: int) -> None:
        scene, total = self.scene, self._db.total
        tally = Counter(self._labels.values())
        sizes = Sizes(len(self._frequent), tally["closed"] + tally["maximal"], tally["maximal"])
        self.sizes.append(sizes)
        for (label, status), size in zip(STATUSES.items(), sizes, strict=False):
            if label not in self._view.hidden:
                scene.count(label, size, status)
        if "negative border" not in self._view.hidden:
            scene.region("border", {(), *self._frequent}, "border", "blue")
        scene.frame(
            self._sentence(min_count, sizes),
            value=min_count,
            reading=_share(min_count, total),
        )

    def _sentence(self, min_count: int, sizes: Sizes) -> str:
        opening = f"At a minimum of {counted(min_count, 'row')}"
        if not sizes.frequent:
            return f"{opening}, no drawn set is frequent; lower the minimum support to bring some in."
        maximal = f"{sizes.maximal:,} of those maximal"
        if "frequent" in self._view.hidden:
            return f"{opening}, {_are(sizes.closed)} closed and frequent, and {maximal}."
        frequent = _are(sizes.frequent)
        if not self._view.hidden:
            drawn = counted(len(self._view.standings), "drawn set")
            frequent = f"{sizes.frequent:,} of {drawn} {'is' if sizes.frequent == 1 else 'are'}"
        return f"{opening}, {frequent} frequent, {sizes.closed:,} of them closed and {maximal}."


def _share(count: int, total: int) -> str:
    return f"{count:,} of {counted(total, 'row')} ({format_share(count / total)})"


def _are(count: int) -> str:
    return f"{counted(count, 'set')} {'is' if count == 1 else 'are'}"


def _fitted(name: str, width: int, two_lines: bool = False) -> str:
    words = " ".join(name.split())
    if len(words) <= width or not two_lines:
        return clipped(words, width)
    first = textwrap.wrap(words, width)[0]
    return f"{first}\n{_fitted(words.removeprefix(first), width)}"


def _closure_classes(view: View) -> dict[Itemset, tuple[list[Itemset], Tone]]:
    """Each group of sets with one closure, and its colour, under its first member."""
    groups: dict[Itemset, list[Itemset]] = {}
    for one in sorted(view.standings, key=lambda one: -one.count):
        groups.setdefault(one.closure, []).append(one.itemset)
    classes = [members for members in groups.values() if len(members) > 1]
    return {members[0]: (members, tone) for members, tone in zip(classes, cycle(_CLASS_TONES))}
