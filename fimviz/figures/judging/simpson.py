"""Simpson's paradox as a film: paired bars and the vector diagram, while the mix of the groups moves."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from fimviz.analysis.simpson.mix import MixSweep
from fimviz.analysis.simpson.stratified import Stratified, group_rates
from fimviz.figures.film import Film, figure_film
from fimviz.figures.theme import BLUE, INK, ORANGE, PANEL, PAPER, new_figure, plain
from fimviz.measures.contingency import Contingency
from fimviz.measures.intervals import proportion_interval
from fimviz.measures.wording import clipped, format_count, format_share, format_value
from fimviz.model.types import Bools, Floats, Ints
from fimviz.scenes.status import Status
from fimviz.scenes.storyboard import Storyboard, Table

MOST_DRAWN = 7
VERDICTS = {"reversal": "Reversal", "partial": "Partial reversal", "consistent": "Consistent"}
# Each group has these traces, in this order.
_TRACES = _BARS, _LABELS, _SUM, _CHAIN, _TAGS = range(5)
_VECTORS_FROM = 0.63
# How far along its arrow a stratum's tag sits. The groups differ, so that tags stay apart where arrows meet.
_TAG_ALONG = 0.55, 0.3


class _Group(NamedTuple):
    """Rows, and rows with Y, in each stratum and then pooled."""

    sizes: Floats
    hits: Floats
    rates: Floats

    def chain(self, misses: bool) -> tuple[Floats, Floats]:
        """The strata laid end to end, as shares of the group's rows. It rises by the rows with Y, or those without."""
        rises = self.sizes - self.hits if misses else self.hits
        across, up = (np.cumulative_sum(each[:-1], include_initial=True) for each in (self.sizes, rises))
        return across / self.sizes[-1], up / self.sizes[-1]


def _groups(data: Stratified) -> tuple[_Group, _Group]:
    t = Contingency.from_rows(np.vstack([data.cells, data.cells.sum(axis=0)]))
    with_x, without_x = group_rates(t)
    return _Group(t.a, t.f11, with_x), _Group(t.not_a, t.f01, without_x)


def simpson_film(sweep: MixSweep) -> Film:
    """Both groups must have rows."""
    data = sweep.mixes[sweep.observed]
    drawn = drawn_strata(data)
    pictures = [mix.lumped(drawn) for mix in sweep.mixes]
    # Where every rate is high, all slopes look alike, and those of the rows without Y do not.
    misses = bool(np.nanmin(group_rates(pictures[0].tables)) > 0.5)
    watched = int(np.abs(sweep.mixes[0].tables.a - sweep.mixes[-1].tables.a).argmax())

    board = Storyboard("Simpson's paradox", slider="Mix")
    table = board.table(f"Rows with {clipped(data.y)}", ["", clipped(data.x, 16), clipped(data.others, 16)])
    for at, (mix, picture) in enumerate(zip(sweep.mixes, pictures, strict=True)):
        for path, value in _moving_parts(picture, misses):
            board.plot(path, value)
        board.count("pooled odds ratio", format_value(mix.odds_ratio))
        board.count("adjusted odds ratio", format_value(mix.adjusted_odds_ratio))
        board.count("verdict", VERDICTS[mix.verdict])
        _fill(table, picture, mix.against[drawn])
        which = {sweep.even: "With the same mix for both", sweep.observed: "As observed"}.get(at, "With another mix")
        line = "even" if at == sweep.even else None
        board.frame(f"{which}. {mix.sentence}", line=line, value=at, reading=_reading(mix, watched))
    return figure_film(board, _stage(pictures, sweep.observed, misses))


def drawn_strata(data: Stratified) -> Ints:
    """All the strata, or the largest, in their own order."""
    most = MOST_DRAWN if len(data.strata) <= MOST_DRAWN else MOST_DRAWN - 1
    return np.sort(np.argsort(-data.tables.n, kind="stable")[:most])


def _fill(table: Table, data: Stratified, against: Bools) -> None:
    for at, name in enumerate([*data.strata, "pooled"]):
        counts = [f"{group.hits[at]:,.0f}/{group.sizes[at]:,.0f}" for group in _groups(data)]
        marked = at < len(against) and against[at]
        table.put(
            at,
            f"{clipped(name, 12)}{' ⇅' if marked else ''}",
            *counts,
            status=Status.FLAGGED if marked else Status.PLAIN,
        )


def _reading(mix: Stratified, stratum: int) -> str:
    shares = (f"{group.sizes[stratum] / group.sizes[-1]:.0%}" for group in _groups(mix))
    return f"{clipped(mix.strata[stratum], 14)}: {' vs '.join(shares)}"


def _listed(values: Floats) -> list[float | None]:
    return [None if math.isnan(value) else value for value in values.round(5).tolist()]


