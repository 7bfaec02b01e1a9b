"""The mosaic plot of a 2x2 table: each tile's area is its count."""

import plotly.graph_objects as go

from fimviz.figures.geometry import clipped
from fimviz.figures.theme import BLUE, GREY, INK, MUTED, ORANGE, PAPER, Hue, new_figure, plain
from fimviz.measures.contingency import Contingency
from fimviz.measures.wording import format_count, format_share

# A rare antecedent would be a hairline, so its column is widened to this share, and says so.
_NARROWEST = 0.05


def hue_of_excess(excess: float) -> Hue:
    """Blue for more rows than independence predicts, orange for fewer."""
    return BLUE if excess > 0 else ORANGE if excess < 0 else GREY


def with_note(figure: go.Figure, note: str) -> go.Figure:
    """A quiet line above the plot."""
    corner = {"x": 0, "y": 1, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom", "yshift": 4}
    return figure.add_annotation(text=note, showarrow=False, font={"color": MUTED, "size": 12}, **corner)


def mosaic_figure(table: Contingency, a: str = "A", b: str = "B", height: int = 340) -> go.Figure:
    """Under independence both dark tiles would end at the dashed line."""
    f11, f10, f01, f00 = (float(cell) for cell in table.cells)
    total, excess = float(table.n), float(table.cross)
    a, b = plain(clipped(a, 140, 13)), plain(clipped(b, 110, 13))
    figure = new_figure(
        height=height,
        barmode="overlay",
        barcornerradius=0,
        showlegend=False,
        uniformtext={"mode": "hide", "minsize": 12},
        margin={"l": 8, "r": 8, "t": 28, "b": 46},
        xaxis={"range": [0, 1], "visible": False, "fixedrange": True},
        yaxis={"range": [0, 1], "tickformat": ".0%", "dtick": 0.25, "showgrid": False, "fixedrange": True},
    )
    columns = (f11, f10, excess, f"with {a}", "left"), (f01, f00, -excess, "without", "right")
    for edge, (with_b, without_b, gain, group, side) in enumerate(columns):
        size = with_b + without_b
        if not size:
            continue
        width = size / total if size == total else min(max(size / total, _NARROWEST), 1 - _NARROWEST)
        tiles = (
            (with_b, 0, b, hue_of_excess(gain).strong, PAPER, "start"),
            (without_b, with_b / size, f"no {b}", hue_of_excess(-gain).soft, INK, "end"),
        )
        for count, base, outcome, fill, ink, anchor in tiles:
            gap = " " if count / size * height < 50 else "<br>"
            figure.add_bar(
                x=[abs(edge - width / 2)],
                width=width,
                y=[count / size],
                base=base,
                text=f"<b>{format_count(count)}</b>" + (gap + outcome if size > total / 3 else ""),
                textposition="inside",
                insidetextanchor=anchor,
                textangle=0,
                textfont={"color": ink, "size": 14},
                marker={"color": fill, "line": {"color": PAPER, "width": 2}},
                hovertext=f"{'without' if edge else 'with'} {a}, {outcome}: {format_count(count)}",
                hoverinfo="text",
            )
        below = {"x": edge, "y": 0, "yshift": -4, "xanchor": side, "yanchor": "top", "align": side}
        caption = f"<b>{group}</b><br>{format_share(with_b / size)} of {format_count(size)}"
        caption += ", widened" if width > size / total else ""
        figure.add_annotation(text=caption, showarrow=False, **below)
    overall = (f11 + f01) / total
    figure.add_hline(overall, line={"color": INK, "width": 1.5, "dash": "dash"})
    return with_note(figure, f"Dashed: {b} in all rows, {format_share(overall)}")


def describe_mosaic(table: Contingency, a: str = "A", b: str = "B") -> str:
    f11, f10, f01, f00 = (format_count(float(cell)) for cell in table.cells)
    return f"Mosaic plot: {f11} rows hold both {a} and {b}, {f10} only {a}, {f01} only {b}, and {f00} neither."
