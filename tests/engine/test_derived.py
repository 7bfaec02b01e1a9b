"""What the engine builds on a search: rules, counts, look-ups, sizes and top lists."""

import random
from fractions import Fraction

import pytest

from fimviz.engine.counting import count_sets
from fimviz.engine.family import Family
from fimviz.engine.itemsets import mine
from fimviz.engine.lookup import positions
from fimviz.engine.rules import derive_rules
from fimviz.engine.sizes import fitting_count, size_profile
from fimviz.engine.top import top_itemsets, top_rules
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.item_lists import ItemLists
from fimviz.model.transactions import Transactions
from fimviz.model.types import KINDS
from tests import oracle
from tests.support import labelled


def weighted(seed, rows=None):
    baskets = oracle.random_baskets(seed, rows)
    weights = [random.Random(seed + row).choice([1, 1, 2, 5]) for row in range(len(baskets))]
    return baskets, weights, Transactions.from_baskets(baskets, weights)


def rule_counts(rules):
    def named(itemset):
        return frozenset(rules.labels[item] for item in itemset)

    sides = zip(map(named, rules.antecedents), map(named, rules.consequents), strict=True)
    counts = zip(rules.counts, rules.antecedent_counts, rules.consequent_counts, strict=True)
    found = dict(zip(sides, counts, strict=True))
    assert len(found) == len(rules)
    return found


@pytest.mark.parametrize("confidence", ["0", "0.5", "0.75", "1", "0.666666666666666666666666667"])
def test_rules_match_the_oracle(confidence):
    for seed in range(40):
        baskets, weights, db = weighted(seed)
        expected = oracle.rules(baskets, 2, confidence, weights)
        frequent = mine(db, 2)
        assert rule_counts(derive_rules(frequent, Fraction(confidence))) == expected
        allowed = tuple(range(0, len(db.labels), 2))
        narrowed = derive_rules(frequent, Fraction(confidence), max_consequent=2, consequent_items=allowed)
        assert rule_counts(narrowed) == {
            rule: counts
            for rule, counts in expected.items()
            if len(rule[1]) <= 2 and rule[1] <= {db.labels[item] for item in allowed}
        }


def test_too_many_rules_are_refused_with_the_lowest_threshold_that_fits():
    db = Transactions.from_baskets(oracle.random_baskets(2, 80, 8))
    with pytest.raises(TooLargeError) as refusal:
        derive_rules(mine(db, 1), Fraction(1, 2), limit=100)
    fits = refusal.value.min_count
    sizes = [len(derive_rules(mine(db, count), Fraction(1, 2))) for count in (fits, fits - 1)]
    assert sizes[0] <= 100 < sizes[1]


def test_rules_are_never_derived_from_closed_sets_alone():
    with pytest.raises(FimvizError, match="frequent"):
        derive_rules(mine(Transactions.from_baskets(["AB", "AB"]), 1, kind="closed"), Fraction(1))


@pytest.mark.parametrize("rows", [1, 63, 64, 65, 9000])
def test_given_sets_are_counted(rows):
    baskets, weights, db = weighted(rows + 4, rows)
    sets = [(), *(tuple(sorted(itemset)) for itemset in oracle.subsets(range(len(db.labels))))]
    known = {frozenset(): sum(weights), **oracle.all_counts(baskets, weights)}
    expected = [known.get(frozenset(db.labels[item] for item in itemset), 0) for itemset in sets]
    assert count_sets(db, ItemLists.of(sets)).tolist() == expected


def test_positions():
    among = ItemLists.of([(1, 2), (0,), (0, 1, 2)])
    assert positions(among, ItemLists.of([(0, 1, 2), (1,), (1, 2), ()])).tolist() == [2, -1, 0, -1]


@pytest.mark.parametrize("kind", KINDS)
def test_filtering_and_sizes_agree_with_the_oracle_at_every_threshold(kind):
    for seed in range(25):
        baskets, weights, db = weighted(seed)
        max_len = [None, 2][seed % 2]
        family, profile = Family(mine(db, 1)), size_profile(db, 1, kind, max_len)
        for min_count in range(1, db.total + 2):
            expected = oracle.itemsets(baskets, min_count, kind, weights, max_len)
            assert labelled(family.at(min_count, kind, max_len).to_counts(), db.labels) == expected
            assert profile.at(min_count) == len(expected)


def test_a_family_refuses_what_it_cannot_know():
    db = Transactions.from_baskets(["ABC", "ABC", "AB"])
    with pytest.raises(FimvizError, match="mine again"):
        Family(mine(db, 2)).at(1)
    with pytest.raises(FimvizError, match="cut at 2"):
        Family(mine(db, 1, max_len=2)).at(1, "closed")


def test_sizes_are_known_far_past_what_could_be_built():
    assert size_profile(Transactions.from_baskets([map(str, range(50))]), 1).at(1) == 2**50 - 1


@pytest.mark.parametrize("kind", ["frequent", "closed"])
def test_the_fitting_count_is_the_lowest(kind):
    for seed in range(20):
        _, _, db = weighted(seed, 60)
        for budget in (0, 3, 20, 1000):
            fits = fitting_count(db, budget, kind)
            assert len(mine(db, fits, kind=kind)) <= budget
            assert fits == 1 or len(mine(db, fits - 1, kind=kind)) > budget


@pytest.mark.parametrize("kind", ["frequent", "closed", "generators"])
def test_top_itemsets(kind):
    for seed in range(30):
        baskets, weights, db = weighted(seed)
        everything = oracle.itemsets(baskets, 1, kind, weights)
        ranking = sorted((-count, len(itemset)) for itemset, count in everything.items())
        for k in (1, 6, 500):
            top = labelled(top_itemsets(db, k, kind=kind).to_counts(), db.labels)
            assert top.items() <= everything.items()
            assert [(-count, len(itemset)) for itemset, count in top.items()] == ranking[:k]


def test_top_rules():
    for seed in range(30):
        baskets, weights, db = weighted(seed)
        everything = oracle.rules(baskets, 1, "0.7", weights)
        top = rule_counts(top_rules(db, 9, Fraction("0.7")))
        assert top.items() <= everything.items()
        assert [counts[0] for counts in top.values()] == sorted((c[0] for c in everything.values()), reverse=True)[:9]


def test_a_huge_tie_does_not_stop_a_top_list():
    db = Transactions.from_baskets([list(map(str, range(40)))] * 2)
    assert top_itemsets(db, 50).sets.lengths.tolist() == [1] * 40 + [2] * 10
    assert len(top_rules(db, 50, Fraction(1))) == 50
