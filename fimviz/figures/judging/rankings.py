"""Rankings side by side: the bump chart, the rank table and the map of agreement."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
import plotly.graph_objects as go

from fimviz.analysis.agreement import Rankings
from fimviz.figures.theme import BLUE, GOLD, INK, LINE, MUTED, ORANGE, PANEL, PAPER, Hue, new_figure, plain
from fimviz.measures.wording import clipped, format_value
from fimviz.model.types import Ints

_STILL = {"fixedrange": True, "showgrid": False, "zeroline": False, "ticks": ""}
_SLANT = -35


def _hovers(rankings: Rankings, row: int, names: Sequence[str]) -> list[str]:
    return [
        f"<b>{plain(clipped(name, 90))}</b><br>{rankings.measures[row].name} {format_value(value)}, rank {rank}"
        for name, value, rank in zip(names, rankings.values[row].tolist(), rankings.ranks[row].tolist(), strict=True)
    ]


def bump_chart(
    rankings: Rankings, tags: Sequence[str], names: Sequence[str], followed: int, disputed: int | None, height: int
) -> go.Figure:
    """A line for each pattern, with like measures side by side. A point's `customdata` is its pattern's position."""
    rows = [row for group in rankings.groups() for row in group]
    ranks = rankings.ranks[rows]
    # Tied patterns stand one above the other, in a capsule.
    slots = ranks.argsort(axis=1, kind="stable").argsort(axis=1) + 1
    hovers = np.array([_hovers(rankings, row, names) for row in rows], object)
    size = min(30.0, (height - 130) / len(tags) * 0.78, 700 / len(rows))
    figure = new_figure(
        height=height,
        showlegend=False,
        hovermode="closest",
        dragmode=False,
        margin={"l": 8, "r": 50, "t": 8, "b": 8},
        xaxis={
            **_STILL,
            "side": "top",
            "tickvals": list(range(len(rows))),
            "ticktext": [rankings.measures[row].name for row in rows],
            "tickangle": _SLANT,
            "tickfont": {"color": INK, "size": 13},
            "range": [-0.5, len(rows) - 0.5],
        },
        yaxis={**_STILL, "range": [len(tags) + 0.6, 0.4], "dtick": 1, "title": "Rank, best at the top"},
    )
    figure.add_trace(_tie_capsules(ranks, size))
    hues: dict[int | None, Hue] = {disputed: ORANGE, followed: BLUE}
    order = sorted(range(len(tags)), key=lambda pattern: (pattern == followed, pattern in hues))
    for pattern in order:
        hue = hues.get(pattern)
        line = {"color": hue.strong if hue else LINE, "width": 4 if hue else 1.3, "shape": "spline", "smoothing": 0.4}
        figure.add_scatter(y=slots[:, pattern].tolist(), mode="lines", line=line, hoverinfo="skip")
    for pattern in order:
        hue = hues.get(pattern)
        steady = {"marker": {"opacity": 1}, "textfont": {"color": PAPER if hue else MUTED}}
        figure.add_scatter(
            y=slots[:, pattern].tolist(),
            mode="markers+text",
            text=plain(clipped(tags[pattern], 4)),
            textfont={"color": PAPER if hue else MUTED, "size": max(8, size * 0.4), "weight": 700 if hue else 400},
            marker={
                "size": size,
                "color": hue.strong if hue else PANEL,
                "line": {"color": LINE, "width": int(not hue)},
            },
            unselected=steady,
            customdata=[pattern] * len(rows),
            hovertext=hovers[:, pattern].tolist(),
            hoverinfo="text",
        )
    return figure


def _tie_capsules(ranks: Ints, size: float) -> go.Scatter:
    xs: list[int | None] = []
    ys: list[int | None] = []
    for column, ranking in enumerate(ranks):
        for rank, sharing in enumerate(np.bincount(ranking).tolist()):
            if sharing > 1:
                xs += [column, column, None]
                ys += [rank, rank + sharing - 1, None]
    return go.Scatter(
        x=xs,
        y=ys,
        mode="lines+markers",
        line={"color": GOLD.soft, "width": size + 8},
        marker={"color": GOLD.soft, "size": size + 8},
        unselected={"marker": {"opacity": 1}},
        hoverinfo="skip",
    )


def rank_table(rankings: Rankings, names: Sequence[str], followed: int, height: int) -> go.Figure:
    """A row for each pattern and a column for each measure. The darker a cell, the better its rank."""
    ranks, columns = rankings.ranks.T, range(len(rankings.measures))
    figure = new_figure(
        height=height,
        margin={"l": 8, "r": 50, "t": 8, "b": 8},
        xaxis={
            **_STILL,
            "side": "top",
            "tickvals": list(columns),
            "ticktext": [measure.name for measure in rankings.measures],
            "tickangle": _SLANT,
            "tickfont": {"color": INK, "size": 13},
        },
        yaxis={
            **_STILL,
            "autorange": "reversed",
            "tickvals": list(range(len(names))),
            "ticktext": [plain(clipped(name, 52)) for name in names],
            "tickfont": {"color": INK, "size": 13},
            "ticklabelstandoff": 6,
        },
    )
    figure.add_heatmap(
        z=ranks.tolist(),
        zmin=1,
        zmax=max(2, len(names)),
        colorscale=[(0, BLUE.strong), (0.6, BLUE.soft), (1, PANEL)],
        showscale=False,
        xgap=2,
        ygap=2,
        texttemplate="%{z}",
        textfont={"size": 13},
        hovertext=list(zip(*(_hovers(rankings, row, names) for row in columns), strict=True)),
        hoverinfo="text",
    )
    figure.add_shape(x0=-0.5, x1=len(columns) - 0.5, y0=followed - 0.5, y1=followed + 0.5, line={"color": INK})
    return figure


def agreement_map(rankings: Rankings, height: int) -> go.Figure:
    """Spearman's correlation of every two measures, with a frame round each group that agrees."""
    groups = rankings.groups()
    rows = [row for group in groups for row in group]
    names = [rankings.measures[row].name for row in rows]
    correlations = rankings.correlations[np.ix_(rows, rows)].tolist()
    ticks = {**_STILL, "tickvals": list(range(len(rows))), "ticktext": names, "tickfont": {"color": INK}}
    figure = new_figure(
        height=height,
        margin={"l": 8, "r": 8, "t": 8, "b": 8},
        xaxis={**ticks, "side": "top", "tickangle": _SLANT},
        yaxis={**ticks, "autorange": "reversed", "ticklabelstandoff": 6},
    )
    figure.add_heatmap(
        z=correlations,
        zmin=-1,
        zmax=1,
        colorscale=[(0, ORANGE.strong), (0.25, ORANGE.soft), (0.5, PANEL), (0.8, BLUE.soft), (1, BLUE.strong)],
        colorbar={"title": {"text": "Rank correlation", "side": "right"}, "thickness": 10, "outlinewidth": 0},
        xgap=1,
        ygap=1,
        text=[["" if math.isnan(value) else f"{value:.2f}".replace("-", "−") for value in row] for row in correlations],
        texttemplate="%{text}" if len(rows) <= 20 else "",
        textfont={"size": 11},
        hovertext=[
            [f"{one} and {other}: {format_value(value)}" for other, value in zip(names, row, strict=True)]
            for one, row in zip(names, correlations, strict=True)
        ],
        hoverinfo="text",
    )
    for start, end in pairwise(accumulate(map(len, groups), initial=-0.5)):
        if end - start > 1:
            figure.add_shape(x0=start, x1=end, y0=start, y1=end, line={"color": INK, "width": 2.5})
    return figure
