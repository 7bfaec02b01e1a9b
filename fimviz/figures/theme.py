"""The one look of every figure: colours, type, the Plotly template, and users' text kept as text.

Figures are built in the light colours. `DARK` gives each its twin, which `themed` and the player swap in.
"""

import html
from typing import Any, NamedTuple

import plotly.graph_objects as go

# These three have the same letter widths, so labels can be measured without a browser.
FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif"
CLEAR = "rgba(0,0,0,0)"

DARK: dict[str, str] = {}


def _colour(light: str, dark: str) -> str:
    DARK[light] = dark
    return light


def _translucent(colour: str, alpha: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{alpha})"


class Hue(NamedTuple):
    """`strong` for lines, marks and text; `soft` for a fill under text; `wash` for a see-through area."""

    strong: str
    soft: str
    wash: str


def _hue(strong: tuple[str, str], soft: tuple[str, str]) -> Hue:
    wash = _translucent(strong[0], 0.08), _translucent(strong[1], 0.1)
    return Hue(_colour(*strong), _colour(*soft), _colour(*wash))


PAPER = _colour("#ffffff", "#0e1117")
VEIL = _colour(_translucent(PAPER, 0.7), _translucent(DARK[PAPER], 0.7))
PANEL = _colour("#f5f7fa", "#181d27")
GRID = _colour("#e9edf2", "#232a36")
LINE = _colour("#cfd6e0", "#394354")
HAIR = _colour("#dfe4eb", "#29313f")
THREAD = _colour("#9fc2e6", "#35618f")
FAINT = _colour("#8792a3", "#738096")
MUTED = _colour("#5b6678", "#a3aec0")
INK = _colour("#18212f", "#eef2f8")

# After Okabe and Ito's palette for colour-blind readers, deepened to carry text.
BLUE = _hue(("#1767b0", "#6cb4f5"), ("#d3e6f9", "#1b3a5c"))
ORANGE = _hue(("#cf5300", "#ff9552"), ("#fdeadc", "#42240f"))
GREEN = _hue(("#00805f", "#3fd0a4"), ("#d7f2e8", "#0f382d"))
GOLD = _hue(("#b97d00", "#f5c242"), ("#ffd970", "#5c4508"))
PURPLE = _hue(("#9c4a96", "#e09ad9"), ("#f5e2f3", "#3d203b"))
SKY = _hue(("#3ba3dc", "#a5dcf7"), ("#e4f4fc", "#15303d"))
GREY = _hue(("#6b7686", "#98a3b5"), ("#eceff3", "#242b37"))

SERIES = tuple(hue.strong for hue in (BLUE, ORANGE, GREEN, GOLD, PURPLE, SKY, GREY))
SEQUENTIAL = ((0.0, SKY.soft), (0.5, _colour("#3aa0db", "#2d6fa5")), (1.0, _colour("#0b3f75", "#f0f9ff")))
DIVERGING = ((0.0, ORANGE.strong), (0.5, PANEL), (1.0, BLUE.strong))

_AXIS = {
    "automargin": True,
    "gridcolor": GRID,
    "linecolor": LINE,
    "zerolinecolor": LINE,
    "tickfont": {"color": MUTED, "size": 12},
    "title": {"font": {"color": MUTED, "size": 13}, "standoff": 8},
}
TEMPLATE = go.layout.Template(
    layout={
        "font": {"family": FONT, "size": 13, "color": INK},
        "title": {"font": {"size": 15, "weight": 600}, "x": 0, "xref": "paper"},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "colorway": SERIES,
        "colorscale": {"sequential": SEQUENTIAL, "diverging": DIVERGING},
        "margin": {"l": 12, "r": 12, "t": 36, "b": 12},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "bgcolor": CLEAR},
        "hoverlabel": {"bgcolor": PANEL, "bordercolor": LINE, "font": {"family": FONT, "color": INK}, "align": "left"},
        "modebar": {"bgcolor": CLEAR, "color": FAINT, "activecolor": INK},
        "barcornerradius": 3,
    }
)


def new_figure(**layout: object) -> go.Figure:
    return go.Figure(layout={"template": TEMPLATE, **layout})


def unchecked_figure(spec: dict[str, Any]) -> go.Figure:
    """Plotly's check of each property takes longer than all else in making a figure. The tests run it instead."""
    return go.Figure(spec, _validate=False)


def plain(text: str) -> str:
    """Text that Plotly shows as it is: no tags, entities, TeX or template fields take effect."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def themed(figure: go.Figure, dark: bool) -> go.Figure:
    """The figure for a light or a dark page."""
    return unchecked_figure(_darkened(figure.to_dict(), is_colour=False)) if dark else figure


def _darkened(value: Any, is_colour: bool) -> Any:
    if isinstance(value, dict):
        return {key: _darkened(inner, is_colour or "color" in key) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_darkened(inner, is_colour) for inner in value]
    return DARK.get(value, value) if is_colour and isinstance(value, str) else value
