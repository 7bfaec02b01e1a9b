"""Observed against expected cells of a 2x2 table, and what each adds to chi-square."""

from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from fimviz.analysis.correlated import Correlated
from fimviz.analysis.pair import LEVELS, Pair
from fimviz.figures.geometry import text_width
from fimviz.figures.mosaic import hue_of_excess, with_note
from fimviz.figures.theme import CLEAR, INK, MUTED, new_figure, plain
from fimviz.measures.wording import clipped, format_count, format_share, format_value
from fimviz.model.names import Names

_MOST_BARS = 15
_STILL = {"fixedrange": True, "zeroline": False}


def with_short_names(pair: Pair) -> Pair:
    """The pair as A and B, if its own names would not fit under the bars."""
    fits = all(text_width(name, 12) <= 44 for name in (pair.a, pair.b))
    return pair if fits else replace(pair, a="A", b="B")


def _ticks(pair: Pair) -> dict[str, object]:
    a, b = plain(pair.a), plain(pair.b)
    texts = [f"{left}<br>{right}" for left in (a, f"no {a}") for right in (b, f"no {b}")]
    return {**_STILL, "tickvals": [0, 1, 2, 3], "ticktext": texts, "tickangle": 0, "tickfont": {"color": INK}}


def _colours(pair: Pair) -> list[str]:
    return [hue_of_excess(excess).strong for excess in pair.cell_tables.cross]


def observed_and_expected(pair: Pair, height: int) -> go.Figure:
    tops = np.maximum(pair.observed, pair.expected)
    figure = new_figure(
        height=height,
        margin={"l": 8, "r": 8, "t": 28, "b": 46},
        barmode="overlay",
        showlegend=False,
        hovermode=False,
        xaxis={**_ticks(pair), "range": [-0.5, 3.5]},
        yaxis={**_STILL, "range": [0, 1.16 * float(tops.max())], "visible": False},
    )
    figure.add_bar(y=pair.observed.tolist(), width=0.52, marker={"color": _colours(pair)})
    figure.add_bar(y=pair.expected.tolist(), width=0.76, marker={"color": CLEAR, "line": {"color": INK, "width": 1.5}})
    figure.add_scatter(
        y=(tops + 0.015 * tops.max()).tolist(),
        mode="text",
        text=[
            f"<b>{seen:,}</b><br>vs {format_count(expected)}"
            for seen, expected in zip(pair.cells, pair.expected.tolist(), strict=True)
        ],
        textposition="top center",
        textfont={"color": _colours(pair), "size": 13},
    )
    return with_note(figure, "Filled: observed. Outline: if independent")


def chi_square_steps(pair: Pair, height: int) -> go.Figure:
    """The four contributions, each starting where the last ended, against the usual cut-offs."""
    parts = pair.contributions
    top = 1.18 * max(float(parts.sum()), *LEVELS.values())
    figure = new_figure(
        height=height,
        margin={"l": 8, "r": 8, "t": 28, "b": 46},
        bargap=0.25,
        xaxis={**_ticks(pair), "range": [-0.5, 3.5]},
        yaxis={**_STILL, "range": [0, top], "showgrid": False, "showline": True},
    )
    figure.add_bar(
        y=parts.tolist(),
        base=(parts.cumsum() - parts).tolist(),
        marker={"color": _colours(pair)},
        hovertext=[f"adds {format_value(part)}" for part in parts.tolist()],
        hoverinfo="text",
    )
    # The shares stand in a row along the top, where no cut-off can cross them.
    for at, (part, colour) in enumerate(zip(parts, _colours(pair), strict=True)):
        share = format_share(part / parts.sum()) if parts.any() else "0"
        font = {"color": colour, "size": 13, "weight": 700}
        figure.add_annotation(x=at, y=top, yanchor="top", text=share, showarrow=False, font=font)
    # Far beyond them, the cut-offs would lie on top of each other, so only the strictest is drawn.
    for level, cutoff in list(LEVELS.items())[: 1 if top > 20 else None]:
        figure.add_hline(cutoff, line={"color": MUTED, "width": 1, "dash": "dash"}, layer="below")
        on_left = parts[:2].sum() < cutoff / 2 or parts[0] < cutoff - top / 8
        figure.add_annotation(
            x=int(not on_left),
            xref="paper",
            xanchor="left" if on_left else "right",
            y=cutoff,
            yanchor="bottom",
            showarrow=False,
            text=f"{level} level: {cutoff:.2f}",
            font={"color": MUTED, "size": 12},
        )
    return with_note(figure, f"Each cell's share of χ² = {format_value(float(parts.sum()))}")


def strongest_sets(found: Correlated) -> go.Figure:
    top = range(min(len(found), _MOST_BARS))
    names = Names(found.labels)
    figure = new_figure(
        height=90 + 27 * len(top),
        margin={"l": 8, "r": 8, "t": 28, "b": 8},
        xaxis={**_STILL, "title": "χ²", "range": [0, 1.4 * float(found.chi_squares[0])], "showgrid": False},
        yaxis={
            **_STILL,
            "autorange": "reversed",
            "tickvals": list(top),
            "ticktext": [plain(clipped(names.itemset(found.sets[at]), 52)) for at in top],
            "tickfont": {"color": INK, "size": 13},
            "ticklabelstandoff": 6,
        },
    )
    figure.add_bar(
        x=found.chi_squares[top].tolist(),
        orientation="h",
        marker={"color": [hue_of_excess(found.counts[at] - found.expected[at]).strong for at in top]},
        text=[f"{found.counts[at]:,} rows, {format_count(round(found.expected[at], 1))} expected" for at in top],
        textposition="outside",
        textfont={"color": MUTED, "size": 12},
        hovertemplate="χ² = %{x:,.1f}<extra></extra>",
    )
    return with_note(
        figure, f"The highest {len(top)} of {len(found):,}. Blue: together more than expected. Orange: less."
    )
