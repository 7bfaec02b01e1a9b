"""Trees that run from left to right, with each branch as wide as its count: patterns, and taxonomies."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from fimviz.analysis.generalised.multilevel import Hierarchy
from fimviz.figures.geometry import clipped, text_width
from fimviz.figures.theme import BLUE, GOLD, GREEN, GREY, INK, MUTED, PAPER, Hue, new_figure, plain
from fimviz.measures.wording import format_share
from fimviz.model.names import Names, counted
from fimviz.model.sequences import pattern_name
from fimviz.model.types import Itemset
from fimviz.results.patterns import SequentialPatterns
from fimviz.scenes.branches import Branch

_FONT_SIZE = 13
_THICKEST = 20
_LABEL_PADDING = 16


class Twig(NamedTuple):
    label: str
    total: int
    hue: Hue
    hover: str


def pattern_flow(found: SequentialPatterns, branches: Sequence[Branch]) -> go.Figure:
    """Read a pattern from the left edge to any label."""
    names = Names(found.labels)

    def twig(node: int) -> Twig:
        if node < 0:
            return Twig("all", found.total, GREY, counted(found.total, "sequence"))
        count, opens = int(found.counts[node]), found.opens[node]
        hover = f"{pattern_name(found.patterns[node], names)}: {count:,} ({format_share(count / found.total)})"
        return Twig(("" if opens else "+ ") + names.item(found.items[node]), count, BLUE if opens else GREEN, hover)

    return _flow(branches, twig, {"then, in a later visit": BLUE, "+ in the same visit": GREEN}, 1000)


def taxonomy_flow(hierarchy: Hierarchy, branches: Sequence[Branch], marked: Itemset) -> go.Figure:
    db, thresholds = hierarchy.db, hierarchy.node_thresholds

    def twig(node: int) -> Twig:
        if node < 0:
            return Twig("all", db.total, GREY, counted(db.total, "transaction"))
        count, needed = int(db.item_counts[node]), int(thresholds[node])
        hover = f"{db.labels[node]}: {count:,} ({format_share(count / db.total)}); its level needs {needed:,}"
        return Twig(db.labels[node], count, GOLD if node in marked else BLUE if count >= needed else GREY, hover)

    return _flow(branches, twig, {"frequent at its level": BLUE, "too rare": GREY, "in the chosen rule": GOLD}, 640)


def _flow(branches: Sequence[Branch], twig_of: Callable[[int], Twig], key: Mapping[str, Hue], width: int) -> go.Figure:
    """`width` is the room, in pixels, that the labels are cut to fit."""
    twigs = {branch.node: twig_of(branch.node) for branch in branches}
    places = {branch.node: branch for branch in branches}
    depth = max(branch.depth for branch in branches)
    room = max((width - 90) / max(depth, 1) - 85, 24)
    labels = {node: clipped(twig.label, room, _FONT_SIZE) for node, twig in twigs.items()}
    # A name that is a number would run into its count.
    labels = {node: f"{label} ·" if label[-1:].isdigit() else label for node, label in labels.items()}
    spans = np.zeros(depth + 1)
    for node, label in labels.items():
        span = text_width(f"{label} {twigs[node].total:,}", _FONT_SIZE) + _LABEL_PADDING
        spans[places[node].depth] = max(spans[places[node].depth], span)
    gap = max((width - spans.sum()) / max(depth, 1), 16)
    lefts = np.append(0, np.cumsum(spans + gap))
    largest = max((twigs[branch.node].total for branch in branches[1:]), default=1)

    def band(branch: Branch) -> dict[str, object]:
        parent, twig = places[branch.parent], twigs[branch.node]
        start, end = lefts[parent.depth] + spans[parent.depth] - 10, lefts[branch.depth] + 4
        middle = (start + end) / 2
        path = (
            f"M{lefts[parent.depth] + 12},{parent.row}L{start},{parent.row}"
            f"C{middle},{parent.row} {middle},{branch.row} {end},{branch.row}"
        )
        line = {"color": twig.hue.strong, "width": max(_THICKEST * twig.total / largest, 1)}
        return {"type": "path", "path": path, "line": line, "opacity": 0.26, "layer": "below"}

    def tag(branch: Branch) -> dict[str, object]:
        twig = twigs[branch.node]
        return {
            "x": lefts[branch.depth],
            "y": branch.row,
            "xanchor": "left",
            "showarrow": False,
            "text": f" {plain(labels[branch.node])} <b>{twig.total:,}</b> ",
            "hovertext": plain(twig.hover),
            "font": {"size": _FONT_SIZE, "color": MUTED if twig.hue is GREY else INK},
            "bgcolor": PAPER if twig.hue is GREY else twig.hue.soft,
            "bordercolor": twig.hue.strong,
            "borderpad": 1,
        }

    rows = max(branch.row for branch in branches) + 1
    figure = new_figure(
        height=max(24 * rows + 44, min(56 * rows + 44, 440)),
        # The last labels stand in the margin, which keeps its width when the picture is narrowed.
        margin={"l": 4, "r": round(spans[depth]), "t": 32, "b": 4},
        shapes=[band(branch) for branch in branches[1:]],
        annotations=[tag(branch) for branch in branches],
        xaxis={"visible": False, "range": [-2, lefts[depth] + 4], "fixedrange": True},
        yaxis={"visible": False, "range": [rows - 0.4, -0.6], "fixedrange": True},
        legend={"itemclick": False, "itemdoubleclick": False},
        showlegend=True,
    )
    for name, hue in key.items():
        marker = {"symbol": "square", "size": 13, "color": hue.soft, "line": {"color": hue.strong, "width": 1}}
        figure.add_scatter(x=[None], y=[None], mode="markers", name=name, marker=marker)
    return figure
