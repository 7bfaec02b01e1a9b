import math
from fractions import Fraction

import pytest

import fimviz
from fimviz import FimvizError, Transactions
from fimviz.analysis.changes import entered_and_left
from fimviz.analysis.rule_counts import RuleCounts
from fimviz.model.errors import TooLargeError
from tests import oracle
from tests.explore import reference
from tests.explore.reference import as_dict, random_problem
from tests.support import public_data

BOOKSHOP = Transactions.from_baskets(["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"])


def test_any_mix_of_filters_agrees_with_brute_force():
    seen_at_work = set()
    for seed in range(400):
        baskets, weights, keywords = random_problem(seed)
        expected = reference.rules(baskets, weights, **keywords)
        assert as_dict(fimviz.mine_rules(Transactions.from_baskets(baskets, weights), **keywords)) == expected, seed
        seen_at_work |= set(keywords) if expected else set()
    assert len(seen_at_work) == 16


def test_a_general_rule_that_a_filter_hides_still_makes_a_rule_redundant():
    db = Transactions.from_baskets(["abc", "abc", "ac", "b"])
    assert len(fimviz.mine_rules(db, min_count=1, consequent="c", min_len=3)) == 1
    assert len(fimviz.mine_rules(db, min_count=1, consequent="c", min_len=3, non_redundant=True)) == 0


def test_redundancy_is_exact_where_floats_cannot_tell_two_confidences_apart():
    big = 10**9
    db = Transactions.from_baskets(["abc", "ab", "ac", "b"], [big, 1, 1, big])
    less = Transactions.from_baskets(["abc", "ab", "ac", "a", "b"], [big, 1, big - 1, 1, big])
    asked = {"min_count": 1, "min_confidence": 0, "consequent": "c", "min_len": 3, "non_redundant": True}
    assert (len(fimviz.mine_rules(db, **asked)), len(fimviz.mine_rules(less, **asked))) == (0, 1)


def test_lift_exactly_at_the_threshold_stays():
    db = Transactions.from_baskets(["ab", "a", "b", "c"], [11, 9, 39, 41])
    assert len(fimviz.mine_rules(db, min_count=1, min_confidence=0, min_lift=1.1)) == 2
    assert len(fimviz.mine_rules(db, min_count=1, min_confidence=0, min_lift="1.10000000000000001")) == 0


@pytest.mark.parametrize("seed", range(40))
def test_top_rules_are_the_commonest_that_pass(seed):
    baskets, weights, keywords = random_problem(seed)
    keywords.pop("significance", None)
    keywords = {name: value for name, value in keywords.items() if name != "min_count" and value != "maximal"}
    every = reference.rules(baskets, weights, 1, **keywords)
    top = as_dict(fimviz.mine_rules(Transactions.from_baskets(baskets, weights), top=4, **keywords))
    assert top.items() <= every.items()
    assert [counts[0] for counts in top.values()] == sorted((counts[0] for counts in every.values()), reverse=True)[:4]


@pytest.mark.parametrize("algorithm", ["apriori", "charm", "partition", "sampling"])
def test_other_algorithms_give_the_same_rules(algorithm):
    asked = {"min_count": 3, "min_confidence": 0.7, "non_redundant": True}
    assert as_dict(fimviz.mine_rules(BOOKSHOP, algorithm=algorithm, **asked)) == as_dict(
        fimviz.mine_rules(BOOKSHOP, **asked)
    )


def test_earlier_results_serve_as_a_source():
    expected = as_dict(fimviz.mine_rules(BOOKSHOP, min_count=4, min_confidence="2/3", require="C"))
    for earlier in (
        fimviz.mine_itemsets(BOOKSHOP, min_count=2),
        fimviz.mine_rules(BOOKSHOP, min_count=2, min_confidence=0.5),
    ):
        assert as_dict(fimviz.mine_rules(earlier, min_count=4, min_confidence="2/3", require="C")) == expected


