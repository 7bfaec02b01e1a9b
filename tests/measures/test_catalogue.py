import csv
import math
from itertools import product

import numpy as np
import pytest
from scipy import stats

import fimviz
from fimviz.measures.catalogue import MEASURES, find_measure
from fimviz.measures.chi_square import p_value
from fimviz.measures.contingency import Contingency
from fimviz.measures.intervals import proportion_interval
from fimviz.measures.wording import format_share, format_value
from tests.measures import definitions
from tests.support import ROOT, public_data

BILLION = 10**9


def random_tables(most, how_many=40, least=1):
    return np.random.default_rng(most).integers(least, most, (how_many, 4)).tolist()


def values(key, tables):
    return find_measure(key).of(Contingency.from_rows(tables))


@pytest.mark.parametrize(
    "tables",
    [
        random_tables(6),
        random_tables(10_000),
        random_tables(90 * BILLION, 5),
        [(5 * BILLION + 1, 5 * BILLION, 5 * BILLION, 5 * BILLION - 1), (3, 7, 11, 40 * BILLION)],
    ],
    ids=["tiny", "ordinary", "billions", "nearly independent billions"],
)
def test_formulas_equal_their_definitions(tables):
    wanted = [definitions.measures(*table) for table in tables]
    assert {*wanted[0], "fisher_p"} == {measure.key for measure in MEASURES}
    for key in wanted[0]:
        assert values(key, tables) == pytest.approx([float(each[key]) for each in wanted], rel=1e-12, abs=1e-55), key


