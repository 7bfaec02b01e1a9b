"""The Rule lattice page."""

from fractions import Fraction

import streamlit as st

from fimviz.figures.lessons import rule_film
from fimviz.ui import controls, data, frame, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.lessons import pick_items, play_steps
from fimviz.ui.rule_lattice import choose_set, play_sweep, sets_among, show_swings

VIEWS = {"slider": "Slide the confidence", "steps": "Step through the pruning"}
IDEA = """
A frequent set of *k* items splits into 2ᵏ − 2 rules. All share one numerator, the count of the set. Moving an item from
the left to the right can only raise the denominator, so **within one set confidence can only fall** on the way down.

So the rules with one item on the right are tested first, the consequents of those that pass are **merged** as Apriori
joins itemsets, and no rule below a failed one is ever tested.

Across different sets there is no such law: a longer left side can raise confidence or lower it.
"""

frame.start(
    hint="Move the slider and watch a failed rule take down all below it. Click a rule for its reason.",
    idea=IDEA,
    tries={
        "One fails, two fall": {"rows": "a b c\na b c\nb c\nb c\nb c\na b\na c", "support": 2, "confidence": "0.6"},
        "Merging": {"data": "bookshop", "support": 3, "confidence": "0.8", "view": "steps", "step": "merge"},
        "Diapers": {"data": "diapers", "support": 2, "confidence": "0.6", "itemset": ["Bread", "Milk", "Diapers"]},
    },
)
loaded = data.choose(default="bookshop")
db = loaded.db
min_count = thresholds.support(loaded)
confidence = thresholds.confidence(default=Fraction(4, 5))
items = pick_items(db)
frequent = sets_among(db, items, min_count)
with frame.toolbar("center"):
    view = controls.segmented("View", "view", VIEWS)
    itemset = choose_set(db, frequent)
    if len(items) < len(db.labels):
        st.caption(f"The menu has the sets of {len(items)} of the {len(db.labels):,} items.")

if itemset is None:
    st.info("No set of two or more of these items is frequent, so there is no rule; lower the support in the sidebar.")
else:
    counts = sets_among(db, itemset, 1)
    if counts[itemset] < min_count:
        st.warning(
            f"This set's count of {counts[itemset]:,} is below the minimum, so a miner reports none of its rules."
        )
    if view == "slider":
        play_sweep(itemset, counts, db.names, confidence)
    else:
        play_steps(cached(rule_film)(itemset, counts, db.names, confidence))
    show_swings(frequent, db.names)
if loaded.key == "diapers":
    st.caption("Widely used slides give {Bread, Diapers, Milk} a count of 3; it is 2, so each top rule has 2/3.")
