"""The sliders of the page. While one is dragged, its label gives the size of the result that it would make."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

import numpy as np
import streamlit as st

from fimviz.analysis.filters import reach_lifts
from fimviz.analysis.settings import Settings, decimal_text
from fimviz.model.names import counted
from fimviz.model.types import Ints
from fimviz.ui import frame, thresholds
from fimviz.ui.explore.ground import (
    Ground,
    has_family,
    itemset_counts,
    itemsets_of,
    lowest_count,
    rule_counts,
    rule_counts_cheapest_first,
    rules_of,
)
from fimviz.ui.explore.sized_slider import Slider, Stop, show_sliders

LIFTS = tuple(Fraction(str(lift)) for lift in (0, 1, 1.1, 1.2, 1.3, 1.5, 2, 2.5, 3, 4, 5, 7, 10, 15, 20, 50, 100, 500))
LONGEST = 12
# Lift and length count their stops on the rules themselves, so they do so only where those are quickly derived.
MOST_SIZED_RULES = 300_000


@contextmanager
def sliders_beside(ground: Ground, settings: Settings, for_rules: bool) -> Iterator[None]:
    """Draw the sliders in the sidebar, and the block's result in the page.

    A quick result goes first, so that the browser draws its picture while the stops are counted. A slow one goes last,
    so that there are sliders to stop it with.
    """
    quick = _is_quick(ground, settings, for_rules)
    if not quick:
        _draw_sliders(ground, settings, for_rules)
    with frame.plain_errors():
        yield
    if quick:
        _draw_sliders(ground, settings, for_rules)


def _draw_sliders(ground: Ground, settings: Settings, for_rules: bool) -> None:
    lowest = min(lowest_count(ground, settings.max_len), ground.total)
    counts = thresholds.support_captions(ground.total, settings.min_count, lowest)
    if for_rules:
        support, confidence = _rule_thresholds(ground, settings, counts)
        others = [confidence, _lift_slider(ground, settings)]
    else:
        support, others = _itemset_threshold(ground, settings, counts), []
    with st.sidebar:
        show_sliders("support-slider", [Slider(thresholds.SUPPORT_LABEL, "support", settings.min_count, support)])
        thresholds.exact_support_box(ground.total)
        show_sliders("sliders", [*others, *_length_sliders(ground, settings, for_rules)])


def _stop(caption: str, size: int | None, noun: str, bound: str = "") -> Stop:
    if size is None:
        return Stop(f"{caption} · uncounted", quick=False)
    return Stop(f"{caption} · {bound}{counted(size, noun)}", quick=size <= MOST_SIZED_RULES)


def _unsized[Value](captions: dict[Value, str]) -> dict[Value, Stop]:
    return {value: Stop(caption, quick=False) for value, caption in captions.items()}


def _itemset_threshold(ground: Ground, settings: Settings, counts: dict[int, str]) -> dict[int, Stop]:
    profile = itemset_counts(ground, settings.kind, settings.max_len)
    if not profile:
        return _unsized(counts)
    bound = "≤ " if settings.min_len or settings.require or settings.exclude else ""
    return {
        count: _stop(caption, profile.at(count) if count >= profile.min_count else None, "set", bound)
        for count, caption in counts.items()
    }


def _rule_thresholds(ground: Ground, settings: Settings, counts: dict[int, str]) -> tuple[dict[int, Stop], Slider]:
    sizes = rule_counts(ground, settings.max_len)
    shares = thresholds.confidence_captions(settings.min_confidence)
    filtered = bool(set(settings.filters_in_use()) - {"max_len"})

    def stop(caption: str, count: int, confidence: Fraction) -> Stop:
        if not sizes:
            return Stop(caption, quick=False)
        percent, rest = divmod(100 * confidence.numerator, confidence.denominator)
        size = sizes.at(count, percent)
        return _stop(caption, size, "rule", "≤ " if size and (filtered or rest) else "")

    by_support = {count: stop(caption, count, settings.min_confidence) for count, caption in counts.items()}
    by_confidence = {share: stop(caption, settings.min_count, share) for share, caption in shares.items()}
    return by_support, Slider(thresholds.CONFIDENCE_LABEL, "confidence", settings.min_confidence, by_confidence)


def _lift_slider(ground: Ground, settings: Settings) -> Slider:
    lift = settings.min_lift or Fraction(0)
    captions = {bar: decimal_text(bar) if bar else "any" for bar in sorted({*LIFTS, lift})}
    stops = _unsized(captions)
    if _is_quick(ground, settings, for_rules=True):
        passing = reach_lifts(rules_of(ground, replace(settings, min_lift=None)), list(captions))
        for (bar, caption), passes in zip(captions.items(), passing, strict=True):
            stops[bar] = _stop(caption, int(np.count_nonzero(passes)), "rule")
    return Slider("Lift threshold", "min_lift", lift, stops)


def _length_sliders(ground: Ground, settings: Settings, for_rules: bool) -> Iterator[Slider]:
    """A greatest length of 0 stands for none."""
    least, most = settings.min_len or 1, settings.max_len or 0
    # The number of rules tested, and with it significance, depends on the greatest length.
    tested = for_rules and bool(settings.significance)
    uncut = replace(settings, min_len=None, max_len=None)
    widest = uncut if not tested and _is_quick(ground, uncut, for_rules) else replace(settings, min_len=None)
    tally = _tally_by_length(ground, widest, for_rules) if _is_quick(ground, widest, for_rules) else None

    def stop(length: int, low: int, high: int) -> Stop:
        caption = str(length or "any")
        if tally is None:
            return Stop(caption, quick=False)
        known = not widest.max_len or 0 < high <= widest.max_len
        size = int(tally[low : high + 1 if high else None].sum()) if known else None
        return _stop(caption, size, "rule" if for_rules else "set", "≥ " if tested and high != most else "")

    lengths = sorted({*range(1, LONGEST + 1), least, most or 1})
    longest = {length: stop(length, least, length) for length in (*lengths, 0) if not 0 < length < least}
    yield Slider("Most items", "max_len", most, longest)
    if most != 1:
        shortest = {length: stop(length, length, most) for length in lengths if not most or length <= most}
        yield Slider("Fewest items", "min_len", least, shortest)


def _tally_by_length(ground: Ground, settings: Settings, for_rules: bool) -> Ints:
    if not for_rules:
        return np.bincount(itemsets_of(ground, settings).sets.lengths)
    rules = rules_of(ground, settings)
    return np.bincount(rules.antecedents.lengths + rules.consequents.lengths)


def _is_quick(ground: Ground, settings: Settings, for_rules: bool) -> bool:
    """Whether the result comes from the stock, with no more mining. A saved one that has no family is only filtered."""
    if not has_family(ground):
        return True
    if not for_rules:
        return settings.min_count >= lowest_count(ground, settings.max_len)
    cell = settings.min_count, math.floor(100 * settings.min_confidence)
    bounds = (counts.at(*cell) for counts in rule_counts_cheapest_first(ground, settings.max_len))
    return any(bound is not None and bound <= MOST_SIZED_RULES for bound in bounds)
