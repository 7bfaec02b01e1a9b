"""The number of rules at each support and confidence, as a map."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from fimviz.figures.rules.common import canvas
from fimviz.figures.theme import CLEAR, FAINT, INK, ORANGE, PAPER, SEQUENTIAL
from fimviz.measures.wording import format_share
from fimviz.model.names import counted
from fimviz.model.types import Ints


def count_map(
    sizes: Ints, min_counts: Sequence[int], percents: Sequence[int], total: int, present: tuple[int, int] | None
) -> go.Figure:
    """`sizes[row, column]` rules reach `percents[row]` and `min_counts[column]`. `present` is such a cell."""
    shades = np.log1p(sizes) / np.log1p(max(int(sizes.max()), 10))
    rows, columns = (along.ravel().tolist() for along in np.indices(sizes.shape))
    still = {"showgrid": False, "zeroline": False, "ticks": "", "fixedrange": True}
    figure = canvas(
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
    )
    figure.add_heatmap(
        z=shades, zmin=0, zmax=1, colorscale=SEQUENTIAL, showscale=False, xgap=3, ygap=3, hoverinfo="skip"
    )
    cells = list(zip(rows, columns, sizes.ravel().tolist(), strict=True))
    inks = [PAPER if shade > 0.55 else INK if shade else FAINT for shade in shades.ravel()]
    figure.add_scatter(
        x=columns,
        y=rows,
        text=[_compact(size) for _, _, size in cells],
        hovertext=[
            f"<b>{counted(size, 'rule')}</b><br>at count {min_counts[column]:,} and confidence {percents[row]}%"
            for row, column, size in cells
        ],
        hoverinfo="text",
        mode="markers+text",
        marker={"symbol": "square", "size": 32, "color": CLEAR},
        textfont={"color": inks, "size": 12},
    )
    if present:
        row, column = present
        outline = {"color": ORANGE.strong, "width": 3}
        figure.add_shape(x0=column - 0.48, x1=column + 0.48, y0=row - 0.48, y1=row + 0.48, line=outline)
    return figure


def _compact(size: int) -> str:
    if size >= 999_500:
        return f"{size / 1e6:.3g}M"
    return f"{size / 1e3:.3g}k" if size >= 10_000 else f"{size:,}"
