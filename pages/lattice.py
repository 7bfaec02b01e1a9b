"""The Lattice page."""

import streamlit as st

from fimviz.ui import controls, data, frame, thresholds
from fimviz.ui.lattice import VIEWS, choose_items, show_lattice

frame.start(
    hint="Drag the slider and watch the border move. Click a set to learn why it has its label.",
    idea="""
Each node is a set of items, and each edge adds one item. Going down, a set can only lose rows, so the **frequent**
sets, whose count is at least the minimum support, fill the top of the lattice and end at a **border**.

A frequent set is **closed** if no superset has the same count, and **maximal** if no superset is frequent. Every
maximal set is closed. The maximal sets tell which sets are frequent; the closed sets also tell their counts.

The **negative border** holds the infrequent sets whose subsets are all frequent. Each level is sorted by count.

Some lecture slides write > in the definition, but their examples use ≥, as this page does.
""",
    tries={
        "Why is AW not closed?": {"data": "bookshop", "support": 3, "selected": ["A", "W"]},
        "19 sets, 7 closures": {"data": "bookshop", "support": 3, "classes": True},
        "Four maximal sets": {"data": "five-baskets", "support": 2},
    },
)
loaded = data.choose(default="bookshop")
min_count = thresholds.support(loaded)
with st.sidebar:
    drawn = controls.radio("Draw", "view", VIEWS)
chosen = choose_items(loaded.db, drawn)
with st.sidebar:
    classes = controls.toggle("Outline closure classes", "classes", help="Sets that are in exactly the same rows.")
show_lattice(loaded.db, drawn, chosen, min_count, classes)
