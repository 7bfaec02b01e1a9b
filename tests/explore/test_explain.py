import random
from collections import Counter
from fractions import Fraction

import pytest

import fimviz
from fimviz import FimvizError, Transactions
from fimviz.analysis.typed import parse_pattern
from tests import oracle
from tests.explore.reference import as_dict, random_problem
from tests.support import labelled

BOOKSHOP = Transactions.from_baskets(["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"])
NINE_ORDERS = Transactions.from_baskets(["125", "24", "23", "124", "13", "23", "13", "1235", "123"])
ITEMSET_KEYWORDS = {"min_count", "kind", "min_len", "max_len", "require", "exclude"}


def mined_sets(db, keywords):
    return labelled(fimviz.mine_itemsets(db, **keywords).to_counts(), db.labels)


def test_every_explanation_of_an_itemset_agrees_with_the_mined_result():
    causes = Counter()
    for seed in range(50):
        baskets, weights, keywords = random_problem(seed)
        keywords = {name: keywords[name] for name in keywords.keys() & ITEMSET_KEYWORDS}
        db, counts = Transactions.from_baskets(baskets, weights), oracle.all_counts(baskets, weights)
        mined = mined_sets(db, keywords)
        kinds = {
            kind: oracle.itemsets(baskets, keywords["min_count"], kind, weights)
            for kind in ("maximal", "closed", "frequent")
        }
        for items in oracle.subsets(db.labels):
            answer = fimviz.explain(db, items, **keywords)
            assert (answer.listed, answer.count) == (items in mined, counts.get(items, 0))
            assert answer.status == next((kind for kind, sets in kinds.items() if items in sets), "infrequent")
            assert bool(answer.remedy) == (items in counts and not answer.listed)
            if answer.remedy:
                assert items in mined_sets(db, keywords | answer.remedy)
            causes.update(cause.setting for cause in answer.causes)
    assert causes.keys() == ITEMSET_KEYWORDS


def test_every_explanation_of_a_rule_agrees_with_the_mined_result():
    causes = Counter()
    for seed in range(110):
        baskets, weights, keywords = random_problem(seed)
        db, counts = Transactions.from_baskets(baskets, weights), oracle.all_counts(baskets, weights)
        mined = as_dict(fimviz.mine_rules(db, **keywords))
        every = [(left, items - left) for items in oracle.subsets(db.labels) for left in oracle.subsets(items)[:-1]]
        for left, right in random.Random(seed).sample(every, min(12, len(every))):
            answer = fimviz.explain(db, left, right, **keywords)
            assert answer.listed == ((left, right) in mined) == (answer.status == "kept")
            assert answer.count == counts.get(left | right, 0)
            assert bool(answer.remedy) == (answer.count > 0 and not answer.listed)
            if answer.remedy:
                assert (left, right) in as_dict(fimviz.mine_rules(db, **keywords | answer.remedy))
            for cause in answer.causes:
                check_witness(cause, db, counts, left, right, keywords)
            causes.update(cause.setting for cause in answer.causes)
    assert len(causes) == 16


def check_witness(cause, db, counts, left, right, keywords):
    sides = [frozenset(db.labels[item] for item in side) for side in cause.witness or ()]
    if cause.setting == "min_count":
        rare = [part for part in oracle.subsets(left | right) if counts.get(part, 0) < keywords["min_count"]]
        guilty = sides[0] if sides else left | right
        assert guilty in rare
        assert len(guilty) == len(rare[0])
    elif cause.setting == "min_confidence":
        items, least = left | right, Fraction(keywords["min_confidence"])
        failed = [part for part in oracle.subsets(right) if Fraction(counts[items], counts[items - part]) < least]
        first = sides[1] if sides else right
        assert first in failed
        assert len(first) == len(failed[0])
    elif cause.setting == "non_redundant":
        general, consequent = sides
        assert (general < left, consequent) == (True, right)
        assert Fraction(counts[general | right], counts[general]) >= Fraction(counts[left | right], counts[left])


@pytest.mark.parametrize(
    ("db", "pattern", "keywords", "words", "remedy"),
    [
        (BOOKSHOP, "AD", {}, "1 short of the minimum count of 3. All its subsets are frequent", {"min_count": 2}),
        (BOOKSHOP, "ACDW", {}, "AD, of count 2, which Apriori drops in pass 2; so ACDW is never gen", {"min_count": 2}),
        (NINE_ORDERS, "135", {"min_count": 2}, "so 135 is pruned before pass 3", {"min_count": 1}),
        (NINE_ORDERS, "45", {}, "it is in 0 of 9", {}),
        (BOOKSHOP, "AW", {"kind": "closed"}, "AW is not closed: ACW has the same 4", {"kind": "frequent"}),
        (BOOKSHOP, "CW", {"kind": "maximal"}, "ACW is frequent too", {"min_count": 5}),
        (BOOKSHOP, "AW", {"kind": "generators"}, "its subset A is in the same 4", {"kind": "frequent"}),
        (BOOKSHOP, "C -> AW", {}, "never tested: CW → A fails first", None),
        (BOOKSHOP, "C -> D", {}, "confidence 4/6 (66.7%), under the minimum of 90%", {"min_confidence": "2/3"}),
        (BOOKSHOP, "AW -> C", {"non_redundant": True}, "the more general W → C", {"non_redundant": False}),
        (BOOKSHOP, "A -> W", {"exclude": "W, D"}, "holds the excluded W", {"exclude": ["D"]}),
        (BOOKSHOP, "A -> W", {"min_lift": 2}, "its lift is 1.2, under the minimum of 2", {"min_lift": "1.2"}),
        (BOOKSHOP, "A -> W", {"significance": 0.05}, "p = 0.333", {"significance": None}),
    ],
)
def test_the_cause_is_named(db, pattern, keywords, words, remedy):
    answer = fimviz.explain(db, pattern, **{"min_count": 3, "min_confidence": 0.9} | keywords)
    assert words in answer.reason
    assert remedy is None or answer.remedy == remedy


LABELS = ("1", "2", "income=>50K", "salt, coarse", "soda", "whole milk", "age=[30, 50)")


@pytest.mark.parametrize(
    ("text", "left", "right"),
    [
        ("Whole  Milk, soda,", (4, 5), ()),
        ("1 2", (0, 1), ()),
        ("{soda, salt, coarse} → {whole milk}", (3, 4), (5,)),
        ("{'soda'} ==> {'1', '2'}", (4,), (0, 1)),
        ("income=>50K", (2,), ()),
        ("income=>50K => soda", (2,), (4,)),
        ("age=[30, 50), soda->income=>50K", (4, 6), (2,)),
    ],
)
def test_patterns_as_people_type_them(text, left, right):
    assert parse_pattern(LABELS, text) == (left, right)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("whole mlik", "did you mean 'whole milk'"),
        ("soda -> whole mlik", "no item 'whole mlik'; did you mean 'whole milk'"),
        ("soda ->", "each side"),
        ("", "at least one item"),
        ("soda -> soda", "both sides"),
        ("1," * 2000, "2,000 characters"),
    ],
)
def test_a_slip_gets_a_plain_message(text, words):
    with pytest.raises(FimvizError, match=words):
        parse_pattern(LABELS, text)


def test_a_long_frequent_set_is_explained_and_a_long_rule_is_refused():
    db = Transactions.from_baskets([map(str, range(40))])
    assert fimviz.explain(db, db.labels, min_count=1).status == "maximal"
    with pytest.raises(FimvizError, match="at most 24"):
        fimviz.explain(db, db.labels[1:], "0", min_count=1)
