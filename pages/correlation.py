"""The Correlation page: why a confident rule can mislead, and the search for correlated itemsets."""

from fimviz.ui import controls, frame
from fimviz.ui.judging.correlation import show_all_items, show_pair_from_data, show_search, show_tea_and_coffee

VIEWS = {
    "tea": ("Tea and coffee", show_tea_and_coffee),
    "pair": ("A pair from the data", show_pair_from_data),
    "search": ("Correlated sets, step by step", show_search),
    "all": ("Correlated sets of all items", show_all_items),
}

frame.start(
    hint="Change a count and watch confidence and correlation part ways, or play the search for correlated sets.",
    idea=(
        "Confidence forgets how common the consequent is anyway. **Correlation** compares each cell with what "
        "independence predicts, and χ² adds up the gaps.\n\n"
        "If a set is correlated, so is every superset: the mirror image of support, which every subset inherits. So "
        "the search climbs the lattice between two borders. It stops where too few cells hold enough rows, and where "
        "a set is **significant**; only the *open* sets, supported but not significant, are extended.\n\n"
        "The search uses one fixed cut-off, as its paper does. The p-value beside it allows for the "
        "2^k − k − 1 degrees of freedom of a set of k items."
    ),
    tries={
        "Ten times the rows": {"table": "200,50,700,50"},
        "Independent": {"table": "18,2,72,8"},
        "A hidden triple": {"view": "search", "data": "cafe", "step": "end"},
    },
)
with frame.toolbar():
    view = controls.segmented("View", "view", {key: title for key, (title, _) in VIEWS.items()})
VIEWS[view][1]()
