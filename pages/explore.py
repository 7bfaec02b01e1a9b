"""The Explore page."""

import streamlit as st

from fimviz.model.transactions import Transactions
from fimviz.results.rules import Rules
from fimviz.ui import controls, data, frame
from fimviz.ui.explore import actions, ground, pin, results, why
from fimviz.ui.explore.saved import open_saved
from fimviz.ui.explore.settings import read_settings
from fimviz.ui.explore.sliders import sliders_beside

frame.start(
    hint="Move a slider, click a rule to see the rows behind it, or ask why one is missing.",
    idea=(
        "A rule's **support** is how often both sides occur together, its **confidence** is how often the consequent "
        "follows the antecedent, and its **lift** is how many times more often that is than chance.\n\n"
        "Low thresholds give more rules than anyone can read. Most say little that a shorter rule has not said "
        "(they are *redundant*), or rest on too few transactions to tell from luck (they are not *significant*). "
        "**Filters** removes both kinds, and **Why is it missing?** names the cause of any absence."
    ),
    tries={
        "Who survived?": {
            "data": "titanic",
            "support": 10,
            "confidence": "0.8",
            "consequent": ["Survived=Yes"],
            "show": "network",
        },
        "Only what is new": {
            "data": "titanic",
            "support": 10,
            "confidence": "0.8",
            "non_redundant": True,
            "significance": "0.01",
            "show": "matrix",
        },
        "A missing rule": {
            "data": "diapers",
            "support": 2,
            "confidence": "0.7",
            "mode": "why",
            "why": "Bread -> Milk, Diapers",
        },
    },
)
loaded = data.choose(default="titanic")
saved = open_saved()
explored = loaded.db if saved is None else saved
modes = {"rules": "Rules", "itemsets": "Itemsets", "why": "Why is it missing?"}
offered = {
    "rules": isinstance(explored, Rules) or ground.has_family(explored),
    "itemsets": not isinstance(explored, Rules),
    "why": isinstance(explored, Transactions),
}
bar = frame.toolbar("center")
with bar:
    mode = controls.segmented("What to show", "mode", {key: title for key, title in modes.items() if offered[key]})

opening = ground.opening(explored)
settings = read_settings(explored, opening)
for_rules = mode != "itemsets"
with bar:
    headline = st.container(key="headline")
    actions.filters_button(explored, settings, for_rules)

with sliders_beside(explored, settings, for_rules):
    if mode == "why" and isinstance(explored, Transactions):
        why.show(explored, settings)
    else:
        result = ground.rules_of(explored, settings) if for_rules else ground.itemsets_of(explored, settings)
        headline.markdown(results.headline(result))
        with bar:
            pin.pin_button(explored, settings)
            actions.export_button(result, settings, loaded)
        results.show_result(explored, result, settings, opening)
