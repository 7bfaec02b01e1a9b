"""Small charts of what a lesson's choices cost."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from fimviz.figures import theme
from fimviz.trace import Cost


def comparison_map(
    moduli: Sequence[int], capacities: Sequence[int], comparisons: list[list[int]], present: tuple[int, int], most: int
) -> go.Figure:
    """Comparisons over modulus and leaf capacity, shaded from the fewest to the most, with the present pair framed."""
    heat = go.Heatmap(
        x=list(moduli),
        y=list(capacities),
        z=comparisons,
        transpose=True,
        colorscale=((0, theme.PANEL), (1, theme.THREAD)),
        showscale=False,
        texttemplate="%{z}",
        textfont={"size": 13, "color": theme.INK},
        xgap=2,
        ygap=2,
        hovertemplate=f"modulus %{{x}}, capacity %{{y}}: %{{z}} of {most}<extra></extra>",
    )
    axis = {"dtick": 1, "showgrid": False, "zeroline": False, "fixedrange": True}
    figure = theme.new_figure(
        title=f"Comparisons, against {most} by brute force",
        height=290,
        xaxis={"title": "modulus", **axis},
        yaxis={"title": "leaf capacity", **axis},
    )
    x, y = present
    figure.add_shape(x0=x - 0.5, x1=x + 0.5, y0=y - 0.5, y1=y + 0.5, line={"color": theme.ORANGE.strong, "width": 3})
    return figure.add_trace(heat)


def cost_bars(costs: Mapping[str, Cost], fields: Mapping[str, str], present: str) -> go.Figure:
    """A panel for each of the `fields` (name to title), with a bar for each way and the present one in colour."""
    ways = list(costs)
    figure = theme.new_figure(
        height=70 + 32 * len(ways),
        showlegend=False,
        grid={"rows": 1, "columns": len(fields), "xgap": 0.08},
        yaxis={"autorange": "reversed", "fixedrange": True, "ticksuffix": " "},
    )
    for at, (field, title) in enumerate(fields.items(), 1):
        values = [getattr(cost, field) for cost in costs.values()]
        axis = "" if at == 1 else str(at)
        figure.add_bar(
            x=values,
            y=ways,
            orientation="h",
            xaxis=f"x{axis}",
            marker_color=[theme.BLUE.strong if way == present else theme.LINE for way in ways],
            texttemplate="%{x:,}",
            textposition="outside",
            cliponaxis=False,
            hoverinfo="skip",
        )
        figure.layout[f"xaxis{axis}"] = {"visible": False, "fixedrange": True, "range": [0, 1.35 * max(*values, 1)]}
        figure.add_annotation(
            text=title,
            x=0,
            y=1,
            xref=f"x{axis} domain",
            yref="paper",
            xanchor="left",
            yanchor="bottom",
            showarrow=False,
        )
    return figure
