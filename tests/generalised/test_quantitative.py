import random

import pyarrow as pa
import pytest

import fimviz
from fimviz.model.errors import FimvizError
from tests import oracle
from tests.generalised import oracles
from tests.generalised.tables import rule, rules_of, sets_of


def one_a_column(items):
    return len({item.split("=")[0] for item in items}) == len(items)


@pytest.mark.parametrize("seed", range(25))
def test_matches_brute_force(seed):
    chance = random.Random(seed)
    rows = chance.randint(6, 14)
    columns = {name: [chance.choice([*range(20), None]) for _ in range(rows - 1)] + [7] for name in ("x", "y")}
    cuts = {name: chance.sample(range(-2, 24), chance.randint(1, 3)) for name in columns}
    colours = [chance.choice(["red", "blue"]) for _ in range(rows)]
    percent = chance.choice([0, 50, 100])
    baskets = [[f"colour={colour}"] for colour in colours]
    for name, values in columns.items():
        for label, holders in oracles.intervals(values, cuts[name], rows * percent // 100).items():
            for row in holders:
                baskets[row].append(f"{name}={label}")

    db = fimviz.read_transactions(pa.table({**columns, "colour": colours}), layout="table", id="none")
    settings = {"cuts": cuts, "max_support": f"{percent}%", "min_count": 2}
    expected = {items: count for items, count in oracle.itemsets(baskets, 2).items() if one_a_column(items)}
    assert sets_of(fimviz.mine_quantitative(db, **settings)) == expected
    assert set(rules_of(fimviz.mine_quantitative(db, min_confidence=0.7, **settings))) == {
        (left, items - left)
        for items, count in expected.items()
        for left in oracle.subsets(items)
        if left != items and 10 * count >= 7 * expected[left]
    }


def test_merging_makes_the_rule_of_the_example():
    settings = {"method": "equal-width", "bins": 6, "min_support": "25%", "min_confidence": "75%"}
    wanted = rule("age=[30, 50)", "status=married")
    assert wanted in rules_of(fimviz.mine_quantitative("example:residents", **settings))
    unmerged = rules_of(fimviz.mine_quantitative("example:residents", max_support=0, **settings))
    assert not any(right == wanted[1] for _, right in unmerged)


def test_equal_frequency_respects_weights():
    table = pa.table({"size": [1.5, 2.5, 3.5, 4.5], "kind": list("aabb"), "Freq": [6, 2, 2, 2]})
    db = fimviz.read_transactions(table, layout="table", weight="Freq")
    found = sets_of(fimviz.mine_quantitative(db, bins=2, min_count=1, max_len=1))
    assert found[frozenset(["size=[1.5, 2.5)"])] == found[frozenset(["size=[2.5, 4.5]"])] == 6


def test_nested_intervals_do_not_swell_the_search():
    db = fimviz.read_transactions(pa.table({"x": [n + 0.5 for n in range(40)], "y": ["k"] * 40}), layout="table")
    # A middle row lies in over 400 intervals, whose subsets no filter could list.
    assert len(fimviz.mine_quantitative(db, bins=40, max_support=1, min_count=1)) == 2 * 819 + 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"columns": "height"}, "choose 'age' or 'income'"), ({"bins": 1}, "2 to 100"), ({"max_support": 2}, "0 to 1")],
)
def test_bad_requests_are_named(settings, words):
    with pytest.raises(FimvizError, match=words):
        fimviz.mine_quantitative("example:residents", min_count=5, **settings)


def test_data_without_numbers():
    with pytest.raises(FimvizError, match="no column of numbers"):
        fimviz.mine_quantitative("example:bookshop", min_count=2)
