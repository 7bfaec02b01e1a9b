import math

import numpy as np
import pytest
from scipy import stats

from fimviz.analysis.agreement import AGREEING, Rankings
from fimviz.measures.catalogue import MEASURES, find_measure
from fimviz.measures.contingency import Contingency
from fimviz.measures.properties import PROPERTIES, counter_example
from fimviz.measures.published import TEN_TABLES
from fimviz.measures.ranking import best_first, ranks, same
from fimviz.ui.judging.one_table import START

TEN = Contingency.from_rows(list(TEN_TABLES.values()))

PUBLISHED_RANKS = {
    "phi": "1 2 3 4 5 6 7 8 9 10",
    "odds_ratio": "3 1 2 8 7 9 6 10 4 5",
    "kappa": "1 2 4 3 6 5 7 8 9 10",
    "lift": "6 7 4 3 2 5 9 8 10 1",
    "cosine": "2 3 5 7 9 6 1 8 4 10",
    "leverage": "2 5 1 3 6 4 8 7 9 10",
    "collective_strength": "1 2 3 4 6 5 7 8 9 10",
    "jaccard": "2 3 6 7 9 5 1 8 4 10",
    "all_confidence": "2 3 8 5 9 6 1 6 4 10",
    "goodman_kruskal": "1 2 5 4 7 3 7 7 6 7",
    "mutual_information": "1 2 3 6 7 8 5 9 4 10",
    "j_measure": "1 2 5 3 4 6 9 7 10 8",
    "gini": "1 3 2 4 6 5 8 7 9 10",
    "laplace": "2 1 8 5 9 6 3 6 4 10",
    "conviction": "2 1 6 3 5 4 7 8 9 10",
    "certainty": "2 1 6 3 5 4 7 8 9 10",
    "added_value": "5 6 4 1 2 3 9 7 10 8",
}
PUBLISHED_PROPERTIES = {
    "symmetry": (
        "support phi odds_ratio kappa lift cosine leverage collective_strength jaccard all_confidence chi_square"
    ),
    "inversion": "phi odds_ratio kappa leverage collective_strength goodman_kruskal mutual_information gini chi_square",
    "null-addition": "confidence cosine jaccard all_confidence laplace",
    "scaling": "odds_ratio",
}
FURTHER_PROPERTIES = {
    "symmetry": "kulczynski imbalance_ratio max_confidence yule_q yule_y fisher_p",
    "inversion": "yule_q yule_y fisher_p",
    "null-addition": "kulczynski imbalance_ratio max_confidence",
    "scaling": "yule_q yule_y",
}


def rankings(*keys):
    return Rankings.of([*map(find_measure, keys)], TEN)


@pytest.mark.parametrize(("key", "wanted"), PUBLISHED_RANKS.items())
def test_ranks_of_the_ten_tables(key, wanted):
    assert " ".join(map(str, rankings(key).ranks[0])) == wanted


@pytest.mark.parametrize("name", PROPERTIES)
def test_the_matrix_of_properties(name):
    having = [measure.key for measure in MEASURES if counter_example(measure, PROPERTIES[name]) is None]
    assert having == f"{PUBLISHED_PROPERTIES[name]} {FURTHER_PROPERTIES[name]}".split()


@pytest.mark.parametrize("wanted", PROPERTIES.values(), ids=PROPERTIES)
def test_counter_examples_are_real_and_the_opening_table_hides_none(wanted):
    sweep = wanted.sweep(Contingency.from_cells(*START))
    for measure in MEASURES:
        example, along = counter_example(measure, wanted), measure.of(sweep.tables)
        assert same(along, along[0]).all() == (example is None), measure.key
        if example:
            assert measure.of(wanted.change(example.before)) != pytest.approx(measure.of(example.before), abs=0)


def test_noise_never_breaks_a_tie():
    assert ranks(np.array([0.1 + 0.2, 0.3, 0.3000001, 0.2])).tolist() == [2, 2, 1, 4]
    multiples = Contingency.from_rows(np.outer([1, 3, 7, 1001, 10**9 + 7], [13, 7, 11, 29]))
    for measure in MEASURES:
        tied = (ranks(measure.of(multiples)) == 1).all()
        assert tied == (measure.key not in ("laplace", "chi_square", "fisher_p")), measure.key


def test_infinities_rank_at_the_ends_and_undefined_last():
    values = np.array([math.nan, 1, math.inf, -math.inf, math.inf, math.nan])
    assert ranks(values).tolist() == [5, 3, 1, 4, 1, 5]
    assert best_first(values, higher_is_better=False).tolist() == [3, 1, 2, 4, 0, 5]
    assert ranks(np.array([])).tolist() == []


def test_rank_correlations_are_spearmans():
    found = rankings(*PUBLISHED_RANKS)
    assert found.correlations == pytest.approx(stats.spearmanr(found.values.round(12), axis=1).statistic)


def test_groups_hold_each_measure_once_and_only_those_that_agree():
    found = rankings(*PUBLISHED_RANKS)
    groups = found.groups()
    assert sorted(row for group in groups for row in group) == list(range(17))
    assert all(found.correlations[np.ix_(group, group)].min() >= AGREEING for group in groups)
    assert any({"cosine", "jaccard"} <= {found.measures[row].key for row in group} for group in groups)


def test_the_most_disputed_pattern_leads_the_shortlist():
    found = rankings("phi", "lift", "conviction", "certainty")
    assert found.most_disputed(0, 1).tolist() == [9]
    assert found.most_disputed(2, 3).tolist() == []
    assert found.shortlist(0, 1, 3) == [9, 0, 1]
