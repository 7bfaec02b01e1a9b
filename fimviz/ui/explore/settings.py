"""The settings of the page, and its filters. Their names in the link are those of the Python filters."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import streamlit as st

from fimviz.analysis.settings import Settings, decimal_text
from fimviz.model.thresholds import exact
from fimviz.model.transactions import Transactions
from fimviz.model.types import Kind
from fimviz.results.rules import Rules
from fimviz.ui import controls, items, link, thresholds
from fimviz.ui.explore.ground import Ground, Opening, has_family

KINDS: dict[Kind, str] = {"frequent": "Frequent", "closed": "Closed", "maximal": "Maximal", "generators": "Generators"}
LEVELS = tuple(map(Fraction, ("0", "0.1", "0.05", "0.01", "0.001")))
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


def _fraction(name: str, below: int) -> Fraction | None:
    def parse(spelt: str) -> Fraction:
        if not 0 <= (value := exact(spelt, name)) < below:
            raise ValueError(spelt)
        return value

    return link.read(name, parse, Fraction(0)) or None
