"""The body of the page for rules and for itemsets."""

import numpy as np
import streamlit as st

from fimviz.analysis.evidence import matching_and_breaking
from fimviz.analysis.filters import equal_to
from fimviz.analysis.lattice.standing import standing
from fimviz.analysis.settings import Settings
from fimviz.analysis.typed import Pattern
from fimviz.measures.wording import format_share
from fimviz.model.names import Names, counted
from fimviz.model.transactions import Transactions
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules
from fimviz.ui import controls, frame, link
from fimviz.ui.cache import cached
from fimviz.ui.explore.ground import Ground, Opening, itemsets_of, rule_counts, rule_counts_cheapest_first, rules_of
from fimviz.ui.explore.map import show_map
from fimviz.ui.explore.pin import pinned, show_changes
from fimviz.ui.explore.settings import put_settings
from fimviz.ui.rules.browser import rule_browser
from fimviz.ui.rules.card import chips, numbers, show_card
from fimviz.ui.rules.evidence import show_rows
from fimviz.ui.rules.layout import picture_and_side
from fimviz.ui.rules.selected import lattice_button
from fimviz.ui.rules.table import itemset_order, itemset_table
from fimviz.ui.rules.views import View
from fimviz.ui.text import plain


def show_result(ground: Ground, result: Rules | Itemsets, settings: Settings, opening: Opening) -> None:
    """With settings pinned, what has changed takes the place of the views."""
    if then := pinned(ground):
        if isinstance(result, Rules):
            show_changes(rules_of(ground, then), result, then, settings)
        else:
            show_changes(itemsets_of(ground, then), result, then, settings)
    elif isinstance(result, Rules):
        _show_rules(ground, result, settings, opening)
    else:
        _show_itemsets(ground, result, settings, opening)


def headline(result: Rules | Itemsets) -> str:
    if isinstance(result, Rules):
        return f"**{counted(len(result), 'rule')}**"
    return f"**{counted(len(result), 'generator' if result.kind == 'generators' else f'{result.kind} itemset')}**"


def _show_rules(ground: Ground, rules: Rules, settings: Settings, opening: Opening) -> None:
    db = ground if isinstance(ground, Transactions) else None

    def draw_map() -> None:
        if (counts := rule_counts(ground, settings.max_len)) and counts.sizes.any():
            show_map(counts, settings, ground.total)

    if not len(rules):
        _nothing("rule", ground, settings, opening)
        draw_map()
        return
    views: dict[str, tuple[str, View]] = {}
    if any(counts.sizes.any() for counts in rule_counts_cheapest_first(ground, settings.max_len)):
        views["map"] = "Map", lambda _shown, _options: draw_map()

    def offer_why(lost: Pattern) -> None:
        asked = {"mode": "why", "why": Names(ground.labels).rule(*lost)}
        st.button("The rule you selected has left. Why?", icon=":material/help:", on_click=link.put, kwargs=asked)

    rule_browser(rules, db, more_views=views, linked=db is not None, on_lost=offer_why if db else None)


def _show_itemsets(ground: Ground, sets: Itemsets, settings: Settings, opening: Opening) -> None:
    if not len(sets):
        _nothing("itemset", ground, settings, opening)
        return
    table, side = picture_and_side()
    with table, st.container(gap="xsmall"):
        with frame.toolbar():
            by_length = (
                controls.segmented("Order", "order", {"count": "Most frequent", "length": "Longest"}) == "length"
            )
        found = np.flatnonzero(equal_to(sets.sets, link.itemset("set", sets.labels)))
        selected = int(found[0] if len(found) else itemset_order(sets, by_length)[0])
        itemset_table(sets, by_length, selected=selected, on_pick=lambda at: link.put(set=_labels(sets, at)))
    labels, count = _labels(sets, selected), int(sets.counts[selected])
    with side, st.container(gap="xsmall"):
        card = st.container(border=True)
        with card:
            size = numbers(count=f"{count:,}", support=format_share(count / sets.total), length=str(len(labels)))
            show_card(f'<div class="sides">{chips(labels)}</div>', size)
        if not isinstance(ground, Transactions):
            return
        card.markdown(plain(cached(standing)(ground, sets.sets[selected]).reason(ground.names, sets.min_count)))
        with st.container(horizontal=True, gap="xsmall"):
            lattice_button(labels, sets.min_count)
            st.button("Its rules", on_click=link.put, kwargs={"mode": "rules", "require": labels})
    pattern = Pattern(sets.sets[selected])
    show_rows(ground, cached(matching_and_breaking)(ground, pattern)[0], pattern)


def _labels(sets: Itemsets, position: int) -> list[str]:
    return [sets.labels[item] for item in sets.sets[position]]


def _nothing(noun: str, ground: Ground, settings: Settings, opening: Opening) -> None:
    suited = Settings(opening.min_count, opening.min_confidence, max_len=opening.max_len)
    with st.container(horizontal=True, vertical_alignment="center"):
        if not settings.differences(suited):
            st.info(f"There is no {noun} here" + (": no two items occur together." if noun == "rule" else "."))
            return
        st.info(f"No {noun} passes these thresholds{' and filters' if settings.filters_in_use() else ''}.")
        arguments = settings, suited, ground.labels
        st.button("Use settings that suit the data", type="primary", on_click=put_settings, args=arguments)
