"""The support and confidence that follow a visitor from page to page."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import combinations
from statistics import median_high

import numpy as np
import streamlit as st

from fimviz.io.examples import EXAMPLES
from fimviz.model.errors import FimvizError
from fimviz.model.thresholds import resolve_confidence, resolve_min_count
from fimviz.model.transactions import Transactions
from fimviz.ui import controls, link
from fimviz.ui.cache import cached
from fimviz.ui.data import Loaded

# Up to this many transactions the slider stops at every count. Past it the scale is logarithmic.
EVERY_COUNT_UP_TO = 60
LOGARITHMIC_STOPS = 120


def support(loaded: Loaded, default: int | None = None) -> int:
    """Draw the minimum support in the sidebar, and return it as a count."""
    if default is None:
        default = EXAMPLES[loaded.key].min_count if loaded.source is None else suggested_count(loaded.db)
    with st.sidebar:
        return support_slider(loaded.db.total, default)


def confidence(default: Fraction = Fraction(3, 5)) -> Fraction:
    """Draw the minimum confidence in the sidebar."""
    with st.sidebar:
        return confidence_slider(default)


def read_support(total: int, default: int) -> int:
    return link.read("support", lambda spelt: parse_support(spelt, total), min(max(default, 1), total))


def read_confidence(default: Fraction) -> Fraction:
    return link.read("confidence", resolve_confidence, default)


def parse_support(spelt: str, total: int) -> int:
    """A whole number is a count; anything else, such as 0.01 or 1%, is a share."""
    if not spelt.strip().isdecimal() or len(spelt) > 30:
        return resolve_min_count(total, min_support=spelt)
    if not 1 <= (count := int(spelt)) <= total:
        raise FimvizError(f"The minimum count is {count:,}, but it must lie from 1 to {total:,} on this data.")
    return count


def support_slider(total: int, default: int, lowest: int = 1, note: Callable[[int], str] | None = None) -> int:
    """The support control, drawn in place. `note` adds to the caption of each stop, such as the result's size."""
    count = read_support(total, default)
    stops = sorted({*_stops(lowest, total), count})

    @cache
    def caption(stop: int) -> str:
        share = np.format_float_positional(100 * stop / total, 3, fractional=False, trim="-")
        return f"{stop:,} ({share}%)" + (f" · {note(stop)}" if note else "")

    with st.container(gap=None):
        if len(stops) == 1:
            st.caption(f"Support threshold: {caption(count)}")
        else:
            binding = controls.bound("support", count, [*map(caption, stops)])
            st.select_slider("Support threshold", stops, format_func=caption, **binding)
        if total > EVERY_COUNT_UP_TO:
            _exact_support_box(total)
    return count


def confidence_slider(default: Fraction, note: Callable[[Fraction], str] | None = None) -> Fraction:
    """The confidence control, drawn in place."""
    share = read_confidence(default)
    stops = sorted({*(Fraction(percent, 100) for percent in range(101)), share})

    @cache
    def caption(stop: Fraction) -> str:
        return f"{float(100 * stop):.6g}%" + (f" · {note(stop)}" if note else "")

    binding = controls.bound("confidence", share, [*map(caption, stops)])
    st.select_slider("Confidence threshold", stops, format_func=caption, **binding)
    return share


def _stops(lowest: int, total: int) -> list[int]:
    if total <= EVERY_COUNT_UP_TO:
        return list(range(lowest, total + 1))
    return [
        min(max(round(float(f"{stop:.2g}")), lowest), total) for stop in np.geomspace(lowest, total, LOGARITHMIC_STOPS)
    ] + [total]


def _exact_support_box(total: int) -> None:
    def take() -> None:
        typed, st.session_state["exact-support"] = st.session_state["exact-support"].strip(), ""
        link.notices().clear()
        try:
            if typed:
                link.put(support=parse_support(typed, total))
        except FimvizError:
            link.notify(f"{typed[:40]!r} is no support here; type a count from 1 to {total:,}, or a share such as 1%.")

    st.text_input(
        "Exact support",
        key="exact-support",
        placeholder="or type a count, or 0.5%",
        on_change=take,
        label_visibility="collapsed",
    )


@cached
def suggested_count(db: Transactions) -> int:
    """A threshold that about half the pairs of the commonest items pass, so that a picture has both sides."""
    few = db.project(db.most_frequent(6))
    held = np.zeros((len(few.labels), len(few)), bool)
    held[few.rows.items, few.rows.owners] = True
    pairs = [int(few.weights[first & second].sum()) for first, second in combinations(held, 2)]
    return max(median_high(pairs or [1]), min(2, int(db.item_counts.max(initial=1))))
