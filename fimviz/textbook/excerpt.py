"""A part of the data that is small enough to narrate."""

import numpy as np

from fimviz.model.item_lists import ItemLists
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset, Kind
from fimviz.textbook.catalogue import ALGORITHMS
from fimviz.textbook.tally import Counts
from fimviz.trace import run

# Data of up to this many rows keeps them as they are, and by default all its items if they are few.
FEW_ROWS = 30
MOST_ITEMS = 12
USUAL_ITEMS = 6


def usual_item_count(db: Transactions) -> int:
    """How many items a lesson takes when none are picked."""
    return MOST_ITEMS if len(db) <= FEW_ROWS and len(db.labels) <= MOST_ITEMS else USUAL_ITEMS


def excerpt(db: Transactions, items: Itemset) -> Transactions:
    """The data cut down to at most `MOST_ITEMS` items, with equal rows merged if there are many. Counts are exact."""
    few = db.project(items)
    if len(few) <= FEW_ROWS:
        return few
    patterns = np.bincount(few.rows.owners, weights=2.0**few.rows.items, minlength=len(few)).astype(np.intp)
    weights = np.zeros(2 ** len(items), np.int64)
    np.add.at(weights, patterns, few.weights)
    commonest = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    rows = ([item for item in range(len(items)) if pattern >> item & 1] for pattern in commonest.tolist())
    return Transactions(few.labels, ItemLists.of(rows), weights[commonest])


def frequent_among(db: Transactions, items: Itemset, min_count: int, kind: Kind = "frequent") -> Counts:
    """The sets of this kind when only these items are looked at, under the ids of `db`."""
    found, _ = run(ALGORITHMS["charm"].steps(excerpt(db, items), min_count, kind))
    return {tuple(items[at] for at in itemset): found[itemset] for itemset in sorted(found, key=lambda s: (len(s), s))}


def excerpt_note(db: Transactions, part: Transactions) -> str | None:
    """What a lesson on `part` must say about itself."""
    notes = []
    if len(part.labels) < len(db.labels):
        notes.append(f"on {len(part.labels)} of the {len(db.labels):,} items")
    if len(db) > FEW_ROWS:
        notes.append(f"with the {len(db):,} rows merged into {len(part):,} weighted rows")
    return f"This lesson runs {', '.join(notes)}; every count is exact." if notes else None
