"""A set's label at any threshold, and the reason for it, judged against the whole data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from fimviz.analysis.lattice.patterns import Patterns
from fimviz.model.names import Names, counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset

Label = Literal["infrequent", "negative border", "frequent", "closed", "maximal"]


class Witness(NamedTuple):
    """A set with one item more or less. `undrawn` is the added item, where no set that was asked about has it."""

    itemset: Itemset
    support: int
    undrawn: int | None = None


@dataclass(frozen=True)
class Standing:
    """`supersets` has the commonest superset among the drawn items, then a commoner one beyond them, if they occur."""

    itemset: Itemset
    count: int
    closure: Itemset
    supersets: tuple[Witness, ...]
    rarest_subset: Witness | None

    def superset_reaching(self, count: int) -> Witness | None:
        return next((superset for superset in self.supersets if superset.support >= count), None)

    def label(self, min_count: int) -> Label:
        """The strongest label that holds: a maximal set is closed too, and a closed one frequent."""
        if self.count < min_count:
            blocked = self.rarest_subset is not None and self.rarest_subset.support < min_count
            return "infrequent" if blocked else "negative border"
        if self.superset_reaching(self.count):
            return "frequent"
        return "closed" if self.superset_reaching(min_count) else "maximal"

    @property
    def turning_points(self) -> set[int]:
        """The label and the reason change only as the threshold passes one of these counts."""
        witnesses = (*self.supersets, self.rarest_subset)
        return {self.count, *(witness.support for witness in witnesses if witness)}

    def reason(self, names: Names, min_count: int) -> str:
        """It does not name the threshold, so it stays true until a turning point."""
        name, rows = names.itemset(self.itemset), counted(self.count, "row")
        if self.count < min_count:
            held = f"only {rows}" if self.count else "no row"
            return f"{name} is infrequent: it is in {held}{self._below(names, min_count)}."
        if same := self.superset_reaching(self.count):
            return f"{name} is not closed: {names.itemset(same.itemset)} has the same {rows}{_aside(same, names)}."
        if frequent := self.superset_reaching(min_count):
            superset = names.itemset(frequent.itemset)
            return (
                f"{name} is closed, as no superset has all of its {rows}, but not maximal: "
                f"{superset} is frequent too, with {frequent.support:,}{_aside(frequent, names)}."
            )
        if not self.supersets:
            return f"{name} is maximal: it is in {rows}, and no row holds anything more."
        best = self.supersets[-1]
        return (
            f"{name} is maximal: it is in {rows}, and no superset is frequent; "
            f"the nearest is {names.itemset(best.itemset)}, with {best.support:,}."
        )

    def _below(self, names: Names, min_count: int) -> str:
        subset = self.rarest_subset
        if subset is None:
            return ", and as a single item it is on the negative border"
        if subset.support >= min_count:
            return ", yet all its subsets are frequent, so it is on the negative border"
        return f", and its subset {names.itemset(subset.itemset)}, with {subset.support:,}, is infrequent already"


def _aside(superset: Witness, names: Names) -> str:
    return "" if superset.undrawn is None else f" ({names.item(superset.undrawn)} is not drawn)"


def standings(db: Transactions, sets: Sequence[Itemset]) -> list[Standing]:
    """The standing of each set. An item that none of them holds counts as not drawn."""
    drawn = tuple(sorted({item for itemset in sets for item in itemset}))
    patterns = Patterns(db, drawn)
    return [_standing(itemset, patterns, drawn) for itemset in sets]


def standing(db: Transactions, itemset: Itemset) -> Standing:
    """The standing of one set, apart from any picture."""
    return _standing(itemset, Patterns(db, itemset), range(len(db.labels)))


def _standing(itemset: Itemset, patterns: Patterns, drawn: Sequence[int]) -> Standing:
    count, extended = patterns.count(itemset), patterns.item_counts_within(itemset)
    closure = tuple(np.flatnonzero(extended == count).tolist()) if count else itemset
    extended[list(itemset)] = 0
    supersets: list[Witness] = []
    for item in (drawn[int(extended[np.asarray(drawn)].argmax())], int(extended.argmax())):
        if extended[item] > (supersets[0].support if supersets else 0):
            superset = tuple(sorted((*itemset, item)))
            supersets.append(Witness(superset, int(extended[item]), None if item in drawn else item))
    subsets = [itemset[:at] + itemset[at + 1 :] for at in reversed(range(len(itemset))) if len(itemset) > 1]
    rarest = min(subsets, key=patterns.count, default=None)
    rarest_subset = None if rarest is None else Witness(rarest, patterns.count(rarest))
    return Standing(itemset, count, closure, tuple(supersets), rarest_subset)
