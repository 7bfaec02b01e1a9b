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
    select: bool = False,
    on_select: Callable[[Mapping[str, Any]], None] | None = None,
) -> list[dict[str, Any]]:
    """Draw a figure with its text alternative. With `select`, return the points that were clicked or boxed.

    `on_select` gets the whole selection before the page runs again.
    """
    key, select = f"chart-{name}", select or on_select is not None
    figure = themed(figure, frame.dark())
    picture = frame.picture_format()
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage", *(["select2d", "zoom2d"] if select else []), "resetScale2d"]],
        "toImageButtonOptions": {"format": picture, "filename": name, "scale": 2 if picture == "png" else 1},
    }
    if not select:
        st.plotly_chart(figure, theme=None, key=key, config=config, alt=alt)
        return []

    def selected() -> None:
        if on_select:
            on_select(st.session_state[key]["selection"])

    event = st.plotly_chart(figure, theme=None, key=key, config=config, alt=alt, on_select=selected)
    return list(event["selection"]["points"])
