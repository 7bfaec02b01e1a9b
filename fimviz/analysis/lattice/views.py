"""Which sets a lattice draws: all sets of some items, one set's neighbourhood, or what is frequent or closed."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np

from fimviz.analysis.lattice.standing import Label, Standing, standing, standings
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset, Progress
from fimviz.textbook.candidates import negative_border
lazy from fimviz.engine.counting import count_sets
lazy from fimviz.engine.itemsets import mine
lazy from fimviz.engine.sizes import fitting_count

Mined = Literal["frequent", "closed"]

MOST_ITEMS = 10
MOST_MINED_SETS = 500
MOST_ITEMS_OF_A_CENTRE = 24
# The slider reaches below the present threshold for as long as no more sets than this come in.
_ROOMY = 32
_LEAST_BORDER_SETS = 16
_MOST_SUPERSETS = 6
_MOST_SUBSETS_OF_A_SIZE = 15


@dataclass(frozen=True)
class View:
    """The sets to draw, true for thresholds from `floor` up. A set is hidden while its label is among `hidden`."""

    standings: tuple[Standing, ...]
    scope: str
    floor: int = 1
    hidden: tuple[Label, ...] = ()

    @cached_property
    def items(self) -> Itemset:
        return tuple(sorted({item for one in self.standings for item in one.itemset}))


def default_items(db: Transactions) -> Itemset:
    """As many of the commonest items as leave room for large labels; all of them, where that is one more."""
    return db.most_frequent(6 if len(db.labels) == 6 else 5)


def full_view(db: Transactions, items: Itemset) -> View:
    if not 0 < len(items) <= MOST_ITEMS:
        raise FimvizError(f"A full lattice is drawn for 1 to {MOST_ITEMS} items, not {len(items):,}; choose that many.")
    sets = _subsets(items, range(1, len(items) + 1))
    part = "" if len(items) == len(db.labels) else f"{len(items)} of the "
    scope = f"All {counted(len(sets), 'set')} of {part}{counted(len(db.labels), 'item')}."
    return View(tuple(standings(db, sets)), scope)


def neighbourhood(db: Transactions, centre: Itemset) -> View:
    """A set with its subsets, its commonest supersets and its closure."""
    if len(centre) > MOST_ITEMS_OF_A_CENTRE:
        raise FimvizError(f"A neighbourhood is drawn for up to {MOST_ITEMS_OF_A_CENTRE} items; choose a smaller set.")
    size = len(centre)
    sizes = [k for k in range(1, size + 1) if k >= size - 1 or math.comb(size, k) <= _MOST_SUBSETS_OF_A_SIZE]
    subsets = _subsets(centre, sizes)
    within = db.take(db.rows_holding(centre)).item_counts
    ranked = np.lexsort((-db.item_counts, -within))[: size + _MOST_SUPERSETS].tolist()
    others = [item for item in ranked if item not in centre][:_MOST_SUPERSETS]
    every_superset = len(db.labels) - size <= 4
    additions = _subsets(tuple(others), range(1, len(others) + 1 if every_superset else 2))
    supersets = {tuple(sorted(centre + added)) for added in additions}
    closure = standing(db, centre).closure
    if size < len(closure) <= MOST_ITEMS_OF_A_CENTRE:
        supersets.add(closure)
    part = "" if len(sizes) == size else f"{len(subsets) - 1:,} of "
    scope = f"{db.names.itemset(centre)} with {part}its {counted(2**size - 2, 'subset')} and " + (
        f"its {counted(len(supersets), 'superset')}."
        if every_superset
        else f"its {len(supersets)} commonest supersets."
    )
    return View(tuple(standings(db, [*subsets, *sorted(supersets)])), scope)


def mined_view(
    db: Transactions, kind: Mined, min_count: int, *, sliding: bool = True, progress: Progress | None = None
) -> View:
    """The closed sets of all the items, or the frequent ones with the commonest sets of their negative border.

    A view for `sliding` picks its own floor: below `min_count` while the sets are few, above it if they are too many.
    """
    if len(db.labels) <= MOST_ITEMS:
        sets, floor = _listed(db, kind, min_count, sliding)
    else:
        sets, floor = _mined(db, kind, min_count, sliding, progress)
    reach = f" For a support below {floor:,}, lower the threshold in the sidebar." if 1 < floor <= min_count else ""
    if kind == "closed":
        return View(tuple(standings(db, sets)), f"The closed sets of all the items.{reach}", floor, _ALL_BUT_CLOSED)
    border = negative_border(sets, range(len(db.labels)))
    drawn = _commonest(db, border, max(_LEAST_BORDER_SETS, len(sets) // 2))
    part = "their negative border"
    if len(drawn) < len(border):
        part = f"of the {len(border):,} sets on their negative border at {floor:,}, the {len(drawn)} commonest"
    scope = f"The frequent sets of all the items and {part}.{reach}"
    return View(tuple(standings(db, sets + drawn)), scope, floor, ("infrequent",))


_ALL_BUT_CLOSED: tuple[Label, ...] = ("infrequent", "negative border", "frequent")


def _subsets(items: Itemset, sizes: Iterable[int]) -> list[Itemset]:
    return [subset for size in sizes for subset in combinations(items, size)]


def _listed(db: Transactions, kind: Mined, min_count: int, sliding: bool) -> tuple[list[Itemset], int]:
    """With few items every set can be looked at, and a lesson need not wait for the engine."""
    everything = full_view(db, tuple(range(len(db.labels)))).standings
    wanted = [one for one in everything if kind == "frequent" or one.closure == one.itemset]
    counts = sorted((one.count for one in wanted), reverse=True)
    floor = min(min_count, counts[_ROOMY] + 1 if len(counts) > _ROOMY else 1) if sliding else min_count
    return [one.itemset for one in wanted if one.count >= floor], floor


def _mined(
    db: Transactions, kind: Mined, min_count: int, sliding: bool, progress: Progress | None
) -> tuple[list[Itemset], int]:
    def down_to(floor: int) -> tuple[list[Itemset], int]:
        return list(mine(db, floor, kind=kind, limit=MOST_MINED_SETS, progress=progress).sets), floor

    roomy = fitting_count(db, _ROOMY, kind, progress=progress) if sliding else min_count
    try:
        return down_to(min(min_count, roomy))
    except TooLargeError as error:
        if min_count < roomy <= db.item_counts.max():
            return down_to(roomy)
        raise TooLargeError(f"{too_many(kind, min_count)}; raise the threshold.", error.min_count) from None


def too_many(kind: str, min_count: int) -> str:
    return f"At a count of {min_count:,} there are over {MOST_MINED_SETS} {kind} sets, too many to draw"


def _commonest(db: Transactions, sets: list[Itemset], how_many: int) -> list[Itemset]:
    if len(db.labels) <= MOST_ITEMS:
        return sets
    counts = count_sets(db, ItemLists.of(sets))
    return [sets[at] for at in np.argsort(-counts, kind="stable")[:how_many].tolist()]
