"""The CHARM page."""

import streamlit as st

from fimviz.figures.lesson_costs import cost_bars
from fimviz.figures.lessons import charm_film
from fimviz.model.names import counted
from fimviz.textbook.charm import Order
from fimviz.textbook.comparing import charm_costs
from fimviz.ui import charts, controls, data, frame, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.lessons import NOTHING_FREQUENT, mined, note_overruled, pick_items, play_steps, small_data

ORDERS: dict[Order, str] = {"alphabetical": "Alphabetical order", "support": "Increasing support"}
COSTS = {"comparisons": "Comparisons of two row sets", "pruned": "Nodes removed or subsumed"}
IDEA = """
CHARM finds the closed sets without listing the frequent ones. A node is an itemset with **t**, the rows that hold it,
and the rows of X ∪ Y are t(X) ∩ t(Y), so the data is read only once.

Where every row of X holds Y too, X cannot be closed and **becomes** X ∪ Y on the spot. Where every row of Y holds X,
Y cannot be closed and is **removed**. A finished node is closed unless a closed set found earlier **subsumes** it, by
containing it and having the same rows.

Taking the rare items first lets X grow early, which leaves fewer nodes to remove and often saves comparisons.
"""

frame.start(
    hint="Step through the comparisons and watch the two row sets. Click a node to jump to the step that decided it.",
    idea=IDEA,
    tries={
        "A replacement": {"data": "bookshop", "support": 3, "step": "property2"},
        "A removal": {"data": "bookshop", "support": 3, "step": "property3"},
        "Rare items first": {"data": "nine-orders", "support": 1, "order": "support", "step": "end"},
    },
)
loaded = data.choose(default="bookshop")
min_count = thresholds.support(loaded)
toolbar = frame.toolbar("center")
chosen = pick_items(loaded.db)
db = small_data(loaded.db, chosen)
note_overruled(loaded.db, chosen, min_count, "closed")
costs = cached(charm_costs)(db, min_count)
summary = " ".join(
    f"{ORDERS[way]}: {counted(cost.comparisons, 'comparison')}, {cost.pruned:,} pruned." for way, cost in costs.items()
)
with toolbar:
    order = controls.segmented("Item order", "order", ORDERS)
    st.caption(summary)

if mined(db, min_count):
    play_steps(cached(charm_film)(db, min_count, order), order)
    st.subheader("What each order costs on this data", anchor=False)
    bars = cost_bars({ORDERS[way]: cost for way, cost in costs.items()}, COSTS, ORDERS[order])
    charts.show(bars, summary, "charm-costs")
else:
    st.info(NOTHING_FREQUENT)
if loaded.key == "bookshop":
    st.caption("Widely used slides give CTW the rows 245; they are 135, which is why ACTW subsumes it.")
