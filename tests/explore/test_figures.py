import re
from itertools import combinations

import numpy as np
import plotly.graph_objects as go
import pytest

import fimviz
from fimviz import Transactions
from fimviz.figures.rules.count_map import count_map
from fimviz.figures.rules.matrix import grouped_matrix, matrix_groups
from fimviz.figures.rules.network import network
from fimviz.figures.rules.parallel import parallel_coordinates
from fimviz.figures.rules.scatter import MOST_DOTS, Box, scatter
from fimviz.measures.catalogue import MEASURES
from tests import oracle

DRAWINGS = {
    "scatter": lambda rules, by: scatter(rules, "support", by, by, 0),
    "matrix": lambda rules, by: grouped_matrix(rules, matrix_groups(rules), by, 0),
    "network": lambda rules, by: network(rules, by, 15, 0),
    "parallel": lambda rules, by: parallel_coordinates(rules, by, 15, 0),
}


def checked(figure):
    """These figures are made without Plotly's check, which raises on a misspelt property or a wrong value."""
    return go.Figure(figure.to_dict()).to_dict()


@pytest.fixture(scope="module")
def many():
    db = Transactions.from_baskets(oracle.random_baskets(5, rows=300, items=9))
    return fimviz.mine_rules(db, min_count=1, min_confidence=0)


@pytest.mark.parametrize("view", DRAWINGS)
def test_a_mark_carries_the_rule_that_it_names_and_the_caption_gives_the_whole(view, many):
    figure, caption = DRAWINGS[view](many, "lift")
    (marks,) = (trace for trace in figure.data if trace.customdata is not None)
    assert all(many.name(rule) in text for rule, text in zip(marks.customdata, marks.hovertext, strict=True))
    assert f"{len(many):,} rules" in caption


@pytest.mark.parametrize("view", DRAWINGS)
def test_undefined_and_infinite_measures_and_markup_are_drawn_safely(view):
    db = Transactions.from_baskets([["<b>x", "a<br>"], ["<b>x", "a<br>", "$c$"]])
    for rules in fimviz.mine_rules(db, min_count=1, min_confidence=0), fimviz.mine_rules(db, top=1):
        for by in "odds_ratio", "conviction", "phi", "fisher_p":
            drawn = str(checked(DRAWINGS[view](rules, by).figure))
            assert not any(raw in drawn for raw in ("<b>x", "a<br>", "$c$"))


def test_a_thinned_scatter_keeps_the_best_rule_and_a_box_takes_those_not_drawn(many):
    dots = scatter(many, "support", "confidence", "lift").figure.data[0].customdata
    assert len(dots) <= MOST_DOTS < len(many)
    assert many.best_first("lift")[0] in dots
    inside = Box("support", 0, 1, "confidence", 0.5, 2).holds(many)
    assert np.array_equal(inside, 2 * many.counts >= many.antecedent_counts)


def test_the_scatter_accounts_for_every_rule_on_any_measure():
    rules = fimviz.mine_rules("example:bookshop", min_count=2, min_confidence=0)
    for measure in MEASURES:
        figure, caption = scatter(rules, measure.key, "confidence", "lift")
        undefined = int(np.isnan(rules.measure(measure.key)).sum())
        assert np.isfinite(figure.data[0].x).all()
        assert f"for {len(rules) - undefined} rules" in caption


def test_labels_in_the_network_do_not_overlap():
    rules = fimviz.mine_rules("example:titanic", min_count=10, min_confidence=0.5)
    for one, other in combinations(network(rules, "lift", 30).figure.layout.annotations, 2):
        assert abs(one.y - other.y) > 20 or abs(one.x - other.x) > 3.3 * (len(one.text) + len(other.text))


def test_arrows_run_from_the_antecedent_through_the_rule_to_the_consequent():
    rule = fimviz.mine_rules(Transactions.from_baskets([["a", "b"], ["b"]]), min_count=1, min_confidence=1)
    figure = network(rule, "lift", 15).figure
    a, b = ((label.x, label.y) for label in figure.layout.annotations)
    dot = figure.data[0].x[0], figure.data[0].y[0]
    for arrow, (start, end) in zip(figure.layout.shapes, [(a, dot), (dot, b)], strict=True):
        points = np.array(re.findall(r"([\d.]+),([\d.]+)", arrow.path), float)
        assert points[:2] == pytest.approx(np.array([start, end]), abs=0.1)
        tip, *barbs = np.linalg.norm(points[2:5] - end, axis=1)
        assert tip < min(barbs)


def test_each_cell_of_the_map_is_drawn_and_labelled_once():
    sizes = np.array([[20_000, 300], [7, 0]])
    figure = count_map(sizes, [2, 5], [10, 50], 100, (0, 1))
    assert len(checked(figure)["data"]) == 2
    assert (sum(np.isfinite(trace.z) for trace in figure.data) == 1).all()
    assert np.char.add(*(trace.text for trace in figure.data)).tolist() == [["20k", "300"], ["7", "0"]]


def test_a_box_is_drawn_no_wider_than_the_rules():
    rules = fimviz.mine_rules("example:titanic", min_count=10, min_confidence=0.5)
    box = Box("support", 0, float("inf"), "confidence", 0.8, 0.9)
    (drawn,) = go.Figure(checked(scatter(rules, "support", "confidence", "lift", box=box).figure)).layout.shapes
    supports = rules.measure("support")
    assert (drawn.x0, drawn.x1, drawn.y0, drawn.y1) == (supports.min(), supports.max(), 0.8, 0.9)
