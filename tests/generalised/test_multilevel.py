import random

import pytest

import fimviz
from fimviz.io.source import NamedBytes
from fimviz.model.errors import FimvizError
from tests import oracle
from tests.generalised import oracles
from tests.generalised.tables import rule, rules_of, sets_of
from tests.support import public_data


def table(text):
    return NamedBytes("taxonomy.csv", text.encode())


@pytest.mark.parametrize("seed", range(30))
def test_matches_brute_force(seed):
    chance = random.Random(seed)
    baskets = [*oracle.random_baskets(seed, items=5), ["A"]]
    parents = {item: chance.choice(["p", "q", "r", "top"]) for item in "BCDE"} | {"A": "p", "p": "top", "q": "roof"}
    min_counts = [chance.randint(1, 4) for _ in range(3)]
    expected = oracles.generalised_sets(baskets, parents, min_counts)
    assert sets_of(fimviz.mine_multilevel(baskets, parents, min_count=min_counts)) == expected

    counts = oracles.generalised_sets(baskets, parents, [1, 1, 1])
    assert set(rules_of(fimviz.mine_multilevel(baskets, parents, min_count=min_counts, min_confidence=0.5))) == {
        (left, nodes - left)
        for nodes, count in expected.items()
        for left in oracle.subsets(nodes)
        if left != nodes and 2 * count >= counts[left]
    }

    level = 1 + seed % 3
    rolled = [[[item, *oracles.ancestors(item, parents)][::-1][:level][-1] for item in basket] for basket in baskets]
    found = fimviz.mine_multilevel(baskets, parents, min_count=min_counts, level=level)
    assert sets_of(found) == oracle.itemsets(rolled, min_counts[level - 1])


def test_groceries_at_its_middle_categories():
    files = public_data("real/groceries.csv"), public_data("real/groceries_hierarchy.csv")
    assert len(fimviz.mine_multilevel(*files, level=2, min_support=0.01)) == 625
    assert len(fimviz.mine_multilevel(*files, level=2, min_count=1, max_len=1)) == 55


def test_a_rule_that_its_ancestor_predicts_is_marked():
    rules = rules_of(fimviz.mine_multilevel("example:kiosk", min_count=20, min_confidence=0.5))
    chips, peanuts = rules[rule("chips", "alcohol")], rules[rule("peanuts", "beer")]
    assert chips["predicted"]
    assert not peanuts["predicted"]
    assert rules[rule("food", "drinks")]["ancestor"] is None


def test_drilling_gives_each_child_with_its_prediction():
    children = rules_of(fimviz.mine_multilevel("example:kiosk", min_count=20, drill_into="snacks -> alcohol"))
    assert {row["child"] for row in children.values()} == {"chips", "peanuts", "popcorn", "beer", "wine"}
    # 69 of the 104 baskets with snacks have alcohol; 54 have chips.
    chips = children[rule("chips", "alcohol")]
    assert (chips["count"], chips["expected_count"]) == (36, pytest.approx(69 * 54 / 104))
    assert not children[rule("popcorn", "alcohol")]["holds"]


@pytest.mark.parametrize(
    "text",
    [
        "item,group,aisle\nham,meat,food\nmeat,meat,food\nkale,greens,food\n",
        "HAM ,meat,food\nmeat,Meat,food\nkale,greens,food\n",
        "aisle;price;group;item\nfood;1;meat;ham\nfood;2;meat;meat\nfood;3;greens;kale\n",
        "child,parent\nham,meat\nkale,greens\nmeat,food\ngreens,food\nfood,\n",
    ],
)
def test_ways_to_write_one_taxonomy(text):
    found = sets_of(fimviz.mine_multilevel([["ham"], ["meat"], ["kale"]], table(text), min_count=2))
    assert found == {frozenset(["food"]): 3, frozenset(["meat (level 2)"]): 2}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ham,meat\nkale,food\nmeat,food\nfood,meat", "cycle, 'meat' → 'food' → 'meat'"),
        ("ham,meat\nbeef,meat", "no parent for 1 item, such as 'kale'"),
        ("ham,meat\nkale,greens\nham,deli", "'ham' under both 'meat' and 'deli'"),
        ("pear,fruit\nplum,fruit", "names an item"),
    ],
)
def test_faulty_taxonomies_are_named(text, words):
    with pytest.raises(FimvizError, match=words):
        fimviz.mine_multilevel([["ham", "kale"]], table(text), min_count=1)


def test_an_item_with_no_parent_can_stay_at_the_top():
    found = fimviz.mine_multilevel([["ham", "kale"]], {"ham": "meat"}, keep_unplaced=True, level=1, min_count=1)
    assert frozenset(["meat", "kale"]) in sets_of(found)


def test_a_taxonomy_from_the_columns_of_a_log():
    log = table("order,item,category\n1,ham,meat\n1,kale,greens\n2,beef,meat\n2,kale,greens\n")
    assert sets_of(fimviz.mine_multilevel(log, level=1, min_count=2))[frozenset(["meat", "greens"])] == 2


def test_thresholds_must_match_the_levels():
    with pytest.raises(FimvizError, match="3 levels"):
        fimviz.mine_multilevel("example:kiosk", min_count=[5, 5])
