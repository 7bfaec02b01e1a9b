"""An aggregation rule's rows against the rest, and the rules' means side by side."""

import numpy as np
import plotly.graph_objects as go

from fimviz.analysis.generalised.histograms import Split, round_steps
from fimviz.figures.theme import BLUE, FAINT, GOLD, GREY, INK, PAPER, new_figure, plain
from fimviz.measures.wording import clipped, format_value
from fimviz.results.differences import AggregateRules

SIGNIFICANCE = 0.05
MOST_MEANS = 14


def distribution_figure(rules: AggregateRules, at: int, split: Split) -> go.Figure:
    """The matching rows stand above the axis and the rest hang below, each as shares of its own side."""
    count, edges = int(rules.counts[at]), split.edges
    sides = (
        ("matching", split.inside, count, rules.means[at], BLUE, 1),
        ("the rest", split.rest, rules.total - count, rules.rest_means[at], GREY, -1),
    )
    peak = max(heights.max() / max(total, 1) for _, heights, total, *_ in sides)
    ticks = round_steps(-peak, peak, 5, least=0.01)
    figure = new_figure(
        height=420,
        barmode="overlay",
        xaxis={"title": plain(split.axis_title(rules.target)), "showgrid": False},
        yaxis={
            "title": "share of each side",
            "ticklabelstandoff": 6,
            "range": [-1.3 * peak, 1.3 * peak],
            "tickvals": ticks,
            "ticktext": [f"{abs(tick):.0%}" for tick in ticks],
        },
    )
    for name, heights, total, mean, hue, sign in sides:
        if not total:
            continue
        figure.add_bar(
            x=(edges[:-1] + edges[1:]) / 2,
            y=sign * heights / total,
            width=0.92 * np.diff(edges),
            name=f"{name}: {total:,}",
            marker={"color": hue.strong, "opacity": 0.8 if sign > 0 else 0.5},
            customdata=np.column_stack([edges[:-1], edges[1:], heights]),
            hovertemplate="%{customdata[0]} up to %{customdata[1]}: %{customdata[2]:,}<extra></extra>",
        )
        figure.add_shape(type="line", x0=mean, x1=mean, y0=0, y1=sign * 1.1 * peak, line={"color": INK, "width": 2})
        figure.add_annotation(
            x=mean,
            y=sign * 1.19 * peak,
            text=f"<b>mean {format_value(mean, 4)}</b>",
            showarrow=False,
            font={"color": hue.strong, "size": 15},
        )
    return figure


def means_figure(rules: AggregateRules, chosen: int) -> go.Figure:
    """The first rules, and the chosen one, each as a stem from the overall mean."""
    shown = np.union1d(np.arange(min(len(rules), MOST_MEANS - 1)), [chosen])
    shown = shown[np.argsort(-rules.means[shown], kind="stable")]
    rows, means, clear = np.arange(len(shown)), rules.means[shown], rules.adjusted_p_values[shown] < SIGNIFICANCE
    figure = new_figure(
        height=min(420, 130 + 44 * len(shown)),
        xaxis={"title": f"mean of {plain(rules.target)}", "zeroline": False},
        yaxis={
            "tickvals": rows,
            "ticktext": [plain(clipped(rules.name(at), 30)) for at in shown.tolist()],
            "range": [len(shown) - 0.5, -1.2],
            "showgrid": False,
            "zeroline": False,
        },
        showlegend=True,
    )
    overall = rules.overall_mean
    figure.add_shape(type="line", x0=overall, x1=overall, y0=-0.5, y1=len(shown), line={"color": FAINT, "dash": "dot"})
    figure.add_annotation(x=overall, y=-0.85, text=f"overall {format_value(overall, 4)}", showarrow=False)
    for row, mean in zip(rows, means, strict=True):
        line = {"color": GOLD.strong, "width": 5} if shown[row] == chosen else {"color": FAINT, "width": 1.5}
        figure.add_shape(type="line", x0=overall, x1=mean, y0=row, y1=row, line=line, layer="below")
    for name, which, fill in (
        (f"adjusted p &lt; {SIGNIFICANCE}", clear, BLUE.strong),
        ("may be chance", ~clear, PAPER),
    ):
        figure.add_scatter(
            x=means[which],
            y=rows[which],
            mode="markers",
            name=name,
            marker={"size": 12, "color": fill, "line": {"color": BLUE.strong, "width": 2}},
            hovertext=[f"{plain(rules.name(at))}<br>mean {format_value(rules.means[at], 4)}" for at in shown[which]],
            hoverinfo="text",
        )
    return figure
