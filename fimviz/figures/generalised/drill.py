"""The children of a rule, each beside the count that the rule predicts for it."""

import numpy as np
import plotly.graph_objects as go

from fimviz.figures.theme import GREY, INK, MUTED, PURPLE, SKY, new_figure, plain
from fimviz.measures.wording import clipped, format_count, format_share
from fimviz.results.annotated import Annotated
from fimviz.results.rules import Rules

MOST_CHILDREN = 8


def drill_figure(children: Annotated[Rules]) -> go.Figure:
    """Draws the commonest children, each as a bar under its name."""
    shown = np.sort(np.argsort(-children.found.counts, kind="stable")[:MOST_CHILDREN])
    records = children.to_arrow().take(shown).to_pylist()
    longest = max(1, *(max(record["count"], record["expected_count"]) for record in records))
    figure = new_figure(
        height=min(400, 90 + 62 * len(shown)),
        barmode="overlay",
        legend={"font": {"size": 12}},
        xaxis={"title": "count; the tick is the prediction", "range": [0, 1.04 * longest], "showgrid": False},
        yaxis={"visible": False, "range": [len(shown) - 0.6, -0.7], "fixedrange": True},
        showlegend=True,
    )
    kinds = ["fails" if not each["holds"] else "as predicted" if each["predicted"] else "surprise" for each in records]
    for kind, fill, outline in (
        ("as predicted", SKY.strong, SKY),
        ("surprise", PURPLE.strong, PURPLE),
        ("fails", GREY.soft, GREY),
    ):
        rows = [row for row in range(len(records)) if kinds[row] == kind]
        figure.add_bar(
            x=[records[row]["count"] for row in rows],
            y=rows,
            orientation="h",
            width=0.34,
            name=kind,
            marker={"color": fill, "line": {"color": outline.strong, "width": 1}},
            hovertext=[
                f"{plain(children.found.name(shown[row]))}<br>count {records[row]['count']:,}, "
                f"predicted {format_count(records[row]['expected_count'])}: {kind}"
                for row in rows
            ],
            hoverinfo="text",
        )
    for row, record in enumerate(records):
        swap = f"{plain(clipped(record['category'], 14))} › <b>{plain(clipped(record['child'], 18))}</b>"
        over_bar = {"y": row - 0.17, "yanchor": "bottom", "xref": "paper", "showarrow": False}
        figure.add_annotation(x=0, xanchor="left", text=swap, font={"size": 13}, **over_bar)
        confidence = f"conf. {format_share(round(record['confidence'], 2))}"
        figure.add_annotation(x=1, xanchor="right", text=confidence, font={"size": 12, "color": MUTED}, **over_bar)
        tick = record["expected_count"]
        figure.add_shape(type="line", x0=tick, x1=tick, y0=row - 0.17, y1=row + 0.29, line={"color": INK, "width": 3})
    return figure
