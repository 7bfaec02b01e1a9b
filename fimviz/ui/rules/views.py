"""The linked views of a table of rules. A box on the scatter narrows the others."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fimviz.figures.rules.common import Drawing
from fimviz.figures.rules.matrix import grouped_matrix, matrix_groups
from fimviz.figures.rules.network import network
from fimviz.figures.rules.parallel import parallel_coordinates
from fimviz.figures.rules.scatter import Box, scatter
from fimviz.measures.catalogue import MEASURES, find_measure
from fimviz.model.names import counted
from fimviz.model.types import Ints
from fimviz.results.rules import Rules
from fimviz.ui import charts, controls, link, link_format
from fimviz.ui.cache import cached
from fimviz.ui.player import Pick
from fimviz.ui.rules.selected import select
from fimviz.ui.rules.table import rule_table
from fimviz.ui.text import plain

MEASURE_NAMES = {measure.key: measure.name for measure in MEASURES}
RULES_DRAWN = (5, 10, 15, 20, 30, 40, 60)


@dataclass(frozen=True)
class Shown:
    """All the rules, the positions of those in the box, the measure that ranks them, and the selected one."""

    rules: Rules
    boxed: Ints | None
    by: str
    selected: int

    def narrowed(self) -> tuple[Rules, int | None]:
        """The rules in the box, and where the selected one stands among them."""
        if self.boxed is None:
            return self.rules, self.selected
        found = np.flatnonzero(self.boxed == self.selected)
        return self.rules.take(self.boxed), int(found[0]) if len(found) else None


# Draws into the page, and its own controls into the container.
View = Callable[[Shown, DeltaGenerator], None]


def read_box() -> Box | None:
    def parse(spelt: str) -> Box | None:
        x, left, right, y, bottom, top = link_format.split(spelt)
        return Box(find_measure(x).key, float(left), float(right), find_measure(y).key, float(bottom), float(top))

    return link.read("box", parse, None)


def extra_measures() -> list[str]:
    return [key for key in link_format.split(link.text("columns") or "") if key in MEASURE_NAMES]


def scatter_view(shown: Shown, options: DeltaGenerator) -> None:
    with options:
        x = controls.select("Across", "x", MEASURE_NAMES, "support")
        y = controls.select("Up", "y", MEASURE_NAMES, "confidence")
        _typed_box(x, y)

    def take(pick: Pick) -> None:
        match pick:
            case {"box": [across, up]}:
                _put_box(x, across, y, up)
            case _:
                _select_point(shown.rules, pick)

    figure, caption = scatter(shown.rules, x, y, shown.by, shown.selected, read_box())
    alt = f"Rules by {MEASURE_NAMES[x]} and {MEASURE_NAMES[y]}. {caption}"
    charts.show(figure, alt, "rules-scatter", on_pick=take)
    st.caption(f"{caption} Click one, or drag a box to narrow the other views.")


def _put_box(x: str, across: Iterable[float], y: str, up: Iterable[float]) -> None:
    link.choose(box=list(map(str, (x, *sorted(across), y, *sorted(up)))), selected=None, then=None)


def _typed_box(x: str, y: str) -> None:
    """The keyboard's way to draw a box."""

    def take() -> None:
        try:
            left, right, bottom, top = map(float, st.session_state["typed-box"].replace(",", " ").split())
        except ValueError:
            link.notices().clear()
            link.notify("A box is four numbers: its left, right, bottom and top, such as 0.01 0.1 0.8 1.")
        else:
            _put_box(x, (left, right), y, (bottom, top))
        st.session_state["typed-box"] = ""

    st.text_input("Box: left, right, bottom, top", key="typed-box", on_change=take, placeholder="0.01 0.1 0.8 1")


def table_view(shown: Shown, options: DeltaGenerator) -> None:
    with options:
        measures = controls.multiselect("More measures", "columns", MEASURE_NAMES)
    rules, selected = shown.narrowed()
    rule_table(rules, shown.by, measures=measures, selected=selected, on_pick=lambda at: select(rules, at))


def matrix_view(shown: Shown, options: DeltaGenerator) -> None:
    rules, selected = shown.narrowed()
    grouping = cached(matrix_groups)(rules)
    drawing = grouped_matrix(rules, grouping, shown.by, selected)
    _draw(drawing, "matrix", "A grouped matrix of rules", rules)
    if selected is not None and grouping.groups[selected] >= 0:
        bubble = rules.take(grouping.beside(selected))
        if controls.toggle(f"List the {counted(len(bubble), 'rule')} of the ringed bubble", "bubble"):
            rule_table(bubble, shown.by, key="bubble", on_pick=lambda at: select(bubble, at))


def _lines_view(draw: Callable[[Rules, str, int, int | None], Drawing], name: str, alt: str) -> View:
    def view(shown: Shown, options: DeltaGenerator) -> None:
        with options:
            most = controls.steps("Rules to draw", "drawn", RULES_DRAWN, 15)
        rules, selected = shown.narrowed()
        _draw(draw(rules, shown.by, most, selected), name, alt, rules)

    return view


def _draw(drawing: Drawing, name: str, alt: str, rules: Rules) -> None:
    charts.show(drawing.figure, f"{alt}. {drawing.caption}", f"rules-{name}", on_pick=partial(_select_point, rules))
    st.caption(plain(drawing.caption))


def _select_point(rules: Rules, pick: Pick) -> None:
    if isinstance(position := pick.get("customdata"), int) and 0 <= position < len(rules):
        select(rules, position)


VIEWS: dict[str, tuple[str, View]] = {
    "scatter": ("Scatter", scatter_view),
    "table": ("Table", table_view),
    "matrix": ("Matrix", matrix_view),
    "network": ("Network", _lines_view(network, "network", "A network of items and rules")),
    "parallel": ("Parallel", _lines_view(parallel_coordinates, "parallel", "Rules in parallel coordinates")),
}
