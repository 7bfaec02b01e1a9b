"""Sliders whose captions give the size of the result at each stop.

Streamlit's own sends its caption as its value. These captions change with every run, so a quick second move would
leave it with a caption that it no longer knows, and it would jump to its first stop.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import streamlit as st

from fimviz.ui import link, player
from fimviz.ui.link_format import spell
from fimviz.ui.session import kept

# As in app.css. The room is held until the browser has drawn the sliders.
_ROW_PIXELS, _GAP_PIXELS = 56, 14
# Much the same few hundred stops are sent with every run.
_spell = lru_cache(1024)(spell)


class Stop(NamedTuple):
    """Where the result is `quick` to make, the page follows a thumb that is still held."""

    caption: str
    quick: bool


class Slider(NamedTuple):
    """`name` is its setting in the link."""

    label: str
    name: str
    value: int | Fraction
    stops: Mapping[int, Stop] | Mapping[Fraction, Stop]


@dataclass
class _Heard:
    """The browser's stamp on the last move of each slider. A move is sent again until it is answered."""

    stamps: dict[str, float] = field(default_factory=dict)


def show_sliders(key: str, sliders: Sequence[Slider]) -> None:
    stamps = kept(_Heard).stamps

    def hear() -> None:
        if isinstance(moves := st.session_state[key].get("moves"), dict):
            for slider in sliders:
                _take(slider.name, moves.get(slider.name))

    data = [
        {
            **slider._asdict(),
            "value": _spell(slider.value),
            "stops": [{"value": _spell(value), **stop._asdict()} for value, stop in slider.stops.items()],
            "heard": stamps.get(slider.name),
        }
        for slider in sliders
    ]
    html = '<div class="fv-sliders"></div>'
    height = (_ROW_PIXELS + _GAP_PIXELS) * len(sliders) - _GAP_PIXELS
    player.mount("sliders", html, key=key, data=data, height=height, on_moves_change=hear)


def _take(name: str, move: object) -> None:
    stamps = kept(_Heard).stamps
    match move:
        case {"value": str(value), "stamp": float(stamp) | int(stamp)} if stamp != stamps.get(name):
            stamps[name] = stamp
            link.choose(**{name: value})
