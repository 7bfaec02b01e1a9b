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
from fimviz.ui import controls, frame, thresholds
from fimviz.ui.explore.ground import (
    Ground,
    has_family,
    itemset_counts,
    itemsets_of,
    lowest_count,
    rule_counts,
    rules_of,
)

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
    with st.sidebar:
        if for_rules:
            _rule_thresholds(ground, settings, lowest)
            _lift_slider(ground, settings)
        else:
            _itemset_threshold(ground, settings, lowest)
        _length_sliders(ground, settings, for_rules)


def _itemset_threshold(ground: Ground, settings: Settings, lowest: int) -> None:
    profile = itemset_counts(ground, settings.kind, settings.max_len)
    bound = "≤ " if settings.min_len or settings.require or settings.exclude else ""

    def sets_at(count: int) -> str:
        return bound + counted(profile.at(count), "set") if profile and count >= profile.min_count else "…"

    thresholds.support_slider(ground.total, settings.min_count, lowest, sets_at if profile else None)


def _rule_thresholds(ground: Ground, settings: Settings, lowest: int) -> None:
    counts = rule_counts(ground, settings.max_len)
    filtered = bool(set(settings.filters_in_use()) - {"max_len"})

    def rules_at(count: int, confidence: Fraction) -> str:
        percent, rest = divmod(100 * confidence, 1)
        size = counts.at(count, percent) if counts else None
        return "uncounted" if size is None else ("≤ " if size and (filtered or rest) else "") + counted(size, "rule")

    by_support = (lambda count: rules_at(count, settings.min_confidence)) if counts else None
    by_confidence = (lambda confidence: rules_at(settings.min_count, confidence)) if counts else None
    thresholds.support_slider(ground.total, settings.min_count, lowest, by_support)
    thresholds.confidence_slider(settings.min_confidence, by_confidence)


def _lift_slider(ground: Ground, settings: Settings) -> None:
    lift = settings.min_lift or Fraction(0)
    captions = {stop: decimal_text(stop) if stop else "any" for stop in sorted({*LIFTS, lift})}
    if _is_quick(ground, settings, for_rules=True):
        passing = reach_lifts(rules_of(ground, replace(settings, min_lift=None)), list(captions))
        for stop, passes in zip(captions, passing, strict=True):
            captions[stop] += f" · {counted(int(passes.sum()), 'rule')}"
    _slider("Lift threshold", "min_lift", lift, captions)


def _length_sliders(ground: Ground, settings: Settings, for_rules: bool) -> None:
    """A greatest length of 0 stands for none."""
    least, most = settings.min_len or 1, settings.max_len or 0
    # The number of rules tested, and with it significance, depends on the greatest length.
    tested = for_rules and bool(settings.significance)
    uncut = replace(settings, min_len=None, max_len=None)
    widest = uncut if not tested and _is_quick(ground, uncut, for_rules) else replace(settings, min_len=None)
    tally = _tally_by_length(ground, widest, for_rules) if _is_quick(ground, widest, for_rules) else None

    def size(low: int, high: int) -> str:
        if tally is None:
            return ""
        if widest.max_len and not 0 < high <= widest.max_len:
            return " · uncounted"
        found = int(tally[low : high + 1 if high else None].sum())
        return f" · {'≥ ' if tested and high != most else ''}{counted(found, 'rule' if for_rules else 'set')}"

    stops = sorted({*range(1, LONGEST + 1), least, most or 1})
    longest = {stop: f"{stop}{size(least, stop)}" for stop in stops if stop >= least}
    _slider("Most items", "max_len", most, longest | {0: f"any{size(least, 0)}"})
    if most != 1:
        shortest = {stop: f"{stop}{size(stop, most)}" for stop in stops if not most or stop <= most}
        _slider("Fewest items", "min_len", least, shortest)


def _slider[Stop: (int, Fraction)](label: str, name: str, value: Stop, captions: dict[Stop, str]) -> None:
    st.select_slider(label, list(captions), format_func=captions.__getitem__, **controls.bound(name, value, captions))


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
    counts = rule_counts(ground, settings.max_len)
    at_most = counts.at(settings.min_count, math.floor(100 * settings.min_confidence)) if counts else None
    return at_most is not None and at_most <= MOST_SIZED_RULES
