"""A table of rules to browse: one view at a time, beside the selected rule."""

from collections.abc import Callable, Mapping

import numpy as np
import streamlit as st

from fimviz.analysis.typed import Pattern
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Ints
from fimviz.results.rules import Rules
from fimviz.ui import controls, frame, link
from fimviz.ui.rules.card import rule_card
from fimviz.ui.rules.evidence import rule_evidence
from fimviz.ui.rules.layout import picture_and_side
from fimviz.ui.rules.selected import links_out, position_of, wanted
from fimviz.ui.rules.views import MEASURE_NAMES, VIEWS, Shown, View, read_box


def ranking_measure() -> str:
    return link.choice("rank", MEASURE_NAMES, "lift")


def rule_browser(
    rules: Rules,
    db: Transactions | None,
    *,
    first: str = "scatter",
    more_views: Mapping[str, tuple[str, View]] | None = None,
    linked: bool = False,
    on_lost: Callable[[Pattern], None] | None = None,
) -> None:
    """`rules` must not be empty, and `db` has their items. `linked` offers the pages that show the present data.

    `on_lost` draws a note when the selected rule is no longer among the rules.
    """
    views = VIEWS | dict(more_views or {})
    boxed = _boxed(rules)
    pattern = wanted(rules.labels)
    found = position_of(pattern, rules) if pattern else None
    shown = Shown(rules, boxed, ranking_measure(), _best(rules, boxed) if found is None else found)
    rule = rules.take(np.array([shown.selected]))

    picture, side = picture_and_side()
    with picture, st.container(gap="xsmall"):
        with frame.toolbar("center"):
            view = controls.segmented("View", "show", {key: title for key, (title, _) in views.items()}, first)
            with st.popover(
                f"By {MEASURE_NAMES[shown.by].lower()}", icon=":material/sort:", size="small", key="view-options"
            ):
                controls.select("Rank and colour by", "rank", MEASURE_NAMES, "lift")
                options = st.container(width=280)
        views[view][1](shown, options)
    with side, st.container(gap="xsmall"):
        with st.container(border=True):
            rule_card(rule)
        if linked:
            links_out(rule)
        if boxed is not None:
            label = f"Clear the box round {len(boxed):,} of {counted(len(rules), 'rule')}"
            st.button(label, icon=":material/deselect:", on_click=link.put, kwargs={"box": None}, type="primary")
        if pattern and found is None and on_lost:
            on_lost(pattern)
    rule_evidence(rule, db)


def _boxed(rules: Rules) -> Ints | None:
    box = read_box()
    inside = np.flatnonzero(box.holds(rules)) if box else None
    if inside is not None and not len(inside):
        link.put(box=None)
        link.notify("The box holds no rule here, so it was cleared.")
        return None
    return inside


def _best(rules: Rules, among: Ints | None) -> int:
    if among is None:
        return int(rules.best_first(ranking_measure())[0])
    return int(among[_best(rules.take(among), None)])
