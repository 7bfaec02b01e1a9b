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


# By the last part of the page's address.
PAGES = {
    "lattice": Entry("", "Lattice"),
    "data": Entry("", "Data"),
    "explore": Entry("", "Explore"),
    "practice": Entry("", "Practice"),
    "apriori": Entry("Algorithms", "Apriori"),
    "hash-tree": Entry("Algorithms", "Hash tree"),
    "charm": Entry("Algorithms", "CHARM"),
    "rule-lattice": Entry("Algorithms", "Rule lattice"),
    "speed-ups": Entry("Algorithms", "Speed-ups"),
    "extensions": Entry("Algorithms", "Extensions"),
    "measures": Entry("Judging rules", "Measures"),
    "correlation": Entry("Judging rules", "Correlation"),
    "simpson": Entry("Judging rules", "Simpson's paradox"),
}


def script_of(page: str) -> Path:
    return SITE / "pages" / f"{page.replace('-', '_')}.py"


def streamlit_page(page: str) -> st.Page:
    # No icon: the browser would fetch a page's Material icon from the internet, to show it on the tab.
    return st.Page(script_of(page), title=PAGES[page].title, url_path=page, default=page == HOME)


def open_page(page: str, **settings: Value) -> None:
    """Go to a page with these settings. The present data and thresholds go along."""
    st.switch_page(script_of(page), query_params=link.address_elsewhere(settings))


def button(label: str, page: str, **settings: Value) -> None:
    if st.button(label, icon=":material/arrow_outward:", key=f"open-{page}-{label}"):
        open_page(page, **settings)
