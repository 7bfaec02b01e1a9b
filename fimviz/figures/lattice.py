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

_TITLE_HEIGHT = 32
_CURVES = (
    ("frequent", theme.THREAD, 5, "circle"),
    ("closed", theme.BLUE.strong, 2, "square"),
    ("maximal", theme.GOLD.strong, 2, "diamond"),
)


def lattice_film(db: Transactions, view: View, min_count: int, classes: bool = False) -> Film:
    """The slider has a stop at `min_count`. `classes` outlines the sets that share a closure."""
    thresholds = thresholds_of(view, db.total, including=min_count)
    sweep = SupportSweep(db, view, thresholds, classes)
    return scene_film(sweep.scene, layered, _size_curves(view, thresholds, sweep.sizes))


def lattice_figure(
    db: Transactions, view: View, min_count: int, classes: bool = False, ringed: Itemset = (), titled: bool = False
) -> go.Figure:
    """`titled` puts the threshold and the number of sets above the picture."""
    sweep = SupportSweep(db, view, [min_count], classes)
    title = sweep.scene.frames[0].sentence
    if ringed:
        sweep.scene.ring(ringed, tone="purple")
        sweep.scene.frame("")
    figure = scene_figure(sweep.scene, layered)
    if titled:
        figure.update_layout(
            title={"text": title, "font": {"size": 13}, "x": 0.5},
            margin={"t": _TITLE_HEIGHT},
            height=figure.layout.height + _TITLE_HEIGHT,
        )
    return figure


def _size_curves(view: View, thresholds: Sequence[int], sizes: Sequence[Sizes]) -> go.Figure:
    few = thresholds[-1] <= EVERY_COUNT_UP_TO
    logarithmic = not few and thresholds[-1] > 20 * thresholds[0]
    highest = max(max(size) for size in sizes)
    figure = theme.new_figure(
        meta="The number of frequent, closed and maximal sets drawn, at each minimum support",
        margin={"l": 8, "r": 10, "t": 22, "b": 8},
        showlegend=False,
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
    for at, (name, colour, width, symbol) in enumerate(_CURVES):
        if name not in view.hidden:
            # Plotly's own legend would not fit on one line here.
            place = {"xref": "paper", "yref": "paper", "x": at / 3, "y": 1, "yanchor": "bottom", "xanchor": "left"}
            figure.add_annotation(text="▬", font={"color": colour, "size": 12}, showarrow=False, **place)
            figure.add_annotation(
                text=name, font={"color": theme.MUTED, "size": 12}, xshift=15, showarrow=False, **place
            )
            figure.add_scatter(
                x=list(thresholds),
                y=[getattr(size, name) for size in sizes],
                name=name,
                mode="lines+markers" if len(thresholds) <= 16 else "lines",
                line={"color": colour, "width": width, "shape": "linear" if few else "vh"},
                marker={"symbol": symbol, "size": 4 + width},
            )
    return figure
