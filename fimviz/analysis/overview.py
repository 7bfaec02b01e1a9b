"""A first look at transactions: the commonest items, the sizes of baskets, and a sample of the rows."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Ints


@dataclass(frozen=True, eq=False)
class Matrix:
    """`held[i, j]` says whether the transaction in row `rows[j]` holds `items[i]`."""

    items: Ints
    rows: Ints
    held: Bools


def by_frequency(db: Transactions) -> Ints:
    return np.argsort(-db.item_counts, kind="stable")


def item_matrix(db: Transactions, items: Ints, most: int, grouped: bool) -> Matrix:
    """Every transaction, or `most` of them evenly spaced. A row is drawn as often as its weight earns."""
    shown = min(most, db.total)
    rows = np.searchsorted(np.cumsum(db.weights), (2 * np.arange(shown) + 1) * db.total // (2 * shown), side="right")
    sample = db.rows.take(rows)
    held = np.array([sample.how_many_of([item]) > 0 for item in items])
    order = np.lexsort(~held[::-1]) if grouped else np.arange(shown)
    return Matrix(items, rows[order], held[:, order])


def size_counts(db: Transactions) -> Ints:
    """How many transactions have 0, 1, 2 ... items."""
    return np.bincount(db.rows.lengths, db.weights).astype(np.int64)


def mean_size(db: Transactions) -> float:
    return float(db.item_counts.sum() / db.total)


def item_table(db: Transactions) -> pa.Table:
    """Every item with its count and its attributes, the commonest first."""
    facts = db.item_attributes
    columns = {"item": pa.array(db.labels), "count": db.item_counts, "support": db.item_counts / db.total}
    if facts is not None:
        columns |= {name: facts[name] for name in facts.column_names if name not in columns}
    return pa.table(columns).take(by_frequency(db))
