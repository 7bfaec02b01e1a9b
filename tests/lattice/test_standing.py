import random

import pytest

from fimviz.analysis.lattice.standing import standing, standings
from fimviz.analysis.lattice.views import full_view, mined_view, neighbourhood
from fimviz.io.examples import load_example
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.transactions import Transactions
from tests import oracle


def spelt(db, itemset):
    return frozenset(db.labels[item] for item in itemset)


def oracle_label(itemset, frequent, closed, maximal):
    if itemset in frequent:
        return "maximal" if itemset in maximal else "closed" if itemset in closed else "frequent"
    return "negative border" if set(oracle.subsets(itemset)) - {itemset} <= frequent.keys() else "infrequent"


@pytest.mark.parametrize("seed", range(40))
def test_labels_of_some_items_agree_with_the_oracle_on_the_whole_data(seed):
    chance = random.Random(seed)
    baskets = oracle.random_baskets(seed)
    weights = [chance.randint(1, 4) for _ in baskets]
    db = Transactions.from_baskets(baskets, weights)
    drawn = tuple(sorted(chance.sample(range(len(db.labels)), chance.randint(1, len(db.labels)))))
    counts = oracle.all_counts(baskets, weights)
    view = full_view(db, drawn)
    assert len(view.standings) == 2 ** len(drawn) - 1
    for min_count in chance.choices(range(1, db.total + 2), k=4):
        kinds = [oracle.itemsets(baskets, min_count, kind, weights) for kind in ("frequent", "closed", "maximal")]
        for one in view.standings:
            assert one.count == counts.get(spelt(db, one.itemset), 0)
            assert one.label(min_count) == oracle_label(spelt(db, one.itemset), *kinds)


@pytest.mark.parametrize("seed", range(15))
def test_a_reason_changes_only_at_a_turning_point(seed):
    db = Transactions.from_baskets(oracle.random_baskets(seed, items=6))
    for one in full_view(db, db.most_frequent(4)).standings:
        for count in set(range(1, db.total + 1)) - one.turning_points:
            assert one.reason(db.names, count) == one.reason(db.names, count + 1)


def test_sets_over_more_items_than_one_mask_holds():
    chance = random.Random(1)
    baskets = [[f"i{item}" for item in range(70) if chance.random() < 0.4] for _ in range(50)]
    db = Transactions.from_baskets(baskets)
    for one in standings(db, [(item, item + 35) for item in range(35)]):
        holding = [set(basket) for basket in baskets if spelt(db, one.itemset) <= set(basket)]
        assert one.count == len(holding)
        assert not holding or spelt(db, one.closure) == set.intersection(*holding)


@pytest.mark.parametrize(
    ("items", "reason"),
    [
        ("AW", "AW is not closed: ACW has the same 4 rows."),
        ("CD", "CD is closed, as no superset has all of its 4 rows, but not maximal: CDW is frequent too, with 3."),
        ("CDW", "CDW is maximal: it is in 3 rows, and no superset is frequent; the nearest is ACDW, with 2."),
        ("AD", "AD is infrequent: it is in only 2 rows, yet all its subsets are frequent, so it is on the negative"),
        ("ACD", "ACD is infrequent: it is in only 2 rows, and its subset AD, with 2, is infrequent already."),
    ],
)
def test_reasons_in_the_bookshop(items, reason):
    db = load_example("bookshop")
    assert standing(db, db.itemset(items)).reason(db.names, 3).startswith(reason)


def test_an_undrawn_item_is_named_only_where_it_is_the_cause():
    db = load_example("bookshop")
    reasons = {
        db.names.itemset(one.itemset): one.reason(db.names, 3) for one in full_view(db, db.itemset("AW")).standings
    }
    assert reasons["AW"] == "AW is not closed: ACW has the same 4 rows (C is not drawn)."
    assert reasons["A"] == "A is not closed: AW has the same 4 rows."


@pytest.mark.parametrize("kind", ["frequent", "closed"])
@pytest.mark.parametrize("items", [6, 12])
def test_a_mined_view_holds_every_set_down_to_its_floor(kind, items):
    baskets = oracle.random_baskets(3, rows=14, items=items)
    db = Transactions.from_baskets(baskets)
    view = mined_view(db, kind, 5)
    assert view.floor <= 5
    drawn = {spelt(db, one.itemset): one.count for one in view.standings if one.count >= view.floor}
    assert drawn == oracle.itemsets(baskets, view.floor, kind)


def test_a_neighbourhood_has_the_subsets_the_commonest_supersets_and_the_closure():
    db = Transactions.from_baskets(["ABCD"] * 3 + ["EFGHIJKL", "AE", "BF"])
    drawn = {db.names.itemset(one.itemset) for one in neighbourhood(db, db.itemset("AB")).standings}
    assert drawn >= {"A", "B", "AB", "ABC", "ABD", "ABCD"}
    assert all(set(name) <= set("AB") or set(name) >= set("AB") for name in drawn)


def test_a_sliding_view_starts_above_a_threshold_that_gives_too_many_sets():
    db = Transactions.from_baskets(["ABCDEFGHIJKL", "AB"])
    view = mined_view(db, "frequent", 1)
    assert view.floor == 2
    assert {db.names.itemset(one.itemset) for one in view.standings if one.count >= 2} == {"A", "B", "AB"}


def test_too_much_to_draw_is_refused():
    db = Transactions.from_baskets(["ABCDEFGHIJKL", "A"])
    with pytest.raises(FimvizError, match="1 to 10 items, not 11"):
        full_view(db, tuple(range(11)))
    with pytest.raises(TooLargeError, match="too many to draw") as refusal:
        mined_view(db, "frequent", 1, sliding=False)
    assert refusal.value.min_count == 2
