"""The support and confidence that follow a visitor from page to page."""

from fractions import Fraction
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
SUPPORT_LABEL = "Support threshold"
CONFIDENCE_LABEL = "Confidence threshold"
_PERCENTS = frozenset(Fraction(percent, 100) for percent in range(101))


def support(loaded: Loaded, default: int | None = None) -> int:
    """Draw the minimum support in the sidebar, and return it as a count."""
    if default is None:
        default = EXAMPLES[loaded.key].min_count if loaded.source is None else suggested_count(loaded.db)
    with st.sidebar:
        return support_slider(loaded.db.total, default)


def confidence(default: Fraction = Fraction(3, 5)) -> Fraction:
    """Draw the minimum confidence in the sidebar."""
    share = read_confidence(default)
    with st.sidebar:
        controls.stop_slider(CONFIDENCE_LABEL, "confidence", share, confidence_captions(share))
    return share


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


def support_slider(total: int, default: int) -> int:
    """The support control, drawn in place."""
    count = read_support(total, default)
    with st.container(gap=None):
        controls.stop_slider(SUPPORT_LABEL, "support", count, support_captions(total, count))
        exact_support_box(total)
    return count


def support_captions(total: int, count: int, lowest: int = 1) -> dict[int, str]:
    """The stops of a support slider that stands at `count`."""
    return {
        stop: f"{stop:,} ({np.format_float_positional(100 * stop / total, 3, fractional=False, trim='-')}%)"
        for stop in sorted({*_stops(lowest, total), count})
    }


def confidence_captions(share: Fraction) -> dict[Fraction, str]:
    """The stops of a confidence slider that stands at `share`."""
    return {stop: f"{100 * float(stop):.6g}%" for stop in sorted({*_PERCENTS, share})}


def _stops(lowest: int, total: int) -> list[int]:
    if total <= EVERY_COUNT_UP_TO:
        return list(range(lowest, total + 1))
    return [
        min(max(round(float(f"{stop:.2g}")), lowest), total) for stop in np.geomspace(lowest, total, LOGARITHMIC_STOPS)
    ] + [total]


def exact_support_box(total: int) -> None:
    """For a count between the slider's stops, where there are such."""
    if total <= EVERY_COUNT_UP_TO:
        return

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