def test_the_limit_counts_what_passes_the_filters():
    asked = {"min_count": 3, "consequent": "C"}
    size = len(fimviz.mine_rules(BOOKSHOP, **asked))
    assert len(fimviz.mine_rules(BOOKSHOP, **asked, limit=size)) == size
    with pytest.raises(TooLargeError) as refusal:
        fimviz.mine_rules(BOOKSHOP, **asked, limit=size - 1)
    assert len(fimviz.mine_rules(BOOKSHOP, consequent="C", min_count=refusal.value.min_count, limit=size - 1))


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"min_confidence": 80}, "from 0 to 1"),
        ({"consequent": "Z"}, "no item 'Z'"),
        ({"min_len": 3, "max_len": 2}, "above --max-len"),
        ({"max_consequent": 0}, "whole number"),
        ({"min_lift": -1}, "never negative"),
        ({"significance": 5}, "between 0 and 1"),
        ({"kind": "open"}, "no kind"),
        ({"min_lif": 2}, "no option 'min_lif'"),
        ({"top": 0}, "--top"),
        ({"algorithm": "randomised"}, "exact"),
        ({"min_count": None, "top": 3, "significance": 0.05}, "depend on the support"),
    ],
)
def test_bad_settings_are_named(keywords, words):
    with pytest.raises(FimvizError, match=words):
        fimviz.mine_rules(BOOKSHOP, **{"min_count": 3} | keywords)


def test_earlier_rules_refuse_what_they_cannot_answer():
    rules = fimviz.mine_rules(BOOKSHOP, min_count=3)
    with pytest.raises(FimvizError, match="mine again"):
        fimviz.mine_rules(rules, min_confidence=0.5)
    with pytest.raises(FimvizError, match="frequent sets"):
        fimviz.mine_rules(rules, non_redundant=True)


def test_the_mlxtend_frame():
    frame = fimviz.mine_rules(BOOKSHOP, min_count=4, min_confidence=0.8).to_mlxtend()
    rows = {(row.pop("antecedents"), row.pop("consequents")): row for row in frame.to_dict("records")}
    assert rows[frozenset("W"), frozenset("A")] == pytest.approx(
        {
            "antecedent support": 5 / 6,
            "consequent support": 4 / 6,
            "support": 4 / 6,
            "confidence": 0.8,
            "lift": 1.2,
            "representativity": 1,
            "leverage": 1 / 9,
            "conviction": 5 / 3,
            "zhangs_metric": 1,
            "jaccard": 0.8,
            "certainty": 0.4,
            "kulczynski": 0.9,
        }
    )
    in_every_row = rows[frozenset("A"), frozenset("C")]
    assert [in_every_row[name] for name in ("conviction", "zhangs_metric", "certainty")] == [math.inf, 0, 0]


@pytest.mark.parametrize("seed", range(25))
def test_rule_counts_are_the_sizes_of_the_results(seed):
    baskets, weights, _ = random_problem(seed)
    counts = RuleCounts.of(fimviz.mine_itemsets(Transactions.from_baskets(baskets, weights), min_count=2))
    for min_count in 2, 3, 17, sum(weights) + 1:
        for percent in 0, 33, 50, 75, 100:
            expected = len(oracle.rules(baskets, min_count, Fraction(percent, 100), weights))
            assert counts.at(min_count, percent) == expected
    assert counts.at(1, 50) is None


@pytest.mark.parametrize("seed", range(15))
def test_what_entered_and_left(seed):
    db = Transactions.from_baskets(oracle.random_baskets(seed, rows=12, items=5))
    before, after = (
        fimviz.mine_rules(db, min_count=count, min_confidence=share) for count, share in ((2, 0.8), (3, 0.5))
    )
    entered, left = (as_dict(rules).keys() for rules in entered_and_left(before, after))
    assert (entered, left) == (as_dict(after).keys() - as_dict(before), as_dict(before).keys() - as_dict(after))


def test_groceries_as_arules_counts_them():
    db = fimviz.read_transactions(public_data("real/groceries.csv"))
    asked = {"min_support": 0.001, "min_confidence": 0.5}
    assert len(fimviz.mine_rules(db, **asked, max_consequent=1)) == 5668
    assert len(fimviz.mine_rules(db, **asked, max_consequent=1, non_redundant=True)) == 5096
    assert len(fimviz.mine_rules(db, **asked, consequent="whole milk")) == 2679
    assert (
        fimviz.mine_rules(db, **asked, max_consequent=1).sorted_by("lift").name(0)
        == "{Instant food products, soda} → {hamburger meat}"
    )
