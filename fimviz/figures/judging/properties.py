"""A film in which a table is changed and every measure either follows or stays flat."""

import math
import textwrap

import numpy as np
import plotly.graph_objects as go

from fimviz.figures.film import Film, figure_film
from fimviz.figures.theme import GREEN, INK, MUTED, ORANGE, PANEL, PAPER, new_figure
from fimviz.measures.catalogue import MEASURES
from fimviz.measures.contingency import Contingency
from fimviz.measures.properties import Property, counter_example
from fimviz.measures.ranking import same
from fimviz.measures.wording import format_value
from fimviz.model.types import Floats
from fimviz.scenes.storyboard import Storyboard

_COLUMNS = 7
_ROWS = math.ceil(len(MEASURES) / _COLUMNS)
# Within a panel of size 1: the gap round it, the margin inside it, and the band that the curve may use.
_GAP, _MARGIN, _CURVE_TOP, _CURVE_BOTTOM = 0.03, 0.1, 0.59, 0.87


def property_film(wanted: Property, table: Contingency) -> Film:
    """The measures that have the property come first. Each curve fills its panel's height."""
    sweep = wanted.sweep(table)
    flat = {measure.key for measure in MEASURES if counter_example(measure, wanted) is None}
    measures = sorted(MEASURES, key=lambda measure: measure.key not in flat)
    values = np.stack([measure.of(sweep.tables) for measure in measures])
    tops, lefts = np.divmod(np.arange(len(measures)), _COLUMNS)
    xs = (lefts[:, None] + np.linspace(_MARGIN, 1 - _MARGIN, len(sweep.readings))).round(4)
    ys = (tops[:, None] + np.stack([*map(_heights, values)])).round(4)

    board = Storyboard(wanted.name, slider=wanted.name)
    for step, reading in enumerate(sweep.readings):
        board.plot("data.2.x", xs[:, step].tolist())
        board.plot("data.2.y", ys[:, step].tolist())
        board.plot("data.3.text", [*map(format_value, values[:, step].tolist())])
        cells = ", ".join(f"{int(cell):,}" for cell in sweep.tables[step].cells)
        moved = int((~same(values[:, step], values[:, 0])).sum())
        effect = f"{moved} of the {len(measures)} measures have moved" if step else f"Move the slider: {wanted.meaning}"
        board.frame(f"The table (both, A only, B only, neither) is {cells}. {effect}.", value=step, reading=reading)
    return figure_film(board, _panels([measure.name for measure in measures], len(flat), xs, ys))


def _heights(values: Floats) -> Floats:
    """An undefined value has no place, and an infinite one stands at the edge."""
    finite = values[np.isfinite(values)]
    if not len(finite) or same(finite.min(keepdims=True), finite.max(keepdims=True)).all():
        shares = np.where(np.isfinite(values), 0.5, values)
    else:
        shares = (values - finite.min()) / np.ptp(finite)
    return np.asarray(np.interp(shares, (0, 1), (_CURVE_BOTTOM, _CURVE_TOP)))


def _panels(names: list[str], flat: int, xs: Floats, ys: Floats) -> go.Figure:
    tops, lefts = np.divmod(np.arange(len(names)), _COLUMNS)
    hues = [GREEN if at < flat else ORANGE for at in range(len(names))]
    figure = new_figure(
        margin={"l": 0, "r": 0, "t": 28, "b": 0},
        hovermode=False,
        legend={"itemclick": False, "itemdoubleclick": False, "font": {"color": MUTED}},
        xaxis={"range": [0, _COLUMNS], "visible": False, "fixedrange": True},
        yaxis={"range": [_ROWS, 0], "visible": False, "fixedrange": True},
        shapes=[
            {
                "x0": left + _GAP,
                "x1": left + 1 - _GAP,
                "y0": top + _GAP,
                "y1": top + 1 - _GAP,
                "fillcolor": GREEN.soft if hue is GREEN else PANEL,
                "line": {"width": 0},
                "layer": "below",
            }
            for left, top, hue in zip(lefts.tolist(), tops.tolist(), hues, strict=True)
        ],
    )
    for name, hue, part in (("stays flat on every table", GREEN, slice(flat)), ("can move", ORANGE, slice(flat, None))):
        x, y = (np.pad(each[part], ((0, 0), (0, 1)), constant_values=np.nan).ravel().tolist() for each in (xs, ys))
        figure.add_scatter(x=x, y=y, mode="lines", name=name, line={"color": hue.strong, "width": 2})
    colours = [hue.strong for hue in hues]
    marker = {"color": colours, "size": 11, "line": {"color": PAPER, "width": 1.5}}
    figure.add_scatter(x=xs[:, 0].tolist(), y=ys[:, 0].tolist(), mode="markers", marker=marker, showlegend=False)
    lines = ["<br>".join(textwrap.wrap(name.replace("–", "– "), 16)).replace("– ", "–") for name in names]
    centred = {"x": (lefts + 0.5).tolist(), "mode": "text", "showlegend": False}
    figure.add_scatter(y=(tops + 0.43).tolist(), textfont={"color": colours, "size": 16, "weight": 700}, **centred)
    figure.add_scatter(y=(tops + 0.19).tolist(), text=lines, textfont={"color": INK, "size": 12}, **centred)
    return figure
