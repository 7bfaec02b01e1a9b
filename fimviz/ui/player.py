"""The player on a page. Playing stays in the browser; the page hears only where the visitor came to rest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import streamlit as st
from plotly.graph_objects import Figure

from fimviz.figures.export import film_html
from fimviz.figures.film import Film
from fimviz.paths import ASSETS_URL, PLOTLY_URL
from fimviz.ui import frame

# Streamlit sends this with every rerun, so it only fetches the modules, which the browser keeps.
_LOADER = """
const {{ render }} = await import(new URL("{assets}/player-{module}.js", location.href));
export default render;
"""

# A clicked point's "x", "y" and "customdata", or a "box" as its ranges across and up.
Pick = Mapping[str, Any]


class Playback(NamedTuple):
    """`selected` is the name of a node."""

    cursor: int
    selected: str | None


@dataclass
class _Seat:
    """Where a visitor's player stands. The browser moves to `playback` whenever `order` changes."""

    fingerprint: str
    playback: Playback
    order: int = 0
    just_reported: bool = False


def play(
    film: Film,
    key: str,
    cursor: int | None = None,
    selected: str | None = None,
    on_change: Callable[[Playback], None] | None = None,
    note: str = "",
) -> Playback:
    """Show a film, and return where the visitor is in it.

    A page that passes `cursor` steers the player, and so must pass back what the visitor chose.
    `note` goes into the saved file.
    """
    widget = f"player-{key}"
    wanted = Playback(max(0, min(cursor or 0, len(film.frames) - 1)), selected)
    seat: _Seat = st.session_state.setdefault(f"{widget}-seat", _Seat(film.fingerprint, wanted))
    steered = cursor is not None and wanted != seat.playback and not seat.just_reported
    if steered or seat.fingerprint != film.fingerprint:
        seat.fingerprint, seat.playback = film.fingerprint, wanted
        seat.order += 1
    seat.just_reported = False

    def hear() -> None:
        report = _report(widget, film)
        if report is not None:
            seat.playback, seat.just_reported = report, True
            if on_change:
                on_change(report)

    data = {
        "film": None if _report(widget, film) else film.json,
        "fingerprint": film.fingerprint,
        "order": seat.order,
        "presenting": frame.presenting(),
        "plotlyUrl": PLOTLY_URL,
        **seat.playback._asdict(),
    }
    mount("streamlit", '<div class="fv-host"></div>', key=widget, data=data, on_playback_change=hear)
    if len(film.frames) > 1 and not frame.presenting():
        _offer_download(film, widget, seat.playback.cursor if film.frames[0].value is not None else 0, note)
    return seat.playback


def still(figure: Figure, key: str, alt: str, config: Mapping[str, object], on_pick: Callable[[Pick], None]) -> None:
    """A picture with no frames. Streamlit's chart is rebuilt at each change, and hears clicks or boxes, not both."""

    def hear() -> None:
        if isinstance(pick := st.session_state[key].get("pick"), dict):
            on_pick(pick)

    data = {"figure": figure.to_json(validate=False), "config": config, "alt": alt, "plotlyUrl": PLOTLY_URL}
    html = '<div class="fv-still" role="img"></div>'
    mount("still", html, key=key, data=data, height=round(figure.layout.height), on_pick_change=hear)


def mount(module: str, html: str, **options: Any) -> None:
    """Put one of the player's modules on the page."""
    script = _LOADER.format(assets=ASSETS_URL, module=module)
    st.components.v2.component(f"fimviz_{module}", html=html, js=script, isolate_styles=False)(**options)


def _report(widget: str, film: Film) -> Playback | None:
    """What the browser last said about this film. Having said anything, it holds the film."""
    match st.session_state.get(widget, {}).get("playback"):
        case {"fingerprint": film.fingerprint, "cursor": int(cursor), "selected": str() | None as selected}:
            return Playback(max(0, min(cursor, len(film.frames) - 1)), selected)
    return None


def _offer_download(film: Film, widget: str, cursor: int, note: str) -> None:
    st.download_button(
        "Save this film as one HTML file that plays offline",
        lambda: film_html(film, cursor, note),
        f"{film.file_name}.html",
        "text/html",
        key=f"download-{widget}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
