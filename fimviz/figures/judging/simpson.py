"""Simpson's paradox as a film: paired bars and the vector diagram, while the mix of the groups moves."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from fimviz.analysis.simpson.mix import MixSweep
from fimviz.analysis.simpson.stratified import Stratified, group_rates
from fimviz.figures.film import Film, figure_film
from fimviz.figures.theme import BLUE, INK, ORANGE, PANEL, new_figure, plain
from fimviz.measures.contingency import Contingency
from fimviz.measures.intervals import proportion_interval
from fimviz.measures.wording import clipped, format_count, format_share, format_value
from fimviz.model.types import Floats, Ints
from fimviz.scenes.status import Status
from fimviz.scenes.storyboard import Storyboard

MOST_DRAWN = 8
VERDICTS = {"reversal": "Reversal", "partial": "Partial reversal", "consistent": "Consistent"}
_VERDICT_STATUS = {"reversal": Status.FAILED, "partial": Status.MAXIMAL, "consistent": Status.MATCHED}
_HUES = BLUE, ORANGE
_OFFSETS = -0.19, 0.19
# Each group has these traces, in this order.
_BARS, _LABELS, _SUM, _CHAIN, _NAMES = range(5)
_TRACES = 5


def simpson_film(sweep: MixSweep) -> Film:
    data = sweep.mixes[sweep.observed]
    drawn = drawn_strata(data)
    watched = int(np.abs(sweep.mixes[0].tables.a - sweep.mixes[-1].tables.a).argmax())
    board = Storyboard("Simpson's paradox", slider="Mix")
    for at, mix in enumerate(sweep.mixes):
        for path, value in _moving_parts(lumped(mix, drawn)):
            board.plot(path, value)
        board.count("verdict", VERDICTS[mix.verdict], _VERDICT_STATUS[mix.verdict])
        board.count("pooled odds ratio", format_value(mix.odds_ratio))
        board.count("adjusted odds ratio", format_value(mix.adjusted_odds_ratio))
        which = {sweep.even: "Even mix", sweep.observed: "As observed"}.get(at, "What if")
        board.frame(
            f"{which}. {mix.sentence}",
            line="even" if at == sweep.even else None,
            value=at,
            reading=_reading(mix, watched),
        )
    return figure_film(board, _stage(lumped(data, drawn)))


def drawn_strata(data: Stratified) -> Ints:
    """All the strata, or the largest, in their own order."""
    most = MOST_DRAWN if len(data.strata) <= MOST_DRAWN else MOST_DRAWN - 1
    return np.sort(np.argsort(-data.tables.n, kind="stable")[:most])


def lumped(data: Stratified, drawn: Ints) -> Stratified:
    """These strata, and the rest as one."""
    if len(drawn) == len(data.strata):
        return data
    names = (*(data.strata[at] for at in drawn), f"other {len(data.strata) - len(drawn):,}")
    return replace(data, strata=names, cells=np.vstack([data.cells[drawn], np.delete(data.cells, drawn, 0).sum(0)]))


def _reading(mix: Stratified, stratum: int) -> str:
    t, pooled = mix.tables[stratum], mix.pooled
    shares = (f"{part / max(whole, 1):.0%}" for part, whole in ((t.a, pooled.a), (t.not_a, pooled.not_a)))
    return f"{clipped(mix.strata[stratum], 14)}: {' vs '.join(shares)}"


def _listed(values: Floats) -> list[float | None]:
    return [None if np.isnan(value) else value for value in values.round(4).tolist()]


def _moving_parts(data: Stratified) -> Iterator[tuple[str, object]]:
    """Bars stand for each stratum and then the pooled table. A vector is as wide as its share of the group."""
    t = Contingency.from_rows(np.vstack([data.cells, data.cells.sum(axis=0)]))
    for group, (hits, sizes, rates) in enumerate(zip((t.f11, t.f01), (t.a, t.not_a), group_rates(t), strict=True)):
        low, high = proportion_interval(hits, sizes)
        across, up = (np.cumulative_sum(each[:-1], include_initial=True) / max(sizes[-1], 1) for each in (sizes, hits))
        parts: dict[tuple[int, str], object] = {
            (_BARS, "y"): _listed(rates),
            (_BARS, "error_y.array"): _listed(high - rates),
            (_BARS, "error_y.arrayminus"): _listed(rates - low),
            (_BARS, "hovertext"): [
                f"{format_count(hit)} of {format_count(size)}: {format_share(rate)}"
                f"<br>95% interval {format_share(start)} to {format_share(end)}"
                for hit, size, rate, start, end in zip(hits, sizes, rates, low, high, strict=True)
            ],
            (_LABELS, "y"): _listed(np.nan_to_num(high)),
            (_LABELS, "text"): ["none" if np.isnan(rate) else _percent(rate) for rate in rates],
            (_SUM, "y"): _listed(up[[0, -1]]),
            (_SUM, "text"): ["", f" {format_share(rates[-1])}"],
            (_SUM, "textposition"): "top right" if (t.cross[-1] > 0) == (group == 0) else "bottom right",
            (_CHAIN, "x"): _listed(across),
            (_CHAIN, "y"): _listed(up),
            (_NAMES, "x"): _listed((across[1:] + across[:-1]) / 2),
            (_NAMES, "y"): _listed((up[1:] + up[:-1]) / 2),
            (_NAMES, "text"): [
                plain(name) if len(name := clipped(stratum, 14)) < 90 * share else ""
                for stratum, share in zip(data.strata, np.diff(across), strict=True)
            ],
        }
        for (trace, attribute), value in parts.items():
            yield f"data.{group * _TRACES + trace}.{attribute}", value


def _percent(rate: float) -> str:
    return f"{rate:.0%}" if 0.095 <= rate < 0.995 else format_share(rate) if rate >= 0.995 else f"{rate:.1%}"


def _stage(data: Stratified) -> go.Figure:
    """All that stays while the mix moves."""
    strata = len(data.strata)
    x, y = plain(clipped(data.x, 30)), plain(clipped(data.y, 30))
    places = [*range(strata), strata + 0.25]
    highs = [
        proportion_interval(*each)[1]
        for each in ((data.tables.f11, data.tables.a), (data.tables.f01, data.tables.not_a))
    ]
    top = float(np.nanmax(highs))
    reach = float(np.nanmax(group_rates(data.tables))) or top
    ticks = [plain(clipped(name, 60 // (strata + 1) * (1 if strata < 5 else 2))) for name in data.strata]
    rates = {"tickformat": ".0%", "fixedrange": True}
    figure = new_figure(
        margin={"l": 8, "r": 52, "t": 56, "b": 8},
        barmode="overlay",
        legend={"y": 1, "yref": "container", "yanchor": "top", "itemclick": False, "itemdoubleclick": False},
        xaxis={
            "domain": [0, 0.55],
            "tickvals": places,
            "ticktext": [*ticks, "<b>Pooled</b>"],
            "tickfont": {"color": INK, "size": 13},
            "range": [-0.55, strata + 0.8],
            "title": plain(clipped(data.by, 40)),
            "fixedrange": True,
        },
        yaxis={**rates, "range": [0, 1.1 * top]},
        xaxis2={**rates, "domain": [0.64, 1], "anchor": "y2", "range": [0, 1], "title": "Share of the group's rows"},
        yaxis2={**rates, "anchor": "x2", "range": [0, 1.05 * reach]},
    )
    figure.add_vrect(
        strata - 0.3, strata + 0.8, fillcolor=PANEL, line_width=0, layer="below", exclude_empty_subplots=False
    )
    for left, title in ((0, f"Rate of {y}, with 95% intervals"), (0.64, "Strata end to end: a slope is a rate")):
        corner = {"x": left, "y": 1, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        figure.add_annotation(text=title, showarrow=False, font={"size": 13, "weight": 600}, **corner)
    higher = 0 if data.pooled.cross > 0 else 1
    for group, (name, hue) in enumerate(zip((f"with {x}", f"without {x}"), _HUES, strict=True)):
        at = [place + _OFFSETS[group] for place in places]
        quiet = {"showlegend": False, "hoverinfo": "skip", "cliponaxis": False}
        vectors = {**quiet, "xaxis": "x2", "yaxis": "y2"}
        whiskers = {"type": "data", "symmetric": False, "color": INK, "thickness": 1.2, "width": 3}
        figure.add_bar(x=at, width=0.36, name=name, marker={"color": hue.strong}, error_y=whiskers, hoverinfo="text")
        font = {"color": hue.strong, "size": 14 if strata < 5 else 11, "weight": 700}
        figure.add_scatter(x=at, mode="text", textposition="top center", textfont=font, **quiet)
        dashed = {"color": hue.strong, "width": 1.5, "dash": "dash"}
        figure.add_scatter(x=[0, 1], mode="lines+text", line=dashed, textfont={**font, "size": 14}, **vectors)
        heads = {"symbol": "arrow", "angleref": "previous", "size": 13, "color": hue.strong}
        figure.add_scatter(mode="lines+markers", line={"color": hue.strong, "width": 3}, marker=heads, **vectors)
        side = "top left" if group == higher else "bottom right"
        figure.add_scatter(
            mode="markers+text",
            marker={"opacity": 0},
            textposition=side,
            textfont={"color": hue.strong, "size": 12},
            **vectors,
        )
    return figure