def _moving_parts(data: Stratified, misses: bool) -> Iterator[tuple[str, object]]:
    groups = _groups(data)
    for at, group in enumerate(groups):
        sizes, hits, rates = group
        low, high = proportion_interval(hits, sizes)
        across, up = group.chain(misses)
        on_top = ((data.pooled.cross > 0) != misses) == (at == 0)
        along = np.arange(len(data.strata)) + _TAG_ALONG[at]
        tag_across, tag_up = (np.interp(along, np.arange(len(ends)), ends) for ends in (across, up))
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
            (_LABELS, "text"): [_bar_label(rate, roomy=len(rates) <= 4) for rate in rates],
            (_SUM, "y"): _listed(up[[0, -1]]),
            (_SUM, "text"): ["", f" {format_share(up[-1])}"],
            (_SUM, "textposition"): "top right" if on_top else "bottom right",
            (_CHAIN, "x"): _listed(across),
            (_CHAIN, "y"): _listed(up),
            (_TAGS, "x"): _listed(np.where(np.diff(across) > 0.08, tag_across, np.nan)),
            (_TAGS, "y"): _listed(tag_up),
        }
        for (trace, attribute), value in parts.items():
            yield f"data.{at * len(_TRACES) + trace}.{attribute}", value


def _bar_label(rate: float, roomy: bool) -> str:
    if math.isnan(rate):
        return "–"
    return format_share(rate) if roomy else f"{rate:.0%}"


def _stage(pictures: Sequence[Stratified], observed: int, misses: bool) -> go.Figure:
    """All that stays while the mix moves."""
    data = pictures[observed]
    strata, outcome = len(data.strata), plain(clipped(data.y, 24))
    places = [*range(strata), strata + 0.25]
    top = max(np.nanmax(proportion_interval(group.hits, group.sizes)[1]) for group in _groups(data))
    reach = max(group.chain(misses)[1].max() for picture in pictures for group in _groups(picture))
    shares = {"tickformat": ".0%" if top > 0.1 else ".2~%", "fixedrange": True}
    rising = f"{'without' if misses else 'with'} {outcome}"
    tags, ticks = _tags_and_ticks(data.strata)
    figure = new_figure(
        margin={"l": 8, "r": 52, "t": 56, "b": 8},
        barmode="overlay",
        legend={"y": 1, "yref": "container", "yanchor": "top", "itemclick": False, "itemdoubleclick": False},
        xaxis={
            "domain": [0, 0.53],
            "tickvals": places,
            "ticktext": [*ticks, "<b>Pooled</b>"],
            "tickfont": {"color": INK, "size": 13},
            "range": [-0.55, strata + 0.8],
            "title": plain(clipped(data.by, 40)),
            "fixedrange": True,
        },
        yaxis={**shares, "range": [0, 1.08 * top]},
        xaxis2={
            "domain": [_VECTORS_FROM, 1],
            "anchor": "y2",
            "range": [0, 1],
            "tickvals": [0.25, 0.5, 0.75, 1],
            "tickformat": ".0%",
            "title": "Share of the group's rows",
            "fixedrange": True,
        },
        yaxis2={
            **shares,
            "anchor": "x2",
            "range": [0, 1.05 * reach],
            "title": f"Share of the group's rows {rising}",
        },
    )
    band = {"x0": strata - 0.3, "x1": strata + 0.8, "y0": 0, "y1": 1, "yref": "paper"}
    figure.add_shape(fillcolor=PANEL, line={"width": 0}, layer="below", **band)
    for left, title in (
        (0, f"Rate of {outcome}, with 95% intervals"),
        (_VECTORS_FROM, f"Slope: the rate of {'no ' if misses else ''}{outcome}"),
    ):
        corner = {"x": left, "y": 1, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        figure.add_annotation(text=title, showarrow=False, font={"size": 13, "weight": 600}, **corner)
    for name, colour, offset in ((data.x, BLUE.strong, -0.21), (data.others, ORANGE.strong, 0.21)):
        figure.add_traces(_traces(plain(clipped(name, 44)), colour, [place + offset for place in places], tags))
    return figure


def _tags_and_ticks(strata: Sequence[str]) -> tuple[list[str], list[str]]:
    """What a stratum is called on its arrows and under its bars. Names too long for a tag are numbered."""
    if all(len(name) <= 2 for name in strata):
        return [*map(plain, strata)], [*map(plain, strata)]
    tags = [str(number) for number in range(1, len(strata) + 1)]
    return tags, [f"<b>{tag}</b> {plain(clipped(name, 14))}" for tag, name in zip(tags, strata, strict=True)]


def _traces(name: str, colour: str, places: list[float], tags: list[str]) -> list[go.Bar | go.Scatter]:
    quiet = {"showlegend": False, "hoverinfo": "skip", "cliponaxis": False}
    vectors = {**quiet, "xaxis": "x2", "yaxis": "y2"}
    bold = {"color": colour, "size": 14, "weight": 700}
    whiskers = {"type": "data", "symmetric": False, "color": INK, "thickness": 1.2, "width": 3}
    heads = {"symbol": "arrow", "angleref": "previous", "size": 14, "color": colour}
    discs = {"size": 17, "color": PAPER, "line": {"color": colour, "width": 1.5}}
    label_size = {2: 14, 3: 14, 4: 12, 5: 12}.get(len(places), 10.5)
    return [
        go.Bar(x=places, width=0.4, name=name, marker={"color": colour}, error_y=whiskers, hoverinfo="text"),
        go.Scatter(x=places, mode="text", textposition="top center", textfont={**bold, "size": label_size}, **quiet),
        go.Scatter(
            x=[0, 1], mode="lines+text", line={"color": colour, "width": 1, "dash": "dash"}, textfont=bold, **vectors
        ),
        go.Scatter(mode="lines+markers", line={"color": colour, "width": 3}, marker=heads, **vectors),
        go.Scatter(mode="markers+text", text=tags, marker=discs, textfont={**bold, "size": 11}, **vectors),
    ]
