"""Observed against expected cells of a 2x2 table, and what each adds to chi-square."""

import plotly.graph_objects as go

from fimviz.analysis.correlated import Correlated
from fimviz.analysis.pair import LEVELS, Pair
from fimviz.figures.theme import BLUE, CLEAR, INK, MUTED, ORANGE, new_figure, plain
from fimviz.measures.wording import clipped, format_count, format_share, format_value
from fimviz.model.names import Names

_MOST_BARS = 15
_STILL = {"fixedrange": True, "zeroline": False}


def _ticks(pair: Pair) -> dict[str, object]:
    a, b = (plain(clipped(name, 10)) for name in (pair.a, pair.b))
    texts = [f"{left}<br>{right}" for left in (a, f"no {a}") for right in (b, f"no {b}")]
    return {**_STILL, "tickvals": [0, 1, 2, 3], "ticktext": texts, "tickangle": 0, "tickfont": {"color": INK}}


def _colours(pair: Pair) -> list[str]:
    return [(BLUE if more else ORANGE).strong for more in pair.observed >= pair.expected]


def observed_and_expected(pair: Pair, height: int) -> go.Figure:
    figure = new_figure(
        height=height,
        margin={"l": 8, "r": 8, "t": 28, "b": 46},
        bargap=0.18,
        showlegend=False,
        uniformtext={"mode": "show", "minsize": 12},
        xaxis=_ticks(pair),
        yaxis={**_STILL, "range": [0, 1.1 * float(max(*pair.observed, *pair.expected))], "visible": False},
    )
    outline = {"color": CLEAR, "line": {"color": MUTED, "width": 1.5}}
    bars = (
        ("observed", pair.observed, {"color": _colours(pair)}, {"color": _colours(pair), "weight": 700}),
        ("expected", pair.expected, outline, {"color": MUTED}),
    )
    for name, counts, marker, font in bars:
        figure.add_bar(
            y=counts.tolist(),
            marker=marker,
            text=[*map(format_count, counts.tolist())],
            textposition="outside",
            textfont=font,
            cliponaxis=False,
            hovertemplate=f"{name}: %{{text}}<extra></extra>",
        )
    return _noted(figure, "Filled: observed. Outline: if independent")


def chi_square_steps(pair: Pair, height: int) -> go.Figure:
    """The four contributions, each starting where the last ended, against the usual cut-offs."""
    parts = pair.contributions
    top = 1.15 * max(float(parts.sum()), *LEVELS.values())
    figure = new_figure(
        height=height,
        margin={"l": 8, "r": 8, "t": 28, "b": 46},
        bargap=0.25,
        uniformtext={"mode": "show", "minsize": 12},
        xaxis={**_ticks(pair), "range": [-0.5, 3.5]},
        yaxis={**_STILL, "range": [0, top], "showgrid": False, "showline": True},
    )
    figure.add_bar(
        y=parts.tolist(),
        base=(parts.cumsum() - parts).tolist(),
        marker={"color": _colours(pair)},
        text=[format_share(part / parts.sum()) if parts.any() else "0" for part in parts.tolist()],
        textposition="outside",
        textfont={"color": _colours(pair), "weight": 700},
        hovertext=[f"adds {format_value(part)}" for part in parts.tolist()],
        hoverinfo="text",
    )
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
    return _noted(figure, f"The cells add up to χ² = {format_value(float(parts.sum()))}")


def _noted(figure: go.Figure, note: str) -> go.Figure:
    corner = {"x": 0, "y": 1, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom", "yshift": 4}
    return figure.add_annotation(text=note, showarrow=False, font={"color": MUTED, "size": 12}, **corner)


def strongest_sets(found: Correlated) -> go.Figure:
    top = range(min(len(found), _MOST_BARS))
    names = Names(found.labels)
    figure = new_figure(
        height=90 + 27 * len(top),
        margin={"l": 8, "r": 8, "t": 28, "b": 8},
        xaxis={**_STILL, "title": "χ²", "range": [0, 1.4 * float(found.chi_squares[0])]},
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
        marker={"color": [(BLUE if found.counts[at] >= found.expected[at] else ORANGE).strong for at in top]},
        text=[f"{found.counts[at]:,} rows, {format_count(round(found.expected[at], 1))} expected" for at in top],
        textposition="outside",
        textfont={"color": MUTED, "size": 12},
        hovertemplate="χ² = %{x:,.1f}<extra></extra>",
    )
    return _noted(figure, f"The highest {len(top)} of {len(found):,}. Blue: together more than expected. Orange: less.")
