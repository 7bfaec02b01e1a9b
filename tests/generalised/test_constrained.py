import random

import pyarrow as pa
import pytest

import fimviz
from fimviz.engine.admitted import mine_admitted
from fimviz.io.source import NamedBytes
from fimviz.model.errors import FimvizError, TooLargeError
from tests import oracle
from tests.generalised import oracles
from tests.generalised.tables import rules_of, sets_of

KINDS = [(name, relation) for name in ("sum", "min", "max", "mean", "variance") for relation in ("<=", "<", ">=", ">")]


def prices_file(prices):
    return NamedBytes("prices.csv", "".join(f"{a},{b}\n" for a, b in [("item", "price"), *prices.items()]).encode())


@pytest.mark.parametrize("seed", range(60))
def test_matches_brute_force(seed):
    chance = random.Random(seed)
    baskets = oracle.random_baskets(seed)
    weights = [chance.randint(1, 3) for _ in baskets]
    prices = {item: str(chance.randint(-3 * (seed // 40), 9) / 10) for item in "ABCDEFG"}
    bounds = [(*kind, str(chance.randint(0, 12) / 10)) for kind in [KINDS[seed % 20], *chance.sample(KINDS, seed % 2)]]

    def passes(items):
        values = [prices[item] for item in items]
        return all(oracles.meets(oracles.aggregate(name, values), *bound) for name, *bound in bounds)

    db = fimviz.Transactions.from_baskets(baskets, weights)
    where = [f"{name}(price) {relation} {bound}" for name, relation, bound in bounds]
    found = fimviz.mine_constrained(db, where, attributes=prices_file(prices), min_count=2)
    assert sets_of(found) == {
        items: n for items, n in oracle.itemsets(baskets, 2, weights=weights).items() if passes(items)
    }
    for row in found.to_arrow().to_pylist():
        assert row.get("lost_by_pruning", False) == (not all(map(passes, oracle.subsets(row["items"]))))
    rules = fimviz.mine_constrained(db, where, attributes=prices_file(prices), min_count=2, min_confidence=0.6)
    assert set(rules_of(rules)) == {
        sides for sides in oracle.rules(baskets, 2, 0.6, weights) if passes(sides[0] | sides[1])
    }


@pytest.mark.parametrize(
    ("a", "b", "where", "kept"),
    [
        (0.1, 0.2, "sum(price) <= 0.3", True),
        (0.1, 0.2, "sum(price) > 0.3", False),
        (0.1, 0.3, "variance(price) >= 0.01", True),
        (1e18, 1e-9, "sum(price) > 1e18", True),
        (1e12, 1e12 + 0.02, "variance(price) <= 0.0001", True),
    ],
)
def test_bounds_are_exact_for_the_decimals(a, b, where, kept):
    prices = pa.table({"item": ["a", "b"], "price": [a, b]})
    found = fimviz.mine_constrained([["a", "b"]], where, attributes=prices, min_count=1)
    assert (frozenset("ab") in sets_of(found)) == kept


def test_a_budget_prunes_the_search():
    items = [f"i{number}" for number in range(60)]
    prices = prices_file(dict.fromkeys(items, 1))
    assert len(fimviz.mine_constrained([items], "sum(price) <= 3", attributes=prices, min_count=1)) == 60 + 1770 + 34220
    with pytest.raises(TooLargeError):
        fimviz.mine_constrained([items], "sum(price) <= 3", attributes=prices, min_count=1, limit=36049)


def test_level_wise_search_in_many_batches(monkeypatch):
    monkeypatch.setattr("fimviz.model.joins._BATCH", 1)
    baskets = oracle.random_baskets(5, rows=12, items=10)
    found = mine_admitted(fimviz.Transactions.from_baskets(baskets), 1, lambda sets: sets[:, 0] >= 0)
    assert sets_of(found) == oracle.itemsets(baskets, 1)


def test_prices_from_a_till_log():
    log = NamedBytes("log.csv", b"order,item,price\n1,tea,2.5\n1,jam,4\n2,tea,2.5\n2,gin,20\n")
    found = fimviz.mine_constrained(log, "MAX(Price) < 5", min_count=1)
    assert set(sets_of(found)) == {frozenset(["tea"]), frozenset(["jam"]), frozenset(["tea", "jam"])}


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("sum(price)", "not a comparison"),
        ("median(price) < 3", "not an aggregate"),
        ("sum(weight) < 3", "choose 'price'"),
        ("sum(price) < lots", "not a usable number"),
        ("sum(price) < 1,000", "two ways"),
        ("sum(price) < 3", "no 'price' for 1 item, such as 'b'"),
    ],
)
def test_bad_requests_are_named(where, words):
    with pytest.raises(FimvizError, match=words):
        fimviz.mine_constrained([["a", "b"]], where, attributes=prices_file({"a": 1}), min_count=1)
