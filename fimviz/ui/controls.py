"""Widgets that show a setting of the link. Each returns the checked value, never what the browser sent."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

import streamlit as st

from fimviz.ui import link, link_format
from fimviz.ui.link_format import Value
from fimviz.ui.session import kept
from fimviz.ui.text import plain

LONGEST_TEXT = link_format.LONGEST_UNPACKED


class Binding(TypedDict):
    key: str
    on_change: Callable[[], None]


@dataclass
class _Drawn:
    shapes: dict[str, object] = field(default_factory=dict)


def show_value(key: str, value: object, shape: object = None, *, preset: bool = False) -> None:
    """Give a widget its value. `shape` is its range or options, a change of which makes Streamlit reset it.

    A `preset` widget has the value as its default. Telling a new one too would have it built again at the next run.
    """
    shapes = kept(_Drawn).shapes
    shape = link.page(), shape
    is_new = key not in st.session_state
    # Sending an unchanged value would wipe out what the visitor is typing or dragging.
    changed = not is_new and (st.session_state[key] != value or shapes.get(key) != shape)
    if changed or (is_new and not preset):
        st.session_state[key] = value
    shapes[key] = shape


def bound(
    name: str,
    value: object,
    shape: object = None,
    convert: Callable[[Any], Value] = lambda x: x,
    *,
    preset: bool = False,
) -> Binding:
    """The arguments that tie a Streamlit widget to the setting `name`."""
    key = f"setting-{name}"
    show_value(key, value, shape, preset=preset)

    def store() -> None:
        link.choose(**{name: convert(st.session_state[key])})

    return {"key": key, "on_change": store}


def select[Key: str](
    label: str,
    name: str,
    options: Collection[Key],
    default: Key | None = None,
    *,
    compact: bool = False,
    help: str | None = None,
) -> Key:
    value, captions = _chosen(name, options, default), _captions(options)
    st.selectbox(
        label,
        list(options),
        list(options).index(value),
        format_func=captions.__getitem__,
        label_visibility="collapsed" if compact else "visible",
        width=220 if compact else "stretch",
        help=help,
        **bound(name, value, captions, preset=True),
    )
    return value


def segmented[Key: str](
    label: str, name: str, options: Collection[Key], default: Key | None = None, *, help: str | None = None
) -> Key:
    value, captions = _chosen(name, options, default), _captions(options)
    st.segmented_control(
        label,
        list(options),
        default=value,
        required=True,
        format_func=lambda option: plain(captions[option]),
        label_visibility="collapsed",
        help=help,
        **bound(name, value, captions, preset=True),
    )
    return value


def radio[Key: str](
    label: str, name: str, options: Collection[Key], default: Key | None = None, *, help: str | None = None
) -> Key:
    value, captions = _chosen(name, options, default), _captions(options)
    st.radio(
        label,
        list(options),
        format_func=lambda option: plain(captions[option]),
        help=help,
        **bound(name, value, captions),
    )
    return value


def multiselect[Key: str](
    label: str,
    name: str,
    options: Collection[Key],
    default: Sequence[Key] = (),
    most: int | None = None,
    *,
    help: str | None = None,
) -> list[Key]:
    captions = _captions(options)
    known: dict[str, Key] = {option: option for option in options}

    def parse(spelt: str) -> list[Key]:
        wanted = list(dict.fromkeys(link_format.split(spelt)))
        if not known.keys() >= set(wanted) or (most is not None and len(wanted) > most):
            raise ValueError(spelt)
        return [known[option] for option in wanted]

    value = link.read(name, parse, list(default))
    st.multiselect(
        label,
        list(options),
        format_func=captions.__getitem__,
        max_selections=most,
        help=help,
        **bound(name, value, (captions, most)),
    )
    return value


def toggle(label: str, name: str, default: bool = False, *, help: str | None = None) -> bool:
    value = link.flag(name, default)
    st.toggle(label, value, help=help, **bound(name, value, preset=True))
    return value


def slider[Number: (int, float)](
    label: str,
    name: str,
    low: Number,
    high: Number,
    default: Number,
    step: Number | None = None,
    *,
    help: str | None = None,
) -> Number:
    value = link.number(name, low, high, default, type(default))
    if low < high:
        st.slider(label, low, high, step=step, help=help, **bound(name, value, (low, high, step)))
    else:
        st.caption(f"{label}: {value}")
    return value


def number[Number: (int, float)](
    label: str,
    name: str,
    low: Number,
    high: Number,
    default: Number,
    step: Number | None = None,
    *,
    help: str | None = None,
) -> Number:
    value = link.number(name, low, high, default, type(default))
    st.number_input(label, low, high, step=step, help=help, **bound(name, value, (low, high, step)))
    return value


def steps[Number: (int, float)](
    label: str,
    name: str,
    values: Sequence[Number],
    default: Number,
    caption: Callable[[Number], str] = str,
    *,
    help: str | None = None,
) -> Number:
    """A slider that stops at `values`. A link may hold any number between the first and the last."""
    value = link.number(name, min(values), max(values), default, type(default))
    stop_slider(label, name, value, {stop: caption(stop) for stop in sorted(set(values) | {value})}, help=help)
    return value


def stop_slider[Stop](
    label: str, name: str, value: Stop, captions: Mapping[Stop, str], *, help: str | None = None
) -> None:
    """A slider over the keys of `captions`, for a setting that is already read. With one stop it is only text."""
    if len(captions) > 1:
        st.select_slider(
            label, list(captions), format_func=captions.__getitem__, help=help, **bound(name, value, captions)
        )
    else:
        st.caption(f"{label}: {captions[value]}")


def text(
    label: str,
    name: str,
    default: str = "",
    placeholder: str | None = None,
    lines: int = 1,
    *,
    help: str | None = None,
) -> str:
    value = link.read(name, _short_enough, default)
    binding = bound(name, value)
    if lines == 1:
        st.text_input(label, placeholder=placeholder, help=help, **binding)
    else:
        st.text_area(label, placeholder=placeholder, height=44 + 22 * lines, help=help, **binding)
    return value


def _short_enough(spelt: str) -> str:
    if len(spelt) > LONGEST_TEXT:
        link.notify(f"The typed text is longer than {LONGEST_TEXT:,} characters and was set aside; shorten it.")
        raise ValueError("too long")
    return spelt


def _chosen[Key: str](name: str, options: Collection[Key], default: Key | None) -> Key:
    return link.choice(name, options, next(iter(options)) if default is None else default)


def _captions[Key: str](options: Collection[Key]) -> dict[Key, str]:
    return dict(options) if isinstance(options, Mapping) else {option: option for option in options}
