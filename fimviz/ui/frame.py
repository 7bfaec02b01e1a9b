"""What every page has around its picture: title, hint, idea, things to try, and plain messages."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.paths import ASSETS
from fimviz.ui import controls, link, navigation, work
from fimviz.ui.link_format import Value
from fimviz.ui.session import kept
from fimviz.ui.text import plain

_PICTURE_FORMATS = {"png": "PNG", "svg": "SVG"}


class _Run:
    """What one run has drawn. Toolbars and buttons are numbered, as their keys must differ."""

    def __init__(self) -> None:
        self.serial = count()
        self.has_charts = False


@contextmanager
def around_page() -> Iterator[None]:
    run = kept(_Run)
    run.serial, run.has_charts = count(), False
    st.html(_style(presenting()))
    work.place_progress_bar()
    top = st.container(key="notices")
    with plain_errors():
        yield
    if run.has_charts:
        with st.sidebar:
            controls.select("A chart's camera button saves", "picture", _PICTURE_FORMATS)
    for notice in link.notices():
        top.warning(plain(notice), icon=":material/info:")


def start(hint: str, idea: str, tries: Mapping[str, Mapping[str, Value]]) -> None:
    """The head of a page. `tries` maps a button's label to the settings of a telling case."""
    with st.container(key="head", gap=None):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.title(navigation.PAGES[link.page()].title, anchor=False, width="content")
            with st.container(key="tries", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
                st.caption("Try this", width="content")
                for label, settings in tries.items():
                    st.button(label, key=f"try-{label}", on_click=link.start_over, args=(settings,), size="small")
            with st.popover("The idea", icon=":material/lightbulb:", type="tertiary", size="small"):
                st.markdown(idea, width=480)
            controls.toggle("Present", "present")
        with st.container(key="hint"):
            st.caption(hint)


def toolbar(aligned: Literal["bottom", "center"] = "bottom") -> DeltaGenerator:
    """A row of controls, hidden when presenting. Those without labels line up best by their middles."""
    key = f"toolbar-{next(kept(_Run).serial)}"
    return st.container(key=key, horizontal=True, vertical_alignment=aligned)


def presenting() -> bool:
    return link.flag("present")


def picture_format() -> str:
    """What a chart downloads as. Asking brings the choice into the sidebar."""
    kept(_Run).has_charts = True
    return link.choice("picture", _PICTURE_FORMATS, "png")


def dark() -> bool:
    return st.context.theme.type == "dark"


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show what the visitor can mend as a message, and go on after the block."""
    try:
        yield
    except FimvizError as error:
        st.error(plain(str(error)), icon=":material/error:")
        if "--limit" in str(error):
            st.caption("The app's limit is fixed. The options named here are those of the `fimviz` command.")
        if isinstance(error, TooLargeError) and error.min_count:
            st.button(
                f"Use a minimum count of {error.min_count:,}",
                key=f"mend-{next(kept(_Run).serial)}",
                on_click=link.put,
                kwargs={"support": error.min_count},
                type="primary",
            )


@cache
def _style(presenting: bool) -> str:
    sheets = ["app.css", "card.css", *(["presenting.css"] if presenting else [])]
    return f"<style>{''.join((ASSETS / sheet).read_text(encoding='utf-8') for sheet in sheets)}</style>"
