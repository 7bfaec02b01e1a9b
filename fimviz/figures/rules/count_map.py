"""The number of rules at each support and confidence, as a map."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from fimviz.figures.rules.common import Part, canvas
from fimviz.figures.theme import INK, ORANGE, PAPER, SEQUENTIAL
from fimviz.measures.wording import format_share
from fimviz.model.names import counted
from fimviz.model.types import Ints

_DEEP = 0.58


def count_map(
    sizes: Ints, min_counts: Sequence[int], percents: Sequence[int], total: int, present: tuple[int, int] | None
) -> go.Figure:
    """`sizes[row, column]` rules reach `percents[row]` and `min_counts[column]`. `present` is such a cell."""
    shades = np.log1p(sizes) / np.log1p(max(int(sizes.max()), 10))
    cells = {
        "type": "heatmap",
        "zmin": 0,
        "zmax": 1,
        "colorscale": SEQUENTIAL,
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
        "texttemplate": "%{text}",
        "hovertext": [
            [
                f"<b>{counted(size, 'rule')}</b><br>at count {count:,} and confidence {percent}%"
                for size, count in zip(row, min_counts, strict=True)
            ]
            for row, percent in zip(sizes.tolist(), percents, strict=True)
        ],
        "hoverinfo": "text",
        "hoverongaps": False,
    }
    texts = np.array([[*map(_compact, row)] for row in sizes.tolist()])
    # A heatmap's text has one colour, so the pale cells and the deep ones are a trace each.
    traces = [
        cells | {"z": np.where(own, shades, np.nan), "text": np.where(own, texts, "").tolist(), "textfont": font}
        for own, font in ((shades <= _DEEP, {"size": 12, "color": INK}), (shades > _DEEP, {"size": 12, "color": PAPER}))
        if own.any()
    ]
    still = {"showgrid": False, "zeroline": False, "ticks": "", "fixedrange": True}
    return canvas(
        traces,
        left=62,
        top=12,
        bottom=62,
        right=8,
        xaxis={
            **still,
            "title": {"text": "Minimum support, as a count and a share"},
            "tickvals": list(range(len(min_counts))),
            "ticktext": [f"{count:,}<br>{format_share(count / total)}" for count in min_counts],
            "tickangle": 0,
            "range": [-0.5, len(min_counts) - 0.5],
        },
        yaxis={
            **still,
            "title": {"text": "Minimum confidence"},
            "tickvals": list(range(len(percents))),
            "ticktext": [f"{percent}%" for percent in percents],
            "range": [-0.5, len(percents) - 0.5],
        },
        shapes=[_frame(*present)] if present else [],
    )


def _frame(row: int, column: int) -> Part:
    edges = {"x0": column - 0.48, "x1": column + 0.48, "y0": row - 0.48, "y1": row + 0.48}
    return {**edges, "line": {"color": ORANGE.strong, "width": 3}}


def _compact(size: int) -> str:
    if size >= 999_500:
        return f"{size / 1e6:.3g}M"
    return f"{size / 1e3:.3g}k" if size >= 10_000 else f"{size:,}"
