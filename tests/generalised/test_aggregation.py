import random
from dataclasses import replace
from statistics import mean

import pyarrow as pa
import pytest
from scipy.stats import ttest_ind

import fimviz
from fimviz.model.errors import FimvizError
from tests import oracle
from tests.generalised import oracles


def shop(baskets, ages, prices, weights=None):
    db = fimviz.Transactions.from_baskets(baskets, weights)
    facts = {"price": [float(prices[label]) for label in db.labels], "kind": [label.lower() * 2 for label in db.labels]}
    return replace(db, row_attributes=pa.table({"age": ages}), item_attributes=pa.table(facts))


@pytest.mark.filterwarnings("ignore:Precision loss")
@pytest.mark.parametrize("seed", range(30))
def test_matches_brute_force_and_scipy(seed):
    chance = random.Random(seed)
    baskets = oracle.random_baskets(seed, rows=14)
    weights = [chance.randint(1, 2) for _ in baskets]
    ages = [None, *(chance.uniform(18, 80) for _ in baskets[1:])]
    prices = {item: str(chance.randint(1, 5) / 10) for item in "ABCDEFG"}
    name, relation, bound = chance.choice(["sum", "mean", "max"]), chance.choice(["<=", ">"]), "0.3"
    where = [f"{name}(price) {relation} {bound}"] * (seed % 3 > 0)
    people = [
        (set(basket), age) for basket, age, n in zip(baskets, ages, weights, strict=True) if age for _ in range(n)
    ]

    def matches(basket, items):
        value = oracles.aggregate(name, [prices[item] for item in basket])
        return items <= basket and (not where or oracles.meets(value, relation, bound))

    found = fimviz.mine_aggregates(shop(baskets, ages, prices, weights), "age", where=where, min_count=2, max_len=3)
    rows = {frozenset(row["conditions"][len(where) :]): row for row in found.to_arrow().to_pylist()}
    candidates = [items for items in oracle.subsets("ABCDEFG") if len(items) <= 3] + [frozenset()] * len(where)
    assert set(rows) == {items for items in candidates if sum(matches(basket, items) for basket, _ in people) >= 2}
    for items, row in rows.items():
        inside, rest = ([age for basket, age in people if matches(basket, items) == side] for side in (True, False))
        assert (row["count"], row["sum"], row["mean"]) == pytest.approx((len(inside), sum(inside), mean(inside)))
        if len(set(rest)) > 1 and len(set(inside)) > 1:
            test = ttest_ind(inside, rest, equal_var=False)
            assert (row["rest_mean"], row["t"], row["p"]) == pytest.approx((mean(rest), test.statistic, test.pvalue))
            assert row["adjusted_p"] == pytest.approx(min(1, test.pvalue * len(rows)))


@pytest.mark.parametrize(
    ("where", "count"),
    [
        ("sum(price) <= 0.3", 2),
        ("sum(price of A, C) < 0.1", 1),
        ("sum(price of aa) >= 0.1", 2),
        ("mean(price of C) > 0", 1),
        ("age >= 30", 2),
    ],
)
def test_conditions(where, count):
    db = shop(["AB", "B", "ABC"], [20, 30, 40], {"A": 0.1, "B": 0.2, "C": 5})
    assert fimviz.mine_aggregates(db, "mean(age)", where=where, min_count=1, max_len=0).counts.tolist() == [count]


def test_a_conclusion_on_a_sum_over_the_basket():
    db = shop(["AB", "B", "ABC"], [20, 30, 40], {"A": 1, "B": 2, "C": 5})
    found = fimviz.mine_aggregates(db, "sum(price)", where="age > 25", min_count=1, max_len=0)
    assert found.sentence(0).startswith("age > 25 → mean of sum(price) 5, against 3 in the rest.")


def test_a_target_is_not_explained_by_its_own_intervals():
    found = fimviz.mine_aggregates("example:residents", "income", min_count=10)
    assert not any(label.startswith("income=") for label in found.labels)
    assert "home=" in found.name(0)


def test_an_unknown_target_is_named():
    with pytest.raises(FimvizError, match="no numeric column 'height'; choose 'age'"):
        fimviz.mine_aggregates("example:shoppers", "height", min_count=5)
