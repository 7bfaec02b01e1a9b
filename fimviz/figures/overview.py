"""The item-by-row matrix with each item's frequency beside it, and the sizes of the baskets."""

import numpy as np
import plotly.graph_objects as go

from fimviz.analysis.overview import Matrix, mean_size, size_counts
from fimviz.figures.geometry import clipped
from fimviz.figures.theme import BLUE, GRID, INK, MUTED, ORANGE, PANEL, SKY, new_figure, plain
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions

_LABEL_EMS = 14
_NAMED_COLUMNS = 24
_TALLEST_ROW = 64
_MARGINS = 70
_LONGEST_SIZE_AXIS = 40


def matrix_figure(db: Transactions, matrix: Matrix, height: int, font_size: int) -> go.Figure:
    items, columns = matrix.held.shape
    named = columns <= _NAMED_COLUMNS
    names = [clipped(db.row_name(row), 60, font_size) for row in matrix.rows]
    figure = new_figure(
        height=min(height, _MARGINS + _TALLEST_ROW * items),
        showlegend=False,
        margin={"t": 8},
        bargap=0.3,
        dragmode=False,
        xaxis={
            "domain": (0, 0.68),
            "title": "Transactions" if columns == db.total else f"{columns:,} of {counted(db.total, 'transaction')}",
            "tickvals": list(range(columns)) if named else [],
            "ticktext": [plain(name) for name in names] if named else [],
            "showgrid": False,
            "zeroline": False,
        },
        xaxis2={
            "domain": (0.7, 1),
            "title": "Count in all the data",
            "range": (0, 1.5 * int(db.item_counts[matrix.items].max())),
            "tickvals": [],
            "zeroline": False,
        },
        yaxis={
            "range": (items - 0.5, -0.5),
            "tickvals": list(range(items)),
            "ticktext": [plain(clipped(db.labels[item], _LABEL_EMS * font_size, font_size)) for item in matrix.items],
            "tickfont": {"color": INK, "size": font_size},
            "ticklabelstandoff": 6,
            "showgrid": False,
            "zeroline": False,
        },
    )
    figure.add_traces([_cells(db, matrix, gap=4 if named else 1), _frequencies(db, matrix, font_size)])
    return figure


def _cells(db: Transactions, matrix: Matrix, gap: int) -> go.Heatmap:
    rows = [plain(clipped(db.row_name(row), 200, 12)) for row in matrix.rows]
    labels = [plain(clipped(db.labels[item], 300, 12)) for item in matrix.items]
    return go.Heatmap(
        z=matrix.held.astype(np.int8),
        zmin=0,
        zmax=1,
        colorscale=((0, GRID if gap > 1 else PANEL), (1, BLUE.strong)),
        showscale=False,
        xgap=gap,
        ygap=max(gap, 2),
        hoverinfo="text",
        text=[
            [f"Row {row} {'holds' if held else 'lacks'} {label}" for row, held in zip(rows, line, strict=True)]
            for label, line in zip(labels, matrix.held, strict=True)
        ],
    )


def _frequencies(db: Transactions, matrix: Matrix, font_size: int) -> go.Bar:
    counts = db.item_counts[matrix.items].tolist()
    return go.Bar(
        x=counts,
        y=list(range(len(counts))),
        xaxis="x2",
        orientation="h",
        marker_color=SKY.strong,
        text=[f"{count:,}" for count in counts],
        textposition="outside",
        textfont={"color": MUTED, "size": font_size - 1},
        cliponaxis=False,
        constraintext="none",
        hoverinfo="text",
        hovertext=[
            f"{plain(clipped(db.labels[item], 300, 12))}: {count:,} of {db.total:,} ({count / db.total:.1%})"
            for item, count in zip(matrix.items, counts, strict=True)
        ],
    )


def sizes_figure(db: Transactions, height: int) -> go.Figure:
    """The longest baskets share the last bar, so that a few of them do not squash the rest."""
    counts = size_counts(db)
    first = int(np.flatnonzero(counts)[0])
    last = min(len(counts) - 1, first + _LONGEST_SIZE_AXIS)
    heights = [*counts[first:last].tolist(), int(counts[last:].sum())]
    sizes = list(range(first, last + 1))
    words = [counted(size, "item") + (" or more" if size == last < len(counts) - 1 else "") for size in sizes]
    figure = new_figure(
        height=height,
        dragmode=False,
        bargap=0.15,
        margin={"t": 24},
        xaxis={
            "title": "Items in a transaction" + (f" ({last}: or more)" if last < len(counts) - 1 else ""),
            "range": (first - 1, last + 1),
            "dtick": 1 if len(sizes) <= 7 else None,
        },
        yaxis={"dtick": 1 if max(heights) < 6 else None, "ticklabelstandoff": 8},
    )
    figure.add_bar(
        x=sizes,
        y=heights,
        marker_color=SKY.strong,
        hoverinfo="text",
        hovertext=[f"{size}: {counted(count, 'transaction')}" for size, count in zip(words, heights, strict=True)],
    )
    mean = mean_size(db)
    figure.add_vline(min(mean, last), line={"color": ORANGE.strong, "dash": "dash", "width": 2})
    figure.add_annotation(
        x=min(mean, last),
        y=1,
        yref="paper",
        yanchor="bottom",
        showarrow=False,
        text=f"mean {mean:.3g}",
        font_color=ORANGE.strong,
    )
    return figure
