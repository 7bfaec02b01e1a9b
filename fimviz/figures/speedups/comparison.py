"""What each exact algorithm costs: bars at one threshold, above curves over all of them."""

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from fimviz.analysis.speedups.comparison import Outcome, compare
from fimviz.analysis.tuning import Tuning
from fimviz.figures import theme
from fimviz.figures.film import Film, figure_film
from fimviz.model.names import counted, listed
from fimviz.model.transactions import Transactions
from fimviz.scenes.status import Status
from fimviz.scenes.storyboard import Storyboard

_COSTS = {"passes": "Passes over the data", "counted": "Candidates counted", "comparisons": "Comparisons"}
_COLOURS = (theme.LINE, theme.INK, theme.FAINT, theme.SKY.strong, *theme.SERIES[3:5], *theme.SERIES[2::-1])
# Several algorithms share a curve, so each has its own dashes.
_DASHES = ("solid", "solid", "dot", "dash", "solid", "dashdot", "dot", "solid", "dash")


def comparison_film(db: Transactions, min_count: int, tuning: Tuning) -> Film:
    runs = compare(db, min_count, tuning)
    board = Storyboard("The algorithms compared", slider="Minimum support")
    table = board.table("Answers", ["algorithm", "sets", "same as naive"])
    for count, outcomes in runs.items():
        for panel, name in enumerate(_COSTS):
            costs = [getattr(outcome.cost, name) for outcome in outcomes]
            board.plot(f"data.{panel}.x", costs)
            board.plot(f"data.{panel}.text", [f"{cost:,}" for cost in costs])
            board.plot(f"layout.shapes.{panel}.x0", count)
            board.plot(f"layout.shapes.{panel}.x1", count)
        for title, _, sets, agrees in outcomes:
            table.put(title, title, sets, ("✓ yes", Status.MATCHED) if agrees else ("no", Status.FAILED))
        board.frame(_sentence(count, outcomes), value=count, reading=f"{count:,} ({count / db.total:.1%})")
    return figure_film(board, _figure(runs))


def _sentence(count: int, outcomes: list[Outcome]) -> str:
    if odd := [outcome.title for outcome in outcomes if not outcome.agrees]:
        return f"At a count of {count:,}, {listed(odd)} did not find what the naive search finds."
    best = min(outcomes, key=lambda each: each.cost.comparisons)
    return (
        f"At a count of {count:,} all {len(outcomes)} find the same {counted(outcomes[0].sets, 'frequent set')}, with "
        f"the same counts. {best.title} makes {counted(best.cost.comparisons, 'comparison')}, the "
        f"fewest, where the naive search makes {outcomes[0].cost.comparisons:,}."
    )


def _figure(runs: dict[int, list[Outcome]]) -> go.Figure:
    titles = [outcome.title for outcome in next(iter(runs.values()))]
    figure = make_subplots(2, 3, subplot_titles=list(_COSTS.values()), horizontal_spacing=0.07, vertical_spacing=0.06)
    figure.update_layout(template=theme.TEMPLATE, showlegend=False, margin={"t": 28, "b": 4}, bargap=0.25)
    figure.update_annotations(font={"size": 14, "weight": 600})
    for column in range(1, len(_COSTS) + 1):
        bars = {"orientation": "h", "textposition": "outside", "cliponaxis": False, "hoverinfo": "skip"}
        figure.add_bar(y=titles, marker_color=_COLOURS, textfont_color=theme.INK, **bars, row=1, col=column)
    scale = {"type": "log", "dtick": 1} if max(runs) >= 100 * min(runs) else {}
    for column, name in enumerate(_COSTS, 1):
        curves = [[getattr(each.cost, name) for each in own] for own in zip(*runs.values(), strict=True)]
        for title, curve, colour, dash in zip(titles, curves, _COLOURS, _DASHES, strict=True):
            line = {"color": colour, "dash": dash, "width": 2}
            figure.add_scatter(x=list(runs), y=curve, name=title, mode="lines", line=line, row=2, col=column)
        figure.update_xaxes(visible=False, range=[0, 1.3 * max(1, *map(max, curves))], row=1, col=column)
        figure.update_yaxes(
            autorange="reversed", showticklabels=column == 1, tickfont_color=theme.INK, row=1, col=column
        )
        figure.update_xaxes(title="minimum count", **scale, row=2, col=column)
        figure.update_yaxes(rangemode="tozero", row=2, col=column)
        figure.add_vline(min(runs), line={"color": theme.INK, "width": 1}, row=2, col=column)
    return figure.update_yaxes(ticklabelstandoff=5)
