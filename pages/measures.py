"""The Measures page: rankings side by side, one table under every measure, and the measures' properties."""

from fimviz.ui import controls, frame
from fimviz.ui.judging.one_table import choose_property, show_properties, show_property_matrix, show_table
from fimviz.ui.judging.rankings import show_rankings

VIEWS = {
    "bump": "Follow a pattern",
    "ranks": "Rank table",
    "agreement": "Agreement",
    "table": "One table",
    "properties": "Properties",
    "matrix": "Property matrix",
}

frame.start(
    hint="Click a pattern to follow it across the measures: the best by one can be the worst by another.",
    idea=(
        "A rule A → B is four counts: rows with both, with A only, with B only, and with neither. A **measure** turns "
        "them into one number, and each has its own idea of what is interesting.\n\n"
        "No measure is right for every job, so choose by **properties**. In a shop nearly every basket holds neither "
        "item, so a measure that *null addition* moves says as much about the shop's size as about the rule. In a "
        "study whose group sizes were chosen, only a measure that *scaling* leaves alone means anything."
    ),
    tries={
        "Last, yet first": {"selected": "E10", "one": "cosine", "other": "lift"},
        "Add empty baskets": {"view": "properties", "property": "null-addition", "step": 30},
        "No exception": {"view": "table", "table": "20,0,30,50"},
    },
)
with frame.toolbar():
    view = controls.segmented("View", "view", VIEWS)
    changed = choose_property() if view == "properties" else None

if changed:
    show_properties(changed)
elif view == "table":
    show_table()
elif view == "matrix":
    show_property_matrix()
else:
    show_rankings(view)
