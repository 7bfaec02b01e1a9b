"""Plotly figures on a page."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

from fimviz.figures.theme import themed
from fimviz.ui import frame


def show(
    figure: Figure,
    alt: str,
    name: str,
    *,
    on_select: Callable[[Mapping[str, Any]], None] | None = None,
) -> None:
    """Draw a figure with its text alternative. `on_select` gets what was clicked or boxed, before the next run."""
    key = f"chart-{name}"
    figure = themed(figure, frame.dark())
    picture = frame.picture_format()
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage", *(["select2d", "zoom2d"] if on_select else []), "resetScale2d"]],
        "toImageButtonOptions": {"format": picture, "filename": name, "scale": 2 if picture == "png" else 1},
    }
    if on_select is None:
        st.plotly_chart(figure, theme=None, key=key, config=config, alt=alt)
        return

    def selected() -> None:
        on_select(st.session_state[key]["selection"])

    st.plotly_chart(figure, theme=None, key=key, config=config, alt=alt, on_select=selected)
