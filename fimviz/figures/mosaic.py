"""The mosaic plot of a 2x2 table: each tile's area is its count."""

import plotly.graph_objects as go

from fimviz.figures.theme import BLUE, GREY, INK, MUTED, PAPER, new_figure, plain
from fimviz.measures.contingency import Contingency
from fimviz.measures.wording import clipped, format_count, format_share


def mosaic_figure(table: Contingency, a: str = "A", b: str = "B", height: int = 340) -> go.Figure:
    """Under independence both dark tiles would end at the dashed line."""
    f11, f10, f01, f00 = (float(cell) for cell in table.cells)
    total = float(table.n)
    a, b = plain(clipped(a)), plain(clipped(b))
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
    columns = (
        (f11, f10, 0.0, BLUE, f"with {a}", "left"),
        (f01, f00, (f11 + f10) / total, GREY, f"without {a}", "right"),
    )
    for with_b, without_b, start, hue, group, side in columns:
        size = with_b + without_b
        if not size:
            continue
        figure.add_bar(
            x=[start + size / total / 2] * 2,
            width=size / total,
            y=[with_b / size, without_b / size],
            base=[0, with_b / size],
            text=[f"<b>{format_count(with_b)}</b><br>{b}", f"<b>{format_count(without_b)}</b><br>no {b}"],
            textposition="inside",
            insidetextanchor="middle",
            textangle=0,
            textfont={"color": [PAPER, INK], "size": 14},
            marker={"color": [hue.strong, hue.soft], "line": {"color": PAPER, "width": 2}},
            hovertemplate=f"{group}<br>%{{text}}<extra></extra>",
        )
        figure.add_annotation(
            x=int(side == "right"),
            y=0,
            yshift=-4,
            xanchor=side,
            yanchor="top",
            align=side,
            showarrow=False,
            text=f"<b>{group}</b><br>{format_share(with_b / size)} of {format_count(size)}",
            font={"color": hue.strong},
        )
    overall = (f11 + f01) / total
    figure.add_hline(overall, line={"color": INK, "width": 1.5, "dash": "dash"})
    figure.add_annotation(
        x=0,
        y=1,
        yshift=4,
        xanchor="left",
        yanchor="bottom",
        showarrow=False,
        text=f"Dashed: {b} in all rows, {format_share(overall)}",
        font={"color": MUTED, "size": 12},
    )
    return figure


def describe_mosaic(table: Contingency, a: str = "A", b: str = "B") -> str:
    f11, f10, f01, f00 = (format_count(float(cell)) for cell in table.cells)
    return f"Mosaic plot: {f11} rows hold both {a} and {b}, {f10} only {a}, {f01} only {b}, and {f00} neither."
