"""The controls of the page. Their names in the link are those of the Python filters."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

import streamlit as st

from fimviz.analysis.filters import reach_lifts
from fimviz.analysis.settings import Settings, decimal_text
from fimviz.model.names import counted
from fimviz.model.thresholds import exact
from fimviz.model.transactions import Transactions
from fimviz.model.types import Kind
from fimviz.results.rules import Rules
from fimviz.ui import controls, items, link, thresholds
from fimviz.ui.explore.ground import Ground, Opening, has_family, itemset_counts, lowest_count, rule_counts, rules_of

KINDS: dict[Kind, str] = {"frequent": "Frequent", "closed": "Closed", "maximal": "Maximal", "generators": "Generators"}
LIFTS = tuple(Fraction(str(lift)) for lift in (0, 1, 1.1, 1.2, 1.3, 1.5, 2, 2.5, 3, 4, 5, 7, 10, 15, 20, 50, 100, 500))
LEVELS = tuple(map(Fraction, ("0", "0.1", "0.05", "0.01", "0.001")))
LONGEST = 12
# The lift slider counts its stops on the rules themselves, so it does so only where they are quickly derived.
MOST_SIZED_BY_LIFT = 300_000
_ITEM_FILTERS = {
    "require": "Must hold all of",
    "exclude": "Must hold none of",
    "require_antecedent": "Antecedent holds all of",
    "exclude_antecedent": "Antecedent holds none of",
    "require_consequent": "Consequent holds all of",
    "exclude_consequent": "Consequent holds none of",
    "consequent": "Consequent is exactly",
}
# The filters that are behind the Filters button, and so could be forgotten.
FOLDED = (*_ITEM_FILTERS, "kind", "max_consequent", "non_redundant", "significance")
_LINK_NAMES = {"min_count": "support", "min_confidence": "confidence"}


def read_settings(ground: Ground, opening: Opening) -> Settings:
    chosen: dict[str, Any] = {name: link.itemset(name, ground.labels) for name in _ITEM_FILTERS}
    max_len = link.whole("max_len", 0, 1000, opening.max_len or 0) or None
    min_len = link.whole("min_len", 1, max_len or 1000, 1)
    saved_count = 1 if isinstance(ground, Transactions) else ground.min_count
    saved_confidence = ground.min_confidence if isinstance(ground, Rules) else Fraction(0)
    settings = replace(
        Settings.read(
            ground.labels,
            max(thresholds.read_support(ground.total, opening.min_count), saved_count),
            max(thresholds.read_confidence(opening.min_confidence), saved_confidence),
            min_len=min_len if min_len > 1 else None,
            max_len=max_len,
            max_consequent=link.whole("max_consequent", 0, 1000, 0) or None,
        ),
        min_lift=_fraction("min_lift", ground.total + 1000),
        **chosen,
    )
    if not has_family(ground):
        return settings
    return replace(
        settings,
        kind=link.choice("kind", KINDS, "frequent"),
        non_redundant=link.flag("non_redundant"),
        significance=_fraction("significance", 1),
    )


def put_settings(before: Settings, after: Settings, labels: tuple[str, ...]) -> None:
    values = {_LINK_NAMES.get(name, name): after.option(name, labels) for name in before.differences(after)}
    # Left unset, the greatest length would be the one that the page opens on.
    link.put(**values | {"max_len": after.max_len or 0})


def draw_sliders(ground: Ground, settings: Settings, for_rules: bool) -> None:
    """While a threshold is dragged, its label gives the size of the result that it would make."""
    lowest = min(lowest_count(ground, settings.max_len), ground.total)
    if for_rules:
        _rule_sliders(ground, settings, lowest)
    else:
        profile = itemset_counts(ground, settings.kind, settings.max_len)
        bound = "≤ " if settings.min_len or settings.require or settings.exclude else ""

        def sets_at(count: int) -> str:
            return bound + counted(profile.at(count), "set") if profile and count >= profile.min_count else "…"

        thresholds.support_slider(ground.total, settings.min_count, lowest, sets_at if profile else None)
    _length_slider(settings)


def draw_filters(ground: Ground, settings: Settings, for_rules: bool) -> None:
    counts = ground.item_counts if isinstance(ground, Transactions) else None
    names = list(_ITEM_FILTERS) if for_rules else ["require", "exclude"]
    with st.container(width=520, gap="xsmall"):
        cells = [cell for _ in range(-(-len(names) // 2)) for cell in st.columns(2)]
        for name, cell in zip(names, cells, strict=False):
            with cell:
                items.select(_ITEM_FILTERS[name], name, ground.labels, counts=counts)
        if for_rules:
            with cells[-1]:
                sizes = sorted({0, 1, 2, 3, 4, settings.max_consequent or 0})
                binding = controls.bound("max_consequent", settings.max_consequent or 0, sizes)
                st.selectbox("Most items in the consequent", sizes, format_func=lambda n: str(n or "Any"), **binding)
        if has_family(ground):
            _family_filters(settings, for_rules)
        else:
            st.caption("Kind, redundancy and significance need all the frequent sets, which this file does not hold.")


def _family_filters(settings: Settings, for_rules: bool) -> None:
    left, right = st.columns(2)
    with left:
        controls.select("From itemsets that are" if for_rules else "Kind of itemset", "kind", KINDS)
    if not for_rules:
        return
    level = settings.significance or Fraction(0)
    levels = list(dict.fromkeys([*LEVELS, level]))
    right.selectbox(
        "Significant at",
        levels,
        format_func=lambda option: decimal_text(option) if option else "Not tested",
        help="Fisher's exact test, with Bonferroni's correction for every rule that the frequent sets give.",
        **controls.bound("significance", level, levels),
    )
    meaning = "A rule is redundant if a more general one, of the same consequent, is at least as confident."
    controls.toggle("Hide redundant rules", "non_redundant", help=meaning)


def _rule_sliders(ground: Ground, settings: Settings, lowest: int) -> None:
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
    at_most = counts.at(settings.min_count, math.floor(100 * settings.min_confidence)) if counts else None
    _lift_slider(ground, settings, sized=at_most is not None and at_most <= MOST_SIZED_BY_LIFT)


def _lift_slider(ground: Ground, settings: Settings, sized: bool) -> None:
    lift = settings.min_lift or Fraction(0)
    captions = {stop: decimal_text(stop) if stop else "any" for stop in sorted({*LIFTS, lift})}
    if sized:
        passing = reach_lifts(rules_of(ground, replace(settings, min_lift=None)), list(captions))
        for stop, passes in zip(captions, passing, strict=True):
            captions[stop] += f" · {counted(int(passes.sum()), 'rule')}"
    binding = controls.bound("min_lift", lift, captions)
    st.select_slider("Lift threshold", list(captions), format_func=captions.__getitem__, **binding)


def _length_slider(settings: Settings) -> None:
    """Its right end stands for no upper limit."""
    end = max(LONGEST, (settings.max_len or 0) + 1, settings.min_len or 0)
    key = "setting-length"
    controls.show_value(key, (settings.min_len or 1, settings.max_len or end), end)

    def take() -> None:
        least, most = st.session_state[key]
        link.put(min_len=least, max_len=0 if most == end else most)

    st.slider(f"Length in items{'' if settings.max_len else ', with no upper limit'}", 1, end, key=key, on_change=take)


def _fraction(name: str, below: int) -> Fraction | None:
    def parse(spelt: str) -> Fraction:
        if not 0 <= (value := exact(spelt, name)) < below:
            raise ValueError(spelt)
        return value

    return link.read(name, parse, Fraction(0)) or None
