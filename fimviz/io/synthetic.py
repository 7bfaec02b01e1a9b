"""Synthetic baskets: made-up data with planted patterns, in any amount."""

import numpy as np

from fimviz.model.errors import FimvizError
from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.transactions import Transactions
from fimviz.model.types import Floats, Ints

# The chance that a basket which draws a pattern has each of its items.
_KEPT_SHARE = 0.85
_LOTTERY_TICKETS = 1 << 20


def synthetic_baskets(
    rows: int, items: int = 200, patterns: int = 40, mean_size: float = 8, seed: int = 0, part: int = 0
) -> Transactions:
    """Each basket has a few planted patterns, each with some items lost, and a few items at random.

    The patterns depend on `seed` alone, so each `part` is a further sample from the same made-up shop.
    """
    if min(rows, items, patterns, mean_size) < 1 or min(seed, part) < 0:
        raise FimvizError("Synthetic data needs at least one row, item and pattern, and a seed from 0.")
    shop = np.random.default_rng(seed)
    popularity = 1 / (3 + shop.permutation(items))
    sizes = np.minimum(items, 2 + shop.poisson(1.2, patterns))
    planted = ItemLists(offsets_of(sizes), np.concatenate([shop.choice(items, size, replace=False) for size in sizes]))
    appeal = shop.exponential(size=patterns)

    draw = np.random.default_rng([seed, part])
    pattern_rows = np.repeat(np.arange(rows), draw.poisson(mean_size / 2 / (sizes.mean() * _KEPT_SHARE), rows))
    chosen = planted.take(_draw(draw, appeal, len(pattern_rows)))
    kept = draw.random(len(chosen.items), np.float32) < _KEPT_SHARE
    loose_rows = np.repeat(np.arange(rows), 1 + draw.poisson(max(0, mean_size / 2 - 1), rows))
    return Transactions.from_pairs(
        np.concatenate([np.repeat(pattern_rows, chosen.lengths)[kept], loose_rows]),
        np.concatenate([chosen.items[kept], _draw(draw, popularity, len(loose_rows))]),
        [f"item {number}" for number in range(1, items + 1)],
        rows,
    )


def _draw(random: np.random.Generator, odds: Floats, how_many: int) -> Ints:
    """Drawing a ticket is one look-up, where a weighted choice is a search."""
    tickets = np.repeat(np.arange(len(odds), dtype=np.int32), np.ceil(odds / odds.sum() * _LOTTERY_TICKETS).astype(int))
    return tickets[random.integers(len(tickets), size=how_many, dtype=np.int32)]