def test_narrow_integer_counts_do_not_overflow():
    counts = np.array([[2 * BILLION // 3], [BILLION], [BILLION]], np.int32)
    table = Contingency.from_counts(*counts, 2 * BILLION)
    for key, wanted in definitions.measures(*(int(cell[0]) for cell in table.cells)).items():
        assert find_measure(key).of(table) == pytest.approx([float(wanted)]), key


def test_zero_cells_give_infinity_or_undefined_without_warnings(recwarn):
    perfect, constant = fimviz.measure_table([2, 0, 1, 1]), fimviz.measure_table([2, 0, 0, 0])
    assert (perfect["conviction"], perfect["odds_ratio"], perfect["yule_q"]) == (math.inf, math.inf, 1)
    assert math.isnan(constant["conviction"])
    assert math.isnan(constant["phi"])
    assert fimviz.measure_table([0, 3, 3, 0])["mutual_information"] == pytest.approx(1)
    assert not recwarn.list


@pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: measure.key)
def test_bounds_and_value_at_independence(measure):
    found = measure.of(Contingency.from_rows(list(product((0, 1, 2, 7, 100), repeat=4))))
    low, high = measure.bounds
    assert low - 1e-12 <= np.nanmin(found) <= np.nanmax(found) <= high + 1e-12
    independent = Contingency.from_cells(6 * BILLION, 14 * BILLION, 3 * BILLION, 7 * BILLION)
    assert measure.of(independent) == pytest.approx(measure.at_independence(independent), rel=1e-4, abs=0)


def test_common_measures_build_no_cells():
    table = Contingency.from_counts(np.array([2]), np.array([3]), np.array([4]), 9)
    assert [find_measure(key).of(table)[0] for key in ("support", "confidence", "lift")] == [2 / 9, 2 / 3, 1.5]
    assert "cells" not in vars(table)


@pytest.mark.parametrize("most", [4, 60, 5_000])
def test_fisher_agrees_with_scipy(most):
    tables = [table for table in random_tables(most, least=0) if any(table)] * 2
    wanted = [stats.fisher_exact(np.reshape(table, (2, 2)), alternative="greater").pvalue for table in tables]
    assert values("fisher_p", tables) == pytest.approx(wanted, rel=1e-9, abs=1e-300)


@pytest.mark.parametrize("excess", [-60_000, 0, 45_000, 300_000])
def test_fisher_in_the_billions_meets_the_normal_limit(excess):
    half = 6 * BILLION
    table = [half // 2 + excess, half // 2 - excess, half // 2 - excess, half // 2 + excess]
    spread = math.sqrt(half**4 / (2 * half) ** 2 / (2 * half - 1))
    assert values("fisher_p", table) == pytest.approx(stats.norm.sf((excess - 0.5) / spread), rel=1e-6, abs=0)


@pytest.mark.parametrize("excess", [-3_000, 0, 1, 900, 9_000, 30_000])
def test_fisher_on_wide_lopsided_tables_equals_the_sum_of_terms(excess):
    a, b, n = 10_000_000, 40_000_000, 200_000_000
    both = np.arange(1_940_000, 2_060_000)
    steps = np.log((a - both) * (b - both) / ((both + 1) * (n - a - b + both + 1)))
    terms = np.exp(steps.cumsum() - steps.cumsum().max())
    wanted = terms[both + 1 >= 2_000_000 + excess].sum() / terms.sum()
    found = find_measure("fisher_p").of(Contingency.from_counts(2_000_000 + excess, a, b, n))
    assert found == pytest.approx(wanted, rel=1e-8, abs=0)


def test_fisher_for_rare_items_among_billions_is_the_exact_sum():
    n, a, b = 7 * BILLION, 40, 2 * BILLION
    wanted = sum(math.comb(b, both) * math.comb(n - b, a - both) for both in range(25, a + 1)) / math.comb(n, a)
    assert values("fisher_p", [25, a - 25, b - 25, n - a - b + 25]) == pytest.approx(wanted, rel=1e-11, abs=0)


@pytest.mark.parametrize("cells", random_tables(200, 8))
def test_statistics_agree_with_scipy(cells):
    found, square = fimviz.measure_table(cells), np.reshape(cells, (2, 2))
    test = stats.chi2_contingency(square, correction=False)
    assert (found["chi_square"], p_value(found["chi_square"])) == pytest.approx((test.statistic, test.pvalue))
    columns = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], cells, axis=1)
    assert found["phi"] == pytest.approx(stats.pearsonr(*columns).statistic)
    assert found["odds_ratio"] == pytest.approx(stats.contingency.odds_ratio(square, kind="sample").statistic)
    risk = stats.contingency.relative_risk(cells[0], sum(cells[:2]), cells[2], sum(cells[2:]))
    assert found["relative_risk"] == pytest.approx(risk.relative_risk)
    wilson = stats.binomtest(cells[0], sum(cells[:2])).proportion_ci(method="wilson")
    assert proportion_interval(cells[0], sum(cells[:2])) == pytest.approx((wilson.low, wilson.high))


def test_values_of_arules_on_groceries():
    with public_data("real/groceries_arules_measures.csv").open() as file:
        rules = list(csv.DictReader(file))
    tables = [[int(rule[f"table.n{cell}"]) for cell in ("11", "10", "01", "00")] for rule in rules]
    names = list(rules[0])[6:]
    assert (len(tables), len(names)) == (15, 24)
    for name in names:
        assert values(name, tables) == pytest.approx([float(rule[name]) for rule in rules], rel=1e-9, abs=0), name


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("1,2,3", "four counts"),
        ("1,000,5,70,5", "thousands"),
        ("1,2,3,-4", "whole number"),
        ("1,2,3,0.5", "whole number"),
        ("1,2,3,x", "'x'"),
        ("1,2,3,nan", "whole number"),
        ("0,0,0,0", "at least one row"),
        ("1,2,3,1e30", "limit"),
    ],
)
def test_bad_tables_are_refused(table, words):
    with pytest.raises(fimviz.FimvizError, match=words):
        fimviz.measure_table(table)


@pytest.mark.parametrize("table", ["20 5 70 5", "[[20, 5], [70, 5]]", "2e1;5.0;70;5", np.array([[20, 5], [70, 5]])])
def test_tables_as_people_write_them(table):
    assert fimviz.measure_table(table) == fimviz.measure_table([20, 5, 70, 5])


def test_a_misspelt_measure_gets_a_guess():
    assert find_measure("Yule's Q").key == "yule_q"
    with pytest.raises(fimviz.FimvizError, match="did you mean kulczynski"):
        find_measure("kulczinsky")


def test_wording():
    numbers = [8 / 9, -0.025, 6731.2, 8.994e-20, math.inf, math.nan, -0.0]
    assert [*map(format_value, numbers)] == ["0.889", "−0.025", "6,731", "8.99e-20", "∞", "undefined", "0"]
    assert [*map(format_share, (0.8, 0.99999, 1))] == ["80%", "> 99.9%", "100%"]


def test_the_docs_table_is_the_catalogue():
    rows = [
        f"| `{each.key}` | ${each.latex}$ | {' to '.join(map(format_value, each.bounds))} "
        f"| {'' if each.neutral is None else each.neutral} | {each.meaning} |"
        for each in MEASURES
    ]
    table = "\n".join(rows)
    assert f"--- |\n{table}\n\n" in (ROOT / "docs" / "measures.md").read_text(encoding="utf-8"), table
