"""Plotly figures on a page."""

from collections.abc import Callable

import streamlit as st
from plotly.graph_objects import Figure

from fimviz.figures.theme import themed
from fimviz.ui import frame
from fimviz.ui.player import Pick, still


def show(figure: Figure, alt: str, name: str, *, on_pick: Callable[[Pick], None] | None = None) -> None:
    """Draw a figure with its text alternative. `on_pick` gets what was clicked or boxed, before the next run."""
    figure = themed(figure, frame.dark())
    picture = frame.picture_format()
    tools = ["select2d", "zoom2d"] if figure.layout.dragmode == "select" else []
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage", *tools, "resetScale2d"]],
        "toImageButtonOptions": {"format": picture, "filename": name, "scale": 2 if picture == "png" else 1},
    }
    if on_pick:
        still(figure, f"chart-{name}", alt, config, on_pick)
    else:
        st.plotly_chart(figure, theme=None, key=f"chart-{name}", config=config, alt=alt)
