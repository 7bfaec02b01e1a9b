"""The findings of a search for reversals."""

import math

import numpy as np
import plotly.graph_objects as go

from fimviz.analysis.simpson.reversals import Reversals
from fimviz.figures.theme import GREY, INK, MUTED, PAPER, PURPLE, new_figure, plain
from fimviz.measures.wording import clipped, format_value

_ROW_HEIGHT = 40
_TICKS = (0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100)


def reversal_arrows(found: Reversals) -> go.Figure:
    """An arrow from each pooled odds ratio to the adjusted one. `customdata` is a finding's number, from 1."""
    ratios = np.array([(each.counts.odds_ratio, each.counts.adjusted_odds_ratio) for each in found.best])
    places = np.log10(ratios.clip(_TICKS[0], _TICKS[-1]))
    reach = 1.3 * max(float(np.abs(places).max()), 0.3)
    figure = new_figure(
        height=110 + _ROW_HEIGHT * max(len(found), 2),
        showlegend=False,
        dragmode=False,
        margin={"l": 8, "r": 8, "t": 56, "b": 8},
        xaxis={
            "side": "top",
            "range": [-reach, reach],
            "tickvals": [*map(math.log10, _TICKS)],
            "ticktext": [*map(format_value, _TICKS)],
            "title": "Odds ratio: from pooled to adjusted",
            "zerolinecolor": INK,
            "fixedrange": True,
        },
        yaxis={
            "range": [len(found) + 0.6, 0.4],
            "tickvals": list(range(1, len(found) + 1)),
            "ticktext": [
                f"<b>{plain(clipped(each.counts.x, 40))} → {plain(clipped(each.counts.y, 30))}</b>"
                f"<br>{each.evidence} by {plain(clipped(each.counts.by, 30))}"
                for each in found.best
            ],
            "tickfont": {"color": INK, "size": 13},
            "ticklabelstandoff": 8,
            "fixedrange": True,
        },
    )
    for number, (each, ends, values) in enumerate(zip(found.best, places.tolist(), ratios.tolist(), strict=True), 1):
        colour = (PURPLE if each.evidence == "reverses" else GREY).strong
        figure.add_scatter(
            x=ends,
            y=[number, number],
            mode="lines+markers+text",
            line={"color": colour, "width": 3},
            marker={
                "symbol": ["circle", "triangle-left" if ends[1] < ends[0] else "triangle-right"],
                "size": [12, 15],
                "opacity": 1,
                "color": [PAPER, colour],
                "line": {"color": colour, "width": 2},
            },
            text=[f" {format_value(value)} " for value in values],
            textposition=[f"middle {'right' if end > 0 else 'left'}" for end in ends],
            textfont={"color": [MUTED, colour], "weight": [400, 700]},
            customdata=[number, number],
            hovertext=f"{each.counts.against.sum()} of {each.counts.comparable.sum()} strata point the other way",
            hoverinfo="text",
        )
    return figure
