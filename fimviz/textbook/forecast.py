"""How large a search will be, level by level, estimated by following a sample of its branches."""

import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from fimviz.textbook.rows import Columns
lazy from fimviz.model.transactions import Transactions

BRANCHES_FOLLOWED = 32


class Level(NamedTuple):
    """`touches` sums, over the candidates, the rows that hold all of a candidate but its last item."""

    size: int
    candidates: float
    touches: float


class _Branch(NamedTuple):
    """Set `at` among siblings, which are row sets. It stands for `weight` such sets."""

    siblings: list[int]
    at: int
    weight: float

    @property
    def joins(self) -> float:
        return self.weight * (len(self.siblings) - 1 - self.at)


def every_set(db: Transactions, min_count: int) -> Iterator[Level]:
    items = len(db.labels)
    for size in range(1, items + 1):
        yield Level(size, math.comb(items, size), math.comb(items, size) * len(db.rows.items) / items)


def frequent_sets(db: Transactions, min_count: int) -> Iterator[Level]:
    return _levels(db, min_count, closed=False)


def closed_sets(db: Transactions, min_count: int) -> Iterator[Level]:
    return _levels(db, min_count, closed=True)


def _levels(db: Transactions, min_count: int, closed: bool) -> Iterator[Level]:
    yield Level(1, len(db.labels), len(db.rows.items))
    columns = Columns(db, min_count)
    families = [(list(columns.of_item.values()), 1.0)]
    for size in count(2):
        if closed:
            families = [(sorted(dict.fromkeys(rows), key=int.bit_count), weight) for rows, weight in families]
        branches = [_Branch(rows, at, weight) for rows, weight in families for at in range(len(rows) - 1)]
        if not branches:
            return
        touches = sum(branch.joins * branch.siblings[branch.at].bit_count() for branch in branches)
        yield Level(size, sum(branch.joins for branch in branches), touches)
        families = []
        for siblings, at, weight in _sample(branches):
            shared = (siblings[at] & other for other in siblings[at + 1 :])
            children = [rows for rows in shared if columns.row_set(rows).count >= min_count]
            families.append(([rows for rows in children if not (closed and rows == siblings[at])], weight))


def _sample(branches: list[_Branch]) -> list[_Branch]:
    """Evenly spaced draws in proportion to the joins, reweighted to stand for all."""
    if len(branches) <= BRANCHES_FOLLOWED:
        return branches
    ends = np.cumsum([branch.joins for branch in branches])
    stride = float(ends[-1]) / BRANCHES_FOLLOWED
    drawn, times = np.unique(np.searchsorted(ends, (np.arange(BRANCHES_FOLLOWED) + 0.5) * stride), return_counts=True)
    return [
        branches[at]._replace(weight=branches[at].weight * repeats * stride / branches[at].joins)
        for at, repeats in zip(drawn.tolist(), times.tolist(), strict=True)
    ]
