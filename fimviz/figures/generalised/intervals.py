"""A column's histogram with its cuts, over a bar for each interval that says whether it makes the rule hold."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from fimviz.analysis.generalised.trials import Trial, Trials, Verdict
from fimviz.figures.theme import BLUE, GREEN, GREY, INK, LINE, MUTED, ORANGE, PAPER, new_figure, plain
from fimviz.measures.wording import clipped, format_share
from fimviz.model.types import Ints

_HISTOGRAM_HEIGHT = 230
_AXIS_HEIGHT = 50
_ROW_HEIGHT = 26
# The legend's words, and the fill, outline and text colours.
_LOOKS: dict[Verdict, tuple[str, str, str, str]] = {
    "holds": ("rule holds", GREEN.strong, GREEN.strong, PAPER),
    "too weak": ("confidence too low", ORANGE.soft, ORANGE.strong, INK),
    "too rare": ("support too low", PAPER, GREY.strong, MUTED),
}


def interval_figure(tried: Trials) -> go.Figure:
    rows = np.array(_rows(tried.trials))
    bars_height = _ROW_HEIGHT * (rows.max() + 1)
    height = _HISTOGRAM_HEIGHT + _AXIS_HEIGHT + bars_height
    edges = tried.histogram.edges
    figure = new_figure(
        height=height + 44,
        margin={"t": 36, "b": 8},
        barmode="overlay",
        legend={"traceorder": "normal"},
        uniformtext={"minsize": 10, "mode": "hide"},
        xaxis={
            "title": plain(tried.histogram.axis_title(tried.scale.column)),
            "range": [edges[0], edges[-1]],
            "showgrid": False,
            "zeroline": False,
        },
        yaxis={
            "domain": [1 - _HISTOGRAM_HEIGHT / height, 1],
            "title": "transactions",
            "ticklabelstandoff": 6,
            "fixedrange": True,
        },
        yaxis2={
            "domain": [0, bars_height / height],
            "range": [rows.max() + 0.5, -0.5],
            "tickvals": [0, (1 + rows.max()) / 2][: 1 + bool(rows.max())],
            "ticktext": ["as cut ", "merged "],
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
    )
    _add_histogram(figure, tried)
    for verdict in _LOOKS:
        _add_intervals(figure, tried, rows, verdict)
    for cut in tried.scale.edges[1:-1]:
        line = {"color": INK, "width": 1.5, "dash": "dash"}
        figure.add_shape(type="line", x0=cut, x1=cut, yref="y domain", y0=0, y1=1, line=line)
    return figure


def _add_histogram(figure: go.Figure, tried: Trials) -> None:
    edges, inside, rest, _ = tried.histogram
    sides = ((clipped(tried.outcome, 40), inside, 0 * inside, BLUE.strong), ("the others", rest, inside, LINE))
    for name, heights, base, colour in sides:
        figure.add_bar(
            x=(edges[:-1] + edges[1:]) / 2,
            y=heights,
            base=base,
            width=0.94 * np.diff(edges),
            name=plain(name),
            marker={"color": colour, "opacity": 0.75, "cornerradius": 0},
            customdata=np.column_stack([edges[:-1], edges[1:], heights]),
            hovertemplate="%{customdata[0]} up to %{customdata[1]}: %{customdata[2]:,}<extra></extra>",
        )


def _add_intervals(figure: go.Figure, tried: Trials, rows: Ints, verdict: Verdict) -> None:
    name, fill, outline, ink = _LOOKS[verdict]
    which = [at for at, trial in enumerate(tried.trials) if trial.verdict == verdict]
    trials, edges = [tried.trials[at] for at in which], _drawn_edges(tried)
    figure.add_bar(
        base=[edges[trial.interval.first] for trial in trials],
        x=[edges[trial.interval.end] - edges[trial.interval.first] for trial in trials],
        y=rows[which],
        yaxis="y2",
        orientation="h",
        width=0.8,
        name=name,
        marker={"color": fill, "line": {"color": outline, "width": 1}, "cornerradius": 5},
        text=[f"{trial.both:,} · <b>{format_share(round(trial.confidence, 2))}</b>" for trial in trials],
        textposition="inside",
        insidetextanchor="middle",
        textangle=0,
        textfont={"color": ink, "size": 13},
        hovertext=[
            f"{plain(tried.scale.item(trial.interval))}<br>{trial.both:,} of {trial.antecedent_count:,}: {name}"
            for trial in trials
        ],
        hoverinfo="text",
    )


def _drawn_edges(tried: Trials) -> list[float]:
    """The outer intervals end with the axis, so that their words stand in the middle of what shows."""
    return [tried.histogram.edges[0], *tried.scale.edges[1:-1], tried.histogram.edges[-1]]


def _rows(trials: Sequence[Trial]) -> list[int]:
    """The base intervals share row 0. Each merged one, the shortest first, takes the first row with room."""
    taken: list[set[int]] = [set()]
    rows = [0] * len(trials)
    spans = [set(range(trial.interval.first, trial.interval.end)) for trial in trials]
    for at in sorted(range(len(trials)), key=lambda at: len(spans[at])):
        if len(spans[at]) > 1:
            taken.append(set())
            rows[at] = next(row for row in range(1, len(taken)) if not taken[row] & spans[at])
            taken[rows[at]] |= spans[at]
    return rows
