"""Parallel coordinates: each rule is a line through its antecedent's items to its consequent."""

from collections.abc import Iterator
from itertools import combinations, pairwise

import networkx as nx
import numpy as np

from fimviz.figures.geometry import clipped
from fimviz.figures.rules.common import (
    SCALE,
    TICK_SIZE,
    Drawing,
    Part,
    best_of,
    best_within,
    canvas,
    coloured,
    hover_texts,
    rule_marks,
    widest,
)
from fimviz.figures.theme import INK, PANEL, PAPER, plain
from fimviz.model.types import Floats, Ints
from fimviz.results.rules import Rules

MOST_ITEMS = 26

# The column and the height of each stop of a rule.
_Path = list[tuple[int, float]]


def parallel_coordinates(rules: Rules, by: str, most: int, selected: int | None = None) -> Drawing:
    # The best rules are drawn last, over the others.
    shown = best_within(rules, by, most, MOST_ITEMS)[::-1]
    drawn = rules.take(shown)
    rows = _item_rows(drawn)
    longest_left, longest_right = int(drawn.antecedents.lengths.max()), int(drawn.consequents.lengths.max())
    positions = list(range(-longest_left, longest_right))
    labels = [clipped(rules.labels[item], 170, TICK_SIZE) for item in rows]
    # Rules that share an item fan out a little, so that each can be followed and clicked.
    nudges = np.linspace(-0.3, 0.3, len(drawn) + 2)[1:-1]
    paths = [
        _path([rows[item] + nudge for item in left], [rows[item] + nudge for item in right])
        for left, right, nudge in zip(drawn.antecedents, drawn.consequents, nudges, strict=True)
    ]
    colours = coloured(drawn.measure(by), by)
    pens = _pens(np.asarray(colours["color"]), bool(colours["reversescale"]))
    strokes = [(INK, 3.5) if rule == selected else (pen, 1.8) for rule, pen in zip(shown, pens, strict=True)]
    figure = canvas(
        [*_lines(paths, strokes), _stops(paths, drawn, shown, by)],
        left=widest(labels) + 14,
        top=36,
        bottom=6,
        xaxis={
            "tickvals": positions,
            "ticktext": [_heading(position, longest_left) for position in positions],
            "range": [-longest_left - 0.15, longest_right - 0.7],
            "side": "top",
            "zeroline": False,
            "fixedrange": True,
        },
        yaxis={
            "tickvals": list(rows.values()),
            "ticktext": [*map(plain, labels)],
            "tickfont": {"color": INK},
            "range": [len(rows) - 0.4, -0.6],
            "zeroline": False,
            "fixedrange": True,
        },
        shapes=[_consequent_band(longest_right)],
    )
    key = "A line is a rule: it passes the items of its antecedent and ends at its consequent."
    return Drawing(figure, f"{best_of(shown, rules, by)}. {key}")


def _lines(paths: list[_Path], strokes: list[tuple[str, float]]) -> Iterator[Part]:
    """A trace for each colour and width, the widest on top."""
    for stroke in sorted(dict.fromkeys(strokes), key=lambda stroke: stroke[1]):
        chosen = (path for path, own in zip(paths, strokes, strict=True) if own == stroke)
        xs, ys = np.array([point for path in chosen for point in (*_eased(path), (np.nan, np.nan))]).T
        line = {"color": stroke[0], "width": stroke[1], "shape": "spline", "smoothing": 0.7}
        yield {"x": xs, "y": ys, "mode": "lines", "line": line, "opacity": 0.8, "hoverinfo": "skip"}


def _stops(paths: list[_Path], drawn: Rules, positions: Ints, by: str) -> Part:
    owners = np.repeat(np.arange(len(drawn)), [len(path) for path in paths])
    xs, ys = np.concatenate(paths).T
    texts = hover_texts(drawn)
    marker = {
        **coloured(drawn.measure(by)[owners], by),
        "symbol": ["triangle-right" if x >= 0 else "circle" for x in xs],
        "size": np.where(xs >= 0, 13, 8),
        "line": {"width": 0.6, "color": PAPER},
    }
    return rule_marks(xs, ys, positions[owners], [texts[owner] for owner in owners], marker)


def _item_rows(rules: Rules) -> dict[int, int]:
    """Items that share rules stand together, which keeps the lines short."""
    graph: nx.Graph[int] = nx.Graph()
    for itemset in rules.itemsets:
        graph.add_edges_from(combinations(itemset, 2))
    return {item: row for row, item in enumerate(nx.utils.cuthill_mckee_ordering(graph))}


def _path(left: list[float], right: list[float]) -> _Path:
    """The line closes in on the consequent, which starts at 0."""
    right = sorted(right)
    left = sorted(left, key=lambda row: -abs(row - right[0]))
    return list(enumerate([*left, *right], -len(left)))


def _heading(position: int, longest_left: int) -> str:
    if position >= 0:
        return "and" if position else "<b>then</b>"
    return "<b>if</b>" if position == -longest_left else "and"


def _consequent_band(width: int) -> Part:
    return {
        "x0": -0.15,
        "x1": width,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "fillcolor": PANEL,
        "line": {"width": 0},
        "layer": "below",
    }


def _pens(values: Floats, reverse: bool) -> list[str]:
    """A line takes the nearest fixed colour of the scale, as only those have a twin for the dark theme."""
    shares = (values - values.min()) / np.ptp(values) if np.ptp(values) else np.full(len(values), 0.5)
    return [min(SCALE, key=lambda stop: abs(stop[0] - share))[1] for share in (1 - shares if reverse else shares)]


def _eased(path: _Path) -> list[tuple[float, float]]:
    """Points along level-ended curves between the stops."""
    steps = [(step / 8, (step / 8) ** 2 * (3 - step / 4)) for step in range(8)]
    curves = ((x + along, y + rise * (next_y - y)) for (x, y), (_, next_y) in pairwise(path) for along, rise in steps)
    return [*curves, path[-1]]
