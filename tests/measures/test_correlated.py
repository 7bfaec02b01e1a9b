import random
from fractions import Fraction
from itertools import combinations, product
from math import prod

import pytest
from scipy import stats

import fimviz
from fimviz.analysis.correlated import correlated_sets, supported_sets
from fimviz.analysis.pair import Pair
from fimviz.measures.published import TEA_AND_COFFEE
from fimviz.model.errors import TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.textbook.correlated import Criteria
from fimviz.textbook.correlated_events import PSEUDOCODE, narrated_search
from tests import oracle
from tests.support import public_data


def brute_force(baskets, weights, min_count, cell_share, cutoff):
    """The supported sets, and the minimal correlated ones with their chi-square."""
    total = sum(weights)
    rows = list(zip(baskets, weights, strict=True))
    counts = {item: sum(weight for basket, weight in rows if item in basket) for item in set().union(*baskets)}
    items = sorted(item for item in counts if counts[item] >= min_count)
    supported, chi_squares = {(item,) for item in items}, {}
    for itemset in (each for size in range(2, len(items) + 1) for each in combinations(items, size)):
        full, chi_squares[itemset] = 0, 0
        for cell in product((True, False), repeat=len(itemset)):
            seen = sum(weight for basket, weight in rows if tuple(item in basket for item in itemset) == cell)
            shares = (counts[item] if held else total - counts[item] for item, held in zip(itemset, cell, strict=True))
            expected = total * prod(Fraction(share, total) for share in shares)
            chi_squares[itemset] += (seen - expected) ** 2 / expected if expected else 0
            full += seen >= min_count
        if full >= cell_share * 2 ** len(itemset):
            supported.add(itemset)
    correlated = {each for each, chi_square in chi_squares.items() if chi_square >= cutoff}
    minimal = [each for each in correlated & supported if not any(set(other) < set(each) for other in correlated)]
    return supported, {each: float(chi_squares[each]) for each in minimal}


def parity_data(rows_each):
    return Transactions.from_baskets(["", "AB", "AC", "BC"], [rows_each] * 4)


@pytest.mark.parametrize("seed", range(40))
def test_the_search_equals_brute_force(seed):
    chance = random.Random(seed)
    baskets = oracle.random_baskets(seed, rows=chance.randint(1, 30), items=chance.randint(1, 6))
    weights = [chance.randint(1, 4) for _ in baskets]
    settings = chance.randint(1, 3), Fraction(chance.choice([20, 26, 50, 75]), 100), chance.choice([4, 10, 30])
    supported, border = brute_force(baskets, weights, *settings)

    db = Transactions.from_baskets(baskets, weights)
    found = correlated_sets(db, Criteria(*settings)).to_arrow().to_pylist()
    assert {tuple(row["items"]): row["chi_square"] for row in found} == pytest.approx(border)
    assert {tuple(db.labels[item] for item in each) for each in supported_sets(db, Criteria(*settings))} == supported
    events = list(narrated_search(db, Criteria(*settings)))
    assert len(events[-1].border) == len(border)
    assert {event.line for event in events} <= {line.key for line in PSEUDOCODE}
    assert all(event.narrate(db.names).endswith(".") for event in events)


def test_a_triple_can_be_correlated_when_no_pair_is():
    (row,) = fimviz.mine_correlated(parity_data(5), min_count=5).to_arrow().to_pylist()
    assert (row["items"], row["count"], row["expected"], row["chi_square"]) == (["A", "B", "C"], 0, 2.5, 20)
    assert (row["degrees_of_freedom"], row["p_value"]) == (4, pytest.approx(stats.chi2.sf(20, 4)))


def test_all_three_thresholds_are_inclusive():
    def found(**changed):
        return len(
            fimviz.mine_correlated(parity_data(5), **{"min_count": 5, "cell_share": "50%", "cutoff": 20} | changed)
        )

    assert [found(), found(min_count=6), found(cell_share=0.51), found(cutoff=20.001)] == [1, 0, 0, 0]


@pytest.mark.parametrize(("settings", "words"), [({"cell_share": 50}, "at most 1"), ({"cutoff": -1}, "above 0")])
def test_bad_settings_are_refused(settings, words):
    with pytest.raises(fimviz.FimvizError, match=words):
        fimviz.mine_correlated(parity_data(5), min_count=1, **settings)


def test_a_level_past_the_limit_is_refused_before_it_is_built():
    db = Transactions.from_baskets([map(str, range(5_000))])
    with pytest.raises(TooLargeError, match="12,497,500 sets of 2 items"):
        fimviz.mine_correlated(db, min_count=1)


def test_groceries_pairs_agree_with_the_catalogue():
    db = fimviz.read_transactions(public_data("real/groceries.csv"))
    found = fimviz.mine_correlated(db, min_support="1%")
    pairs = {itemset: value for itemset, value in zip(found.sets, found.chi_squares, strict=True) if len(itemset) == 2}
    common = db.most_frequent(20)
    wanted = {pair: Pair.from_data(db, *pair).measure("chi_square") for pair in combinations(common, 2)}
    assert {pair: pairs.get(pair) for pair in wanted} == pytest.approx(
        {pair: value if value >= 3.84 else None for pair, value in wanted.items()}
    )
    assert found.sets.lengths.max() > 2


def test_tea_and_coffee():
    pair = Pair("tea", "coffee", TEA_AND_COFFEE)
    assert pair.expected.tolist() == [22.5, 2.5, 67.5, 7.5]
    assert (pair.contributions.sum(), pair.measure("leverage")) == pytest.approx((100 / 27, -1 / 40))
    assert round(pair.p, 3) == 0.054
    assert (pair.cell_tables.f11 / pair.cell_tables.a).tolist() == [20 / 25, 5 / 25, 70 / 75, 5 / 75]
    assert "80% of the rows with tea hold coffee, but so do 90% of all rows" in pair.sentence
    assert "at the 10% level, but not at 5%" in pair.sentence
