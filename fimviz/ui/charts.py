"""Plotly figures on a page."""

from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

from fimviz.figures.theme import themed
from fimviz.ui import frame


def show(figure: Figure, alt: str, name: str, *, select: bool = False) -> list[dict[str, Any]]:
    """Draw a figure with its text alternative. With `select`, return the points that were clicked or boxed."""
    figure = themed(figure, frame.dark())
    picture = frame.picture_format()
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage", *(["select2d", "zoom2d"] if select else []), "resetScale2d"]],
        "toImageButtonOptions": {"format": picture, "filename": name, "scale": 2 if picture == "png" else 1},
    }
    if not select:
        st.plotly_chart(figure, theme=None, key=f"chart-{name}", config=config, alt=alt)
        return []
    event = st.plotly_chart(figure, theme=None, key=f"chart-{name}", config=config, alt=alt, on_select="rerun")
    return list(event["selection"]["points"])
