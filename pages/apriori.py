"""The Apriori page: the level-wise search, the closed and maximal passes, and the way back from the closed sets."""

from typing import Literal

import streamlit as st

from fimviz.figures.lesson_costs import cost_bars
from fimviz.figures.lessons import levelwise_film, recovery_film, sifting_film
from fimviz.model.transactions import Transactions
from fimviz.model.types import Kind
from fimviz.textbook.catalogue import ALGORITHMS, UNPRUNED
from fimviz.textbook.comparing import levelwise_costs
from fimviz.textbook.excerpt import USUAL_ITEMS
from fimviz.textbook.typed import typed_closed_sets
from fimviz.ui import charts, controls, data, frame, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.lessons import NOTHING_FREQUENT, mined, note_overruled, pick_items, play_steps, small_data

View = Literal["search", "closed", "maximal", "recover"]
VIEWS: dict[View, str] = {
    "search": "Search",
    "closed": "Closed pass",
    "maximal": "Maximal pass",
    "recover": "Frequent from closed",
}
COSTS = {"passes": "Passes over the data", "counted": "Candidates counted", "comparisons": "Comparisons"}
FAMILY = "ABC:3 ACD:4 CE:6 DE:7"
IDEA = """
No set is more frequent than any of its subsets. So Apriori climbs the lattice one level at a time: it **joins** two
frequent sets that differ in their last item, **prunes** a candidate that has an infrequent subset, and **counts** the
rest in one pass over the data.

**AprioriTID** reads the data once, and from then on keeps only the candidates that each row holds.

A set is **closed** if no superset has its count, and **maximal** if no superset is frequent. The closed sets give back
every frequent set with its count; the maximal sets give back the sets alone.
"""


def show_search(db: Transactions, min_count: int, key: str, prune: bool) -> None:
    algorithm = (ALGORITHMS if prune else UNPRUNED)[key]
    play_steps(cached(levelwise_film)(algorithm, db, min_count), key)
    costs = cached(levelwise_costs)(db, min_count)
    counted = "; ".join(f"{way} {cost.counted:,}" for way, cost in costs.items())
    st.subheader("What each way costs on this data", anchor=False)
    charts.show(cost_bars(costs, COSTS, algorithm.title), f"Costs of each way. Candidates counted: {counted}.", "costs")


def chosen_data() -> tuple[data.Loaded, int]:
    loaded = data.choose(default="nine-orders")
    return loaded, thresholds.support(loaded)


def judged_data(kind: Kind) -> tuple[Transactions, int]:
    loaded, min_count = chosen_data()
    chosen = pick_items(loaded.db)
    db = small_data(loaded.db, chosen)
    note_overruled(loaded.db, chosen, min_count, kind)
    return db, min_count


frame.start(
    hint="Press play or use the arrow keys. Click a set to jump to the step that decided it.",
    idea=IDEA,
    tries={
        "A prune": {"data": "nine-orders", "support": 2, "step": "prune"},
        "A shrinking table": {"data": "nine-orders", "support": 2, "algorithm": "apriori-tid", "step": "end"},
        "Back from closed": {"view": "recover", "family": FAMILY, "step": "inherit"},
    },
)
toolbar = frame.toolbar("center")
with toolbar:
    view = controls.segmented("View", "view", VIEWS)

if view == "search":
    loaded, min_count = chosen_data()
    with toolbar:
        titles = {key: ALGORITHMS[key].title for key in ("naive", "apriori", "apriori-tid")}
        key = controls.segmented("Algorithm", "algorithm", titles, "apriori")
        prune = key not in UNPRUNED or controls.toggle("Subset pruning", "prune", default=True)
    # The naive way lists every set, so it starts from few items even on small data.
    chosen = pick_items(loaded.db, USUAL_ITEMS if key == "naive" else None)
    show_search(small_data(loaded.db, chosen), min_count, key, prune)
    if loaded.key == "nine-orders" and min_count == 2:
        st.caption(
            "Widely used slides print a count of 2 for {I1, I2, I3, I5}; it is 1, and Apriori never counts it. "
            "They also write > for the threshold where every example uses ≥."
        )
elif view == "recover":
    with st.sidebar:
        family = controls.text("Your own closed sets", "family", placeholder=FAMILY, help="Leave empty for the data's.")
    if family.strip():
        names, closed = typed_closed_sets(family)
    else:
        db, min_count = judged_data("closed")
        names, closed = db.names, mined(db, min_count, "closed")
    if closed:
        play_steps(cached(recovery_film)(closed, names), view)
    else:
        st.info(NOTHING_FREQUENT)
else:
    db, min_count = judged_data(view)
    if frequent := mined(db, min_count):
        play_steps(cached(sifting_film)(frequent, view, db.total, db.names), view)
    else:
        st.info(NOTHING_FREQUENT)
