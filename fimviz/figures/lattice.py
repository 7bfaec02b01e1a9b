"""The lattice of a view: as a film under the support slider, or as a still figure."""

from collections.abc import Sequence

import plotly.graph_objects as go

from fimviz.analysis.lattice.views import View
from fimviz.figures import theme
from fimviz.figures.film import Film, scene_figure, scene_film
from fimviz.figures.layouts import layered
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.scenes.support_sweep import EVERY_COUNT_UP_TO, Sizes, SupportSweep, thresholds_of

_CURVES = (
    ("frequent", theme.SKY.strong, "dot", "circle"),
    ("closed", theme.BLUE.strong, "solid", "square"),
    ("maximal", theme.GOLD.strong, "solid", "diamond"),
)


def lattice_film(db: Transactions, view: View, min_count: int, classes: bool = False) -> Film:
    """The slider has a stop at `min_count`. `classes` outlines the sets that share a closure."""
    thresholds = thresholds_of(view, db.total, including=min_count)
    sweep = SupportSweep(db, view, thresholds, classes)
    return scene_film(sweep.scene, layered, _size_curves(view, thresholds, sweep.sizes))


def lattice_figure(
    db: Transactions, view: View, min_count: int, classes: bool = False, ringed: Itemset = ()
) -> go.Figure:
    sweep = SupportSweep(db, view, [min_count], classes)
    if ringed:
        sweep.scene.ring(ringed, tone="purple")
        sweep.scene.frame("")
    return scene_figure(sweep.scene, layered)


def _size_curves(view: View, thresholds: Sequence[int], sizes: Sequence[Sizes]) -> go.Figure:
    few = thresholds[-1] <= EVERY_COUNT_UP_TO
    logarithmic = not few and thresholds[-1] > 20 * thresholds[0]
    highest = max(max(size) for size in sizes)
    figure = theme.new_figure(
        meta="The number of frequent, closed and maximal sets drawn, at each minimum support",
        margin={"l": 8, "r": 10, "t": 6, "b": 8},
        legend={"font": {"size": 11}, "orientation": "v", "x": 1, "xanchor": "right", "yanchor": "top"},
        xaxis={
            "title": {"text": "minimum support, in rows", "font": {"size": 12}, "standoff": 4},
            "showgrid": False,
            "zeroline": False,
            **({"type": "log", "dtick": 1} if logarithmic else {"dtick": 1 if thresholds[-1] <= 10 else None}),
            "tickformat": "~s",
            "tickangle": 0,
        },
        yaxis={"rangemode": "tozero", "dtick": 1 if highest <= 4 else None},
    )
    for name, colour, dash, symbol in _CURVES:
        if name not in view.hidden:
            figure.add_scatter(
                x=list(thresholds),
                y=[getattr(size, name) for size in sizes],
                name=name,
                mode="lines+markers" if len(thresholds) <= 16 else "lines",
                line={"color": colour, "width": 2, "dash": dash, "shape": "linear" if few else "vh"},
                marker={"symbol": symbol, "size": 6},
            )
    return figure
