"""A film as one HTML file that plays offline."""

import html
import json
from string import Template
from urllib.parse import quote

from plotly.offline import get_plotlyjs

from fimviz.figures.film import Film
from fimviz.figures.theme import FONT
from fimviz.paths import ASSETS


def film_html(film: Film, cursor: int = 0, note: str = "") -> str:
    """The page opens at frame `cursor`, and holds the player, plotly.js and the narration. `note` heads it."""
    modules = {path.name: _as_url(_asset(path.name)) for path in sorted(ASSETS.glob("player*.js"))}
    return Template(_asset("player.html")).substitute(
        title=html.escape(film.title),
        note=html.escape(note),
        font=FONT,
        style=_asset("player.css"),
        modules=json.dumps({"imports": modules}),
        film=film.json,
        plotly=get_plotlyjs(),
        cursor=cursor,
    )


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _as_url(module: str) -> str:
    # A module in a data URL has no folder, so it imports the others by their bare names in the import map.
    return "data:text/javascript;charset=utf-8," + quote(module.replace('from "./', 'from "'))
