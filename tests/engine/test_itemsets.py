import random

import numpy as np
import pytest

from fimviz.engine.itemsets import mine
from fimviz.model.errors import TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.model.types import KINDS
from tests import oracle
from tests.support import labelled


def mined(db, min_count, **options):
    result = mine(db, min_count, **options)
    counts = result.to_counts()
    assert len(counts) == len(result)
    assert all(list(itemset) == sorted(set(itemset)) for itemset in counts)
    return labelled(counts, db.labels)


def many_items(seed, items):
    """Short rows around a few hubs, so that the hubs' own projections are wider than a word too."""
    chance = random.Random(seed)
    hubs = [f"hub{number}" for number in range(3)]
    others = [f"item{number}" for number in range(items)]
    baskets = [
        [hub for hub in hubs if chance.random() < 0.7] + [other, *chance.sample(others, chance.randint(0, 3))]
        for other in others * 2
    ]
    return baskets + baskets[: chance.randint(0, 40)]


@pytest.mark.parametrize("kind", KINDS)
def test_small_data_matches_the_oracle(kind):
    for seed in range(150):
        chance = random.Random(seed)
        baskets = oracle.random_baskets(seed)
        weights = [chance.choice([1, 1, 2, 7]) for _ in baskets] if seed % 2 else None
        min_count, max_len = chance.randint(1, 5), chance.choice([None, None, 1, 2, 3])
        db = Transactions.from_baskets(baskets, weights)
        assert mined(db, min_count, kind=kind, max_len=max_len) == oracle.itemsets(
            baskets, min_count, kind, weights, max_len
        ), seed


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("rows", [63, 64, 65, 129])
@pytest.mark.parametrize("kind", KINDS)
def test_rows_at_word_boundaries(kind, rows, threads):
    for seed in range(3):
        baskets = oracle.random_baskets(seed, rows, items=9)
        weights = [random.Random(row).randint(1, 10**12) for row in range(rows)] if seed == 2 else None
        db = Transactions.from_baskets(baskets, weights)
        min_count = db.total // 12
        assert mined(db, min_count, kind=kind, threads=threads) == oracle.itemsets(baskets, min_count, kind, weights)


@pytest.mark.parametrize("items", [60, 61, 62, 63, 64, 65, 150])
@pytest.mark.parametrize("kind", KINDS)
def test_items_at_word_boundaries(kind, items):
    baskets = many_items(items, items)
    weights = [1 + row % 3 for row in range(len(baskets))]
    db = Transactions.from_baskets(baskets, weights)
    for min_count, max_len in [(1, None), (3, None), (2, 1), (2, 2), (2, 3)]:
        assert mined(db, min_count, kind=kind, max_len=max_len) == oracle.itemsets(
            baskets, min_count, kind, weights, max_len
        )


@pytest.mark.parametrize(("items", "density"), [(900, 0.6), (70, 0.8), (100, 0.7), (140, 0.8), (200, 0.5)])
@pytest.mark.parametrize("seed", range(4))
def test_long_rows_close_to_their_intersections(items, density, seed):
    chance = random.Random(seed)
    baskets = [frozenset(str(item) for item in range(items) if chance.random() < density) for _ in range(9)]
    closed = {frozenset.intersection(*(baskets[row] for row in rows)) for rows in oracle.subsets(range(9))}
    counts = {itemset: sum(itemset <= basket for basket in baskets) for itemset in closed if itemset}
    counts = {itemset: count for itemset, count in counts.items() if count >= 3}
    db = Transactions.from_baskets(baskets)
    assert mined(db, 3, kind="closed") == counts
    assert mined(db, 3, kind="maximal") == {
        itemset: count for itemset, count in counts.items() if not any(itemset < other for other in counts)
    }


@pytest.mark.parametrize("kind", KINDS)
def test_a_result_that_outgrows_the_first_buffers(kind):
    chance = random.Random(1)
    baskets = [[item for item in "ABCDEFGHIJKLMNOP" if chance.random() < 0.62] for _ in range(120)]
    assert mined(Transactions.from_baskets(baskets), 4, kind=kind) == oracle.itemsets(baskets, 4, kind)


@pytest.mark.parametrize("kind", KINDS)
def test_rows_of_no_weight_do_not_count(kind):
    for baskets in (oracle.random_baskets(3, 30, 6), many_items(3, 90)):
        weights = [row % 3 for row in range(len(baskets))]
        kept = [(basket, weight) for basket, weight in zip(baskets, weights, strict=True) if weight]
        expected = oracle.itemsets([basket for basket, _ in kept], 1, kind, [weight for _, weight in kept])
        assert mined(Transactions.from_baskets(baskets, weights), 1, kind=kind) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_order_depends_on_neither_threads_nor_row_order(kind):
    for baskets in (oracle.random_baskets(8, 200, 12), many_items(8, 150)):
        first = mine(Transactions.from_baskets(baskets), 2, kind=kind, threads=1)
        second = mine(Transactions.from_baskets(baskets[::-1]), 2, kind=kind, threads=4)
        assert list(first.sets) == list(second.sets)
        assert np.array_equal(first.counts, second.counts)


@pytest.mark.parametrize("kind", KINDS)
def test_the_limit_is_exact_and_a_refusal_names_a_threshold_that_fits(kind):
    db = Transactions.from_baskets(oracle.random_baskets(4, 80, 12))
    size = len(mine(db, 3, kind=kind))
    assert len(mine(db, 3, kind=kind, limit=size)) == size
    with pytest.raises(TooLargeError, match="limit") as refusal:
        mine(db, 3, kind=kind, limit=size - 1)
    assert 0 < len(mine(db, refusal.value.min_count, kind=kind)) < size


def test_an_explosion_is_refused_and_its_closed_set_is_not():
    db = Transactions.from_baskets([[str(item) for item in range(2000)]] * 2)
    with pytest.raises(TooLargeError, match="closed"):
        mine(db, 1)
    assert mine(db, 1, kind="closed").to_counts() == {tuple(range(2000)): 2}


def test_raising_from_progress_stops_a_search_that_would_not_end():
    rows = np.random.default_rng(0).random((3000, 60)) < 0.8
    db = Transactions.from_baskets([map(str, np.flatnonzero(row)) for row in rows])

    def give_up(_share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        mine(db, 2, kind="closed", limit=10**12, progress=give_up)
