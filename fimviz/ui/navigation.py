"""The table of pages, and the way from one page to another."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st

from fimviz.paths import SITE
from fimviz.ui import link
from fimviz.ui.link_format import Value

HOME = "lattice"


class Entry(NamedTuple):
    section: str
    title: str
    icon: str


# By the last part of the page's address.
PAGES = {
    "lattice": Entry("", "Lattice", "hub"),
    "data": Entry("", "Data", "table"),
    "explore": Entry("", "Explore", "tune"),
    "practice": Entry("", "Practice", "school"),
    "apriori": Entry("Algorithms", "Apriori", "stairs"),
    "hash-tree": Entry("Algorithms", "Hash tree", "account_tree"),
    "charm": Entry("Algorithms", "CHARM", "join_inner"),
    "rule-lattice": Entry("Algorithms", "Rule lattice", "arrow_split"),
    "speed-ups": Entry("Algorithms", "Speed-ups", "speed"),
    "extensions": Entry("Algorithms", "Extensions", "extension"),
    "measures": Entry("Judging rules", "Measures", "straighten"),
    "correlation": Entry("Judging rules", "Correlation", "grid_view"),
    "simpson": Entry("Judging rules", "Simpson's paradox", "swap_vert"),
}


def script_of(page: str) -> Path:
    return SITE / "pages" / f"{page.replace('-', '_')}.py"


def streamlit_page(page: str) -> st.Page:
    entry = PAGES[page]
    return st.Page(
        script_of(page), title=entry.title, icon=f":material/{entry.icon}:", url_path=page, default=page == HOME
    )


def open_page(page: str, **settings: Value) -> None:
    """Go to a page with these settings. The present data and thresholds go along."""
    st.switch_page(script_of(page), query_params=link.address_elsewhere(settings))


def button(label: str, page: str, **settings: Value) -> None:
    if st.button(label, icon=f":material/{PAGES[page].icon}:", key=f"open-{page}-{label}-{settings}"):
        open_page(page, **settings)
