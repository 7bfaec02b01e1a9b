"""The selected rule: kept in the link by its items, so that it survives a change of thresholds."""

import numpy as np
import streamlit as st

from fimviz.analysis.filters import equal_to
from fimviz.analysis.typed import Pattern
from fimviz.model.types import Itemset
from fimviz.results.rules import Rules
from fimviz.ui import link, navigation
from fimviz.ui.link_format import Value


def select(rules: Rules, position: int) -> None:
    left, right = (_labels(rules, side[position]) for side in (rules.antecedents, rules.consequents))
    link.put(selected=left, then=right)


def wanted(labels: tuple[str, ...]) -> Pattern | None:
    pattern = Pattern(link.itemset("selected", labels), link.itemset("then", labels))
    return pattern if all(pattern) and not set(pattern.antecedent) & set(pattern.consequent) else None


def position_of(pattern: Pattern, rules: Rules) -> int | None:
    found = np.flatnonzero(
        equal_to(rules.antecedents, pattern.antecedent) & equal_to(rules.consequents, pattern.consequent)
    )
    return int(found[0]) if len(found) else None


def links_out(rule: Rules) -> None:
    """`rule` is a table of one rule, over the items of the present data."""
    left, right, items = (_labels(rule, side[0]) for side in (rule.antecedents, rule.consequents, rule.itemsets))
    thresholds: dict[str, Value] = {"support": rule.min_count, "confidence": rule.min_confidence}
    with st.container(horizontal=True, gap="xsmall", key="links-out"):
        navigation.button("Rule lattice", "rule-lattice", itemset=items, selected=rule.name(0), **thresholds)
        lattice_button(items, rule.min_count)
        navigation.button("Simpson", "simpson", case="data", x=left, y=right)


def lattice_button(items: list[str], min_count: int) -> None:
    navigation.button("Lattice", "lattice", view="neighbourhood", around=items, selected=items, support=min_count)


def _labels(rules: Rules, items: Itemset) -> list[str]:
    return [rules.labels[item] for item in items]
