"""Rules as dots on any two measures."""

import math
from dataclasses import dataclass

import numpy as np

from fimviz.figures.rules.common import NEVER_DIMMED, Drawing, Part, canvas, coloured, hover_texts, rule_marks
from fimviz.figures.theme import BLUE, CLEAR, INK, LINE, ORANGE, PAPER, new_figure
from fimviz.measures.catalogue import find_measure
from fimviz.model.names import counted
from fimviz.model.types import Bools, Floats, Ints
from fimviz.results.rules import Rules

MOST_DOTS = 500
_SHARES = ("support", "confidence")
_LOG_RATIO = 12


@dataclass(frozen=True)
class Box:
    """A rectangle on the scatter of the measures `x` and `y`."""

    x: str
    left: float
    right: float
    y: str
    bottom: float
    top: float

    def holds(self, rules: Rules) -> Bools:
        xs, ys = _Axis.of(rules, self.x).values, _Axis.of(rules, self.y).values
        return (self.left <= xs) & (xs <= self.right) & (self.bottom <= ys) & (ys <= self.top)


@dataclass(frozen=True)
class _Axis:
    """A measure laid along an axis. Infinite values stand a little past the finite ones."""

    key: str
    values: Floats
    infinite: Bools
    logarithmic: bool

    @classmethod
    def of(cls, rules: Rules, key: str) -> _Axis:
        values = rules.measure(key)
        finite = values[np.isfinite(values)]
        low, high = (finite.min(), finite.max()) if len(finite) else (0.0, 1.0)
        logarithmic = bool(key != "confidence" and 0 < low * _LOG_RATIO < high)
        top = high * np.exp(0.08 * (np.log(high) - np.log(low))) if logarithmic else high + 0.08 * (high - low or 1)
        placed = np.nan_to_num(values, nan=np.nan, posinf=top, neginf=low - 0.08 * (high - low or 1))
        return cls(key, placed, np.isinf(values), logarithmic)

    def shares(self, chosen: Ints) -> Floats:
        """Where these rules stand, from 0 to 1."""
        along = np.log(self.values[chosen]) if self.logarithmic else self.values[chosen]
        return np.asarray((along - along.min()) / (np.ptp(along) or 1))

    def within(self, *edges: float) -> Floats:
        """Edges brought in to the outermost rules. One at 0 would stretch a logarithmic axis without end."""
        return np.asarray(np.clip(edges, np.nanmin(self.values), np.nanmax(self.values)))

    def _round_values(self) -> list[float]:
        """Ticks for a logarithmic axis: 1, 2, 5, 10, or only some powers of ten where it is long."""
        low, high = np.log10([np.nanmin(self.values), np.nanmax(self.values)])
        powers = range(math.floor(low), math.floor(high) + 1, math.ceil((high - low) / 7))
        return [digit * 10.0**power for power in powers for digit in ((1, 2, 5) if high - low < 3 else (1,))]

    def layout(self) -> Part:
        title = find_measure(self.key).name + (" (logarithmic)" if self.logarithmic else "")
        return {
            "title": {"text": title},
            "type": "log" if self.logarithmic else "linear",
            "tickformat": ".3~p" if self.key in _SHARES else ".3~g",
            "nticks": 7,
            "tickvals": self._round_values() if self.logarithmic else None,
            "zeroline": False,
            "showline": True,
            "linecolor": LINE,
        }


def scatter(rules: Rules, x: str, y: str, by: str, selected: int | None = None, box: Box | None = None) -> Drawing:
    """Colour shows the measure `by`, which also picks the rule to draw where several would overlap."""
    across, up = _Axis.of(rules, x), _Axis.of(rules, y)
    ranked = rules.best_first(by)
    ranked = ranked[~np.isnan(across.values[ranked] + up.values[ranked])]
    shown = _thinned(ranked, across, up)[::-1]
    drawn = rules.take(shown)
    infinite = (across.infinite | up.infinite)[shown]
    marker: Part = {
        **coloured(drawn.measure(by), by),
        "size": 9 if len(shown) > 150 else 13,
        "symbol": np.where(infinite, "triangle-up", "circle").tolist() if infinite.any() else "circle",
        "line": {"width": 0.6, "color": PAPER},
    }
    dots = rule_marks(across.values[shown], up.values[shown], shown, hover_texts(drawn), marker)
    # The player draws markers of one shape faster.
    traces = [dots if infinite.any() else dots | {"meta": "dots"}]
    if selected is not None:
        ring = {"size": 22, "color": CLEAR, "line": {"width": 2, "color": INK}}
        at = {"x": across.values[[selected]], "y": up.values[[selected]]}
        traces.append({**at, "mode": "markers", "marker": ring, "hoverinfo": "skip", **NEVER_DIMMED})
    shapes = []
    if box and (box.x, box.y) == (x, y):
        (x0, x1), (y0, y1) = across.within(box.left, box.right), up.within(box.bottom, box.top)
        shapes.append({"x0": x0, "x1": x1, "y0": y0, "y1": y1, "line": {"color": INK, "dash": "dot"}})
    figure = canvas(
        traces, left=68, top=24, bottom=46, xaxis=across.layout(), yaxis=up.layout(), dragmode="select", shapes=shapes
    )
    return Drawing(figure, _caption(len(rules), len(ranked), len(shown), bool(infinite.any()), by))


def changes_scatter(present: Rules, entered: Rules, left: Rules) -> Drawing:
    """The rules that entered lie over the present ones, beside those that left."""
    axes = {"xaxis": _Axis.of(present if len(present) else left, "support").layout(), "yaxis": {"tickformat": ".0%"}}
    figure = new_figure(height=330, margin={"l": 0, "r": 16, "b": 46}, **axes)
    parts = (
        ("stayed", present, LINE, "circle"),
        ("entered", entered, BLUE.strong, "circle"),
        ("left", left, ORANGE.strong, "x"),
    )
    for name, rules, colour, symbol in parts:
        across, up = _Axis.of(rules, "support"), _Axis.of(rules, "confidence")
        shown = _thinned(np.arange(len(rules)), across, up, MOST_DOTS // 3)
        marker = {"color": colour, "symbol": symbol, "size": 6}
        figure.add_scatter(
            x=across.values[shown], y=up.values[shown], name=name, mode="markers", marker=marker, hoverinfo="skip"
        )
    return Drawing(figure, "Confidence against support. Rules that lie close together share a dot.")


def _thinned(ranked: Ints, across: _Axis, up: _Axis, most: int = MOST_DOTS) -> Ints:
    """The best rule in each cell of the finest grid that leaves few enough dots, so the cloud keeps its shape."""
    if not len(ranked):
        return ranked
    xs, ys = across.shares(ranked), up.shares(ranked)
    kept = np.arange(len(ranked))
    cells = 400.0
    while True:
        cell = (xs[kept] * cells).astype(np.int64) * 1000 + (ys[kept] * cells * 0.7).astype(np.int64)
        kept = kept[np.sort(np.unique(cell, return_index=True)[1])]
        if len(kept) <= most:
            return ranked[kept]
        cells = min(cells * 0.85, 130)


def _caption(total: int, defined: int, dots: int, has_infinite: bool, by: str) -> str:
    sentences = [f"{counted(dots, 'dot')} for {counted(defined, 'rule')}."]
    if dots < defined:
        sentences.append(f"Where rules overlap, the best by {find_measure(by).name.lower()} is drawn.")
    if has_infinite:
        sentences.append("Triangles are infinite, and stand at the edge.")
    if defined < total:
        sentences.append(f"Left out, as a measure is undefined: {counted(total - defined, 'rule')}.")
    return " ".join(sentences)
