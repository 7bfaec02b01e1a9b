"""Why is it missing? The answer for a typed itemset or rule, beside its neighbourhood in the lattice."""

from dataclasses import replace

import streamlit as st

from fimviz.analysis.explaining.explanation import Explanation, explain_pattern
from fimviz.analysis.lattice.views import neighbourhood
from fimviz.analysis.settings import Settings
from fimviz.analysis.significance import rules_tested
from fimviz.analysis.typed import Pattern, parse_pattern
from fimviz.figures.lattice import lattice_figure
from fimviz.model.transactions import Transactions
from fimviz.ui import charts, controls, link
from fimviz.ui.cache import cached
from fimviz.ui.explore.ground import family_of, lowest_count
from fimviz.ui.explore.settings import put_settings
from fimviz.ui.rules.card import rule_card
from fimviz.ui.rules.layout import picture_and_side
from fimviz.ui.text import plain


def show(db: Transactions, settings: Settings) -> None:
    picture, answer = picture_and_side(side_first=True)
    with answer:
        typed = controls.text("An itemset (`A, B`) or a rule (`A, B -> C`)", "why", _example(db))
        pattern = parse_pattern(db.labels, typed)

        def tested(count: int, max_len: int | None) -> int:
            return rules_tested(family_of(db, count, "frequent", max_len).at(count, max_len=max_len))

        _show_answer(_within_reach(explain_pattern(db, pattern, settings, tested)))
    with picture:
        view = cached(neighbourhood)(db, pattern.items)
        figure = cached(lattice_figure)(db, view, settings.min_count, ringed=pattern.items)
        charts.show(figure, f"The lattice around it: {view.scope}", "neighbourhood")
        st.caption(plain(view.scope))


def _example(db: Transactions) -> str:
    """A rule of the commonest items, to show the way of writing one."""
    *left, right = (db.labels[item] for item in db.most_frequent(3))
    return f"{', '.join(left)} -> {right}" if left else right


def _within_reach(explanation: Explanation) -> Explanation:
    """A count under the slider's end would bring in more long sets than a page can hold, so those are cut."""
    case, nearest = explanation.case, explanation.nearest
    if nearest and nearest.min_count < min(explanation.settings.min_count, lowest_count(case.db, None)):
        return replace(explanation, nearest=replace(nearest, max_len=len(case.items)))
    return explanation


def _show_answer(explanation: Explanation) -> None:
    case = explanation.case
    with st.container(border=True, gap="xsmall"):
        verdict = ":green-badge[:material/check: In the result]" if explanation.listed else ":orange-badge[Missing]"
        st.markdown(f"{verdict} :gray-badge[{explanation.status}]")
        for reason in explanation.reasons:
            st.markdown(plain(reason))
        if explanation.advice:
            st.caption(plain(explanation.advice))
        if explanation.nearest:
            label = "Show it" if explanation.listed else "Bring it back"
            arguments = case.db, case.pattern, explanation.settings, explanation.nearest
            st.button(label, type="primary", on_click=_go_to, args=arguments)
    if case.is_rule and case.count:
        with st.container(border=True):
            rule_card(case.rule)


def _go_to(db: Transactions, pattern: Pattern, settings: Settings, nearest: Settings) -> None:
    put_settings(settings, nearest, db.labels)
    left, right = ([db.labels[item] for item in side] for side in pattern)
    if right:
        link.put(mode="rules", selected=left, then=right, box=None)
    else:
        link.put(mode="itemsets", set=left)
