"""The five views, each with its example and its words."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fimviz.ui import link
from fimviz.ui.data import Loaded
from fimviz.ui.extensions.shared import UnsuitableError
from fimviz.ui.link_format import Value
from fimviz.ui.session import kept


@dataclass(frozen=True)
class View:
    """`key` is also the name of the view's module, whose `show` draws it."""

    key: str
    example: str
    hint: str
    idea: str
    cases: Mapping[str, Mapping[str, Value]]

    @property
    def title(self) -> str:
        return self.key.capitalize()

    @property
    def opening(self) -> dict[str, Value]:
        return {"view": self.key, "data": self.example}

    @property
    def tries(self) -> dict[str, dict[str, Value]]:
        return {label: self.opening | dict(settings) for label, settings in self.cases.items()}

    def show(self, loaded: Loaded, tabs: DeltaGenerator) -> None:
        try:
            import_module(f"fimviz.ui.extensions.{self.key}").show(loaded, tabs)
        except UnsuitableError as lack:
            st.info(str(lack), icon=":material/info:")
            st.button("Open this view's example", on_click=link.start_over, args=(self.opening,), type="primary")


_ALL = (
    View(
        "quantitative",
        "residents",
        "Move the cuts, or stop the merging, and watch the rule appear and vanish. Each bar gives count · confidence.",
        "A number becomes an item by being cut into intervals. A narrow interval lacks support, and a wide one blurs "
        "the confidence. So we cut finely and also try runs of neighbouring intervals, up to a maximum support "
        "(Srikant and Agrawal, 1996). No rule holds two intervals of one column.",
        {
            "No merging": {"widest": 0},
            "Cuts that miss": {"bins": 4},
            "Typed cuts": {"method": "typed", "cuts": "30, 50"},
        },
    ),
    View(
        "constrained",
        "deli",
        "Drag the bound and watch the cut region cross the support border. Each set shows its aggregate; click one.",
        "A constraint is *anti-monotone* if a set that fails it has no superset that passes. It can then prune the "
        "search, as support does: an upper bound on the maximum, a lower bound on the minimum, or an upper bound on a "
        "sum of values that are never negative. A mean or a variance can move either way, so it is checked afterwards.",
        {
            "A budget prunes": {"bound": 12},
            "A mean must not": {"aggregate": "mean", "bound": 7},
            "Spend at least 15": {"relation": "≥", "bound": 15},
        },
    ),
    View(
        "aggregation",
        "shoppers",
        "Type a condition in the sidebar, or choose a rule, and compare its transactions with the rest.",
        "These rules speak of sums and means, where others only count. The condition may bound an aggregate of a "
        "basket, and the conclusion is the mean of a quantity among the matching baskets. Welch's t test says whether "
        "chance could explain the difference from the rest. Its p is also given multiplied by the number of rules "
        "tested, as the best of many always looks good.",
        {
            "Spend on drinks": {"where": "sum(price of drinks) > 10"},
            "Items alone": {"where": " "},
            "The young spend less": {"target": "sum(price)", "where": "age < 30"},
        },
    ),
    View(
        "multilevel",
        "kiosk",
        "Choose a rule to drill into its children, and see which of them its own counts already predict.",
        "Items roll up a taxonomy: chips and peanuts are snacks. Higher levels have more support, so each level has "
        "its own threshold, and a set must reach that of its deepest item. No set holds an item with its own "
        "ancestor. If chips are half of the snacks, a rule on snacks predicts one on chips with half its count; a "
        "rule within 20% of such a prediction says nothing new.",
        {
            "A predicted rule": {"selected": ["chips"], "then": ["alcohol"]},
            "Top level only": {"level": 1},
            "Surprises only": {"surprises": True},
        },
    ),
    View(
        "sequential",
        "camping",
        "Play GSP's joins and prunes, or read the patterns as a flow. A(BC) is a visit with A, then one with B and C.",
        "A customer's visits, in time order, make a sequence, and each visit is a set of items. A customer holds a "
        "pattern if its elements lie within visits in the same order, with any gaps. GSP (Srikant and Agrawal, 1996) "
        "is Apriori for sequences: x1..xn and x2..xn+1 join into x1..xn+1, which is pruned if any subsequence is "
        "infrequent.",
        {
            "A prune": {"step": "prune"},
            "The whole search": {"step": "end"},
            "Patterns as a flow": {"tab": "flow", "support": 2},
        },
    ),
)
VIEWS = {view.key: view for view in _ALL}


@dataclass
class _Last:
    view: View | None = None


def open_view() -> View:
    """The view that the link names. One view's example does not follow the visitor into the next."""
    view, last = VIEWS[link.choice("view", VIEWS, _ALL[0].key)], kept(_Last)
    if last.view and last.view is not view and link.text("data") == last.view.example:
        link.put(data=None)
    last.view = view
    return view
