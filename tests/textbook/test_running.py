import random
from dataclasses import replace
from itertools import count

import pytest

from fimviz.model.errors import TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.textbook import running
from fimviz.textbook.catalogue import ALGORITHMS
from fimviz.textbook.excerpt import excerpt, excerpt_note
from fimviz.textbook.forecast import Level
from fimviz.textbook.running import check_size, run_algorithm
from tests import oracle
from tests.support import labelled, public_data
from tests.textbook.lecture import BOOKSHOP


def dense(rows, items, density=0.7):
    chance = random.Random(1)
    return Transactions.from_baskets([f"i{i}" for i in range(items) if chance.random() < density] for _ in range(rows))


@pytest.mark.parametrize("key", ALGORITHMS)
def test_a_hopeless_run_is_refused_before_it_starts(key):
    unstartable = replace(ALGORITHMS[key], search=None)
    with pytest.raises(TooLargeError, match="--algorithm auto"):
        run_algorithm(unstartable, dense(500, 60), 5, kind=unstartable.finds)


def test_a_length_cut_makes_a_hopeless_run_possible():
    sets, _ = run_algorithm(ALGORITHMS["naive"], dense(50, 60), 1, max_len=2)
    assert len(sets) == 60 + 60 * 59 // 2


def test_charm_is_not_refused_where_only_the_frequent_sets_explode():
    db = Transactions.from_baskets([[f"i{i}" for i in range(80)]] * 3)
    assert len(run_algorithm(ALGORITHMS["charm"], db, 2, kind="closed")[0]) == 1
    with pytest.raises(TooLargeError):
        run_algorithm(ALGORITHMS["charm"], db, 2, kind="frequent")


@pytest.mark.parametrize("key", ["apriori", "charm"])
def test_the_forecast_is_near_the_truth(key):
    db, algorithm = dense(200, 16), ALGORITHMS[key]
    _, cost = run_algorithm(algorithm, db, 30, kind=algorithm.finds)
    assert cost.generated > 2_000
    assert 0.5 < check_size(algorithm, db, 30, algorithm.finds) / cost.generated < 2


def test_a_run_that_outgrows_its_forecast_is_stopped(monkeypatch):
    monkeypatch.setattr(running, "MAX_CANDIDATES", 500)
    hopeful = replace(ALGORITHMS["apriori"], levels=lambda db, min_count: iter([Level(1, 16, 0)]))
    with pytest.raises(TooLargeError):
        run_algorithm(hopeful, dense(200, 16), 30)


def test_progress_rises(monkeypatch):
    monkeypatch.setattr(running, "monotonic", count().__next__)
    shares = []
    run_algorithm(ALGORITHMS["apriori"], dense(200, 16), 30, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] < 1


def test_a_result_past_the_limit_is_refused():
    assert len(run_algorithm(ALGORITHMS["apriori"], BOOKSHOP, 3, limit=19)[0]) == 19
    with pytest.raises(TooLargeError, match="limit of 18"):
        run_algorithm(ALGORITHMS["apriori"], BOOKSHOP, 3, limit=18)


@pytest.mark.parametrize("key", ALGORITHMS)
def test_many_candidates_and_empty_rows(key):
    baskets = [*oracle.random_baskets(3, rows=40, items=10), []]
    db = Transactions.from_baskets(baskets)
    assert labelled(run_algorithm(ALGORITHMS[key], db, 3)[0].to_counts(), db.labels) == oracle.itemsets(baskets, 3)


@pytest.mark.parametrize("key", ["apriori", "apriori-tid", "hash-tree", "charm"])
def test_groceries_at_one_percent(key):
    lines = public_data("real/groceries.csv").read_text().splitlines()
    db = Transactions.from_baskets(line.split(",") for line in lines)
    assert len(run_algorithm(ALGORITHMS[key], db, 99)[0]) == 333


def test_an_excerpt_keeps_every_count():
    baskets = oracle.random_baskets(5, rows=200, items=8)
    weights = [1 + at % 3 for at in range(200)]
    db = Transactions.from_baskets(baskets, weights)
    part = excerpt(db, db.itemset("BDEH"))
    wanted = {each: n for each, n in oracle.all_counts(baskets, weights).items() if each <= set("BDEH")}
    assert {each: part.count(part.itemset(each)) for each in wanted} == wanted
    assert (part.total, len(part) <= 16) == (db.total, True)
    assert "on 4 of the 8 items" in excerpt_note(db, part)
    assert excerpt_note(BOOKSHOP, excerpt(BOOKSHOP, (0, 1, 2, 3, 4))) is None
