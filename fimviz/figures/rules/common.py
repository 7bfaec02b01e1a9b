"""What the pictures of rules share: hover text, the colour scale, and the account of what was drawn."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from fimviz.figures.geometry import text_width
from fimviz.figures.theme import BLUE, INK, MUTED, ORANGE, PAPER, PURPLE, SKY, TEMPLATE, plain, unchecked_figure
from fimviz.measures.catalogue import find_measure
from fimviz.measures.wording import format_share, format_value
from fimviz.model.names import Names, counted
from fimviz.model.types import Floats, Ints
from fimviz.results.rules import Rules

# A trace, an axis or a shape, as Plotly spells it.
Part = dict[str, object]

HEIGHT = 470
TICK_SIZE = 12
COLOUR_BAR_WIDTH = 80
# Every step of it stands out from the page, as small dots need.
SCALE = ((0.0, SKY.strong), (0.25, BLUE.strong), (0.6, PURPLE.strong), (1.0, ORANGE.strong))
NEVER_DIMMED: Part = {"unselected": {"marker": {"opacity": 1}}}
# To hide a label that juts out, Plotly would measure each one, and so lay the page out again and again.
_UNMEASURED: Part = {"ticklabeloverflow": "allow"}


class Drawing(NamedTuple):
    """A figure, and a plain sentence on which part of the rules it draws.

    A mark that stands for one rule carries that rule's position as its `customdata`.
    """

    figure: go.Figure
    caption: str


def canvas(
    traces: Sequence[Part],
    *,
    left: float,
    top: float,
    bottom: float,
    right: float = COLOUR_BAR_WIDTH,
    xaxis: Part,
    yaxis: Part,
    **layout: object,
) -> go.Figure:
    """Margins are given, as Plotly fits its own by drawing everything again, and these follow a slider."""
    template = TEMPLATE.to_plotly_json()
    for name, axis in ("xaxis", xaxis), ("yaxis", yaxis):
        layout[name] = {"automargin": False, **_UNMEASURED, **axis}
        if "title" not in axis:
            # Its standoff alone would have the labels measured.
            del template["layout"][name]["title"]
    layout |= {
        "template": template,
        "height": HEIGHT,
        "showlegend": False,
        "margin": {"l": left, "r": right, "t": top, "b": bottom, "autoexpand": False},
    }
    return unchecked_figure({"data": traces, "layout": layout})


def rule_marks(x: ArrayLike, y: ArrayLike, positions: Ints, texts: list[str], marker: Part) -> Part:
    """The trace of marks that each stand for the rule at one of `positions`."""
    return {
        "x": x,
        "y": y,
        "customdata": positions,
        "hovertext": texts,
        "hoverinfo": "text",
        "mode": "markers",
        "marker": {"opacity": 1, **marker},
        **NEVER_DIMMED,
    }


def widest(labels: Iterable[str]) -> float:
    return max(text_width(label, TICK_SIZE) for label in labels)


def wrapped(text: str, width: int = 60) -> str:
    """Users' text as escaped lines. `textwrap` takes ten times as long, for each of hundreds of dots."""
    return "<br>".join(map(plain, re.findall(rf"\S.{{0,{width - 1}}}(?=\s|$)|\S{{{width}}}", text)))


def hover_texts(rules: Rules) -> list[str]:
    names = Names(rules.labels)
    numbers = (rules.counts.tolist(), rules.measure("confidence").tolist(), rules.measure("lift").tolist())
    return [
        f"<b>{wrapped(names.rule(left, right))}</b><br>"
        f"count {count:,} · confidence {format_share(confidence)} · lift {format_value(lift)}"
        for left, right, count, confidence, lift in zip(rules.antecedents, rules.consequents, *numbers, strict=True)
    ]


def coloured(values: Floats, key: str) -> Part:
    """Marker colours for a measure, warm for the best. Infinities take the colour of the nearest end."""
    measure = find_measure(key)
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0.0, 1.0)
    worst = low if measure.higher_is_better else high
    return {
        "color": np.nan_to_num(values, nan=worst, posinf=high, neginf=low),
        "colorscale": SCALE,
        "reversescale": not measure.higher_is_better,
        "colorbar": {
            "title": {"text": measure.name, "side": "right", "font": {"color": MUTED, "size": 12}},
            "tickformat": ".3~g",
            "tickfont": {"color": MUTED, "size": 11},
            "thickness": 10,
            "len": 0.7,
            "outlinewidth": 0,
            "xpad": 4,
            **_UNMEASURED,
        },
    }


def outlines(selected: list[bool]) -> Part:
    return {
        "width": [3 if chosen else 1 for chosen in selected],
        "color": [INK if chosen else PAPER for chosen in selected],
    }


def best_of(shown: Ints, rules: Rules, key: str) -> str:
    if len(shown) == len(rules):
        return f"All {len(rules):,} rules" if len(rules) > 1 else "The one rule"
    return f"The best {len(shown):,} of {counted(len(rules), 'rule')} by {find_measure(key).name.lower()}"


def best_within(rules: Rules, by: str, most: int, most_items: int) -> Ints:
    """The best rules, as far down the ranking as their items still fit in a picture."""
    ranked = rules.best_first(by)[:most]
    seen: set[int] = set()
    for place, itemset in enumerate(rules.take(ranked).itemsets):
        seen.update(itemset)
        if place and len(seen) > most_items:
            return ranked[:place]
    return ranked
