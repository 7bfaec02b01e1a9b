"""The children of a rule, each beside the count that the rule predicts for it."""

import numpy as np
import plotly.graph_objects as go

from fimviz.figures.theme import GREY, INK, MUTED, PURPLE, SKY, new_figure, plain
from fimviz.measures.wording import clipped, format_count, format_share
from fimviz.results.annotated import Annotated
from fimviz.results.rules import Rules

MOST_CHILDREN = 9


def drill_figure(children: Annotated[Rules]) -> go.Figure:
    """Draws the commonest children."""
    rules = children.found
    columns = {name: np.array(column.to_pylist()) for name, column in children.columns.items()}
    shown = np.sort(np.argsort(-rules.counts, kind="stable")[:MOST_CHILDREN])
    rows = np.arange(len(shown))
    counts, expected = rules.counts[shown], columns["expected_count"][shown]
    confidences, predicted, holds = (
        rules.measure("confidence")[shown],
        columns["predicted"][shown],
        columns["holds"][shown],
    )
    hovers = np.array(
        [
            f"{plain(rules.name(at))}<br>count {count:,}, predicted "
            f"{format_count(guess)}<br>confidence {format_share(confidence)}"
            for at, count, guess, confidence in zip(shown, counts, expected, confidences, strict=True)
        ]
    )
    figure = new_figure(
        height=min(110 + 58 * len(shown), 130 + 34 * max(len(shown), 8)),
        legend={"xref": "container", "x": 0, "itemwidth": 30, "font": {"size": 12}},
        barmode="overlay",
        bargap=0.35,
        xaxis={"title": "transactions", "range": [0, 1.35 * max(counts.max(), expected.max(), 1)], "fixedrange": True},
        yaxis={
            "tickvals": rows,
            "ticklabelstandoff": 8,
            "ticktext": [
                f"<b>{plain(clipped(columns['child'][at], 20))}</b><br>for {plain(clipped(columns['category'][at], 18))}"
                for at in shown
            ],
            "range": [len(shown) - 0.5, -0.5],
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
    )
    kinds = (
        ("holds, as predicted", holds & predicted, SKY.strong, ""),
        ("holds, a surprise", holds & ~predicted, PURPLE.strong, ""),
        ("fails", ~holds, GREY.strong, "/"),
    )
    for name, which, colour, hatching in kinds:
        marker = {"color": colour, "pattern": {"shape": hatching, "size": 6, "solidity": 0.2}}
        figure.add_bar(
            x=counts[which],
            y=rows[which],
            orientation="h",
            name=name,
            marker=marker,
            hovertext=hovers[which],
            hoverinfo="text",
        )
    tick = {"symbol": "line-ns", "size": 22, "line": {"color": INK, "width": 2.5}}
    figure.add_scatter(x=expected, y=rows, mode="markers", name="prediction", marker=tick, hoverinfo="skip")
    figure.add_scatter(
        x=np.maximum(counts, expected),
        y=rows,
        mode="text",
        text=[f"  {format_share(confidence)} conf." for confidence in confidences],
        textposition="middle right",
        textfont={"color": MUTED, "size": 12},
        cliponaxis=False,
        showlegend=False,
        hoverinfo="skip",
    )
    return figure
