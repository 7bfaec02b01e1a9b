"""Pinned settings, and what has entered and left the result since."""

from dataclasses import dataclass

import streamlit as st

from fimviz.analysis.changes import entered_and_left
from fimviz.analysis.settings import Settings
from fimviz.figures.rules.scatter import changes_scatter
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules
from fimviz.ui import charts
from fimviz.ui.cache import cached
from fimviz.ui.content import digest
from fimviz.ui.explore.ground import Ground
from fimviz.ui.explore.settings import put_settings
from fimviz.ui.rules.browser import ranking_measure
from fimviz.ui.rules.layout import picture_and_side
from fimviz.ui.rules.table import itemset_table, rule_table
from fimviz.ui.session import kept
from fimviz.ui.text import plain

_TABLES_HEIGHT = 376


@dataclass
class _Pin:
    ground: bytes = b""
    settings: Settings | None = None


def pinned(ground: Ground) -> Settings | None:
    pin = kept(_Pin)
    return pin.settings if pin.ground == digest(ground) else None


def pin_button(ground: Ground, settings: Settings) -> None:
    was_pinned = pinned(ground) is not None

    def switch() -> None:
        pin = kept(_Pin)
        pin.ground, pin.settings = digest(ground), None if was_pinned else settings

    st.button(
        "Unpin" if was_pinned else "Pin",
        icon=":material/keep_off:" if was_pinned else ":material/keep:",
        type="primary" if was_pinned else "secondary",
        help=None if was_pinned else "Hold these settings, then move a slider to see what enters and what leaves.",
        size="small",
        key="pin",
        on_click=switch,
    )


def show_changes[Result: (Itemsets, Rules)](before: Result, after: Result, then: Settings, now: Settings) -> None:
    entered, left = cached(entered_and_left)(before, after)
    height = _TABLES_HEIGHT // 2 if len(entered) and len(left) else _TABLES_HEIGHT
    tables, side = picture_and_side()
    with tables, st.container(gap="xsmall"):
        for key, title, part in (
            ("entered", ":blue[**+ {:,} entered**]", entered),
            ("left", ":orange[**− {:,} left**]", left),
        ):
            st.markdown(title.format(len(part)))
            if not len(part):
                st.caption(f"Nothing has {key}.")
            elif isinstance(part, Rules):
                rule_table(part, ranking_measure(), key=key, height=height)
            else:
                itemset_table(part, key=key, height=height)
    with side, st.container(border=True, gap="xsmall"):
        st.markdown(plain(_what_changed(then, now, after.labels)))
        if isinstance(after, Rules) and len(before) + len(after):
            figure, caption = changes_scatter(after, entered, left)
            charts.show(figure, f"Rules by support and confidence. {caption}", "changes")
            st.caption(caption)
        if then != now:
            st.button("Back to the pinned settings", on_click=put_settings, args=(now, then, after.labels))


def _what_changed(then: Settings, now: Settings, labels: tuple[str, ...]) -> str:
    changes = then.changes_to(now, labels)
    return f"Since the pin: {changes}." if changes else "Pinned. Now move a slider or change a filter."
