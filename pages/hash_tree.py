"""The Hash tree page."""

import streamlit as st

from fimviz.figures.lesson_costs import comparison_map
from fimviz.figures.lessons import hash_tree_film
from fimviz.model.names import counted
from fimviz.scenes.textbook.prefix_tree import MOST_SUBSETS_DRAWN
from fimviz.textbook.hash_lesson import CANDIDATES, TRANSACTION, HashProblem, apriori_levels, fullest_level, longest_row
from fimviz.textbook.hash_tree import all_integers
from fimviz.ui import charts, controls, data, frame, link, sources, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.lessons import mined, play_steps, small_data

SOURCES = {"typed": "Typed candidates", "level": "A level of Apriori"}
MODULI = (2, 3, 4, 5, 6, 7, 8, 9)
CAPACITIES = (1, 2, 3, 4, 5, 6)
IDEA = """
Counting support means finding the candidates that each transaction holds. A hash tree spares most of the comparisons.

**Building.** At depth *i* a candidate follows the hash of its *i*-th item. A leaf that grows past its capacity splits,
unless no item is left to split by.

**Walking.** A transaction hashes each item that could come next in one of its subsets, and so goes down several
branches at once. It is compared only with the candidates in the leaves that it reaches.
"""


def typed_problem() -> HashProblem:
    with st.sidebar:
        advice = "Sets of one size, such as 145 124 or {bread, milk} {bread, jam}."
        candidates = controls.text("Candidates", "candidates", CANDIDATES, lines=3, help=advice)
        transaction = controls.text("Transaction", "transaction", TRANSACTION)
    return HashProblem.typed(candidates, transaction)


def level_problem() -> HashProblem:
    loaded = data.choose(default="nine-orders")
    min_count = thresholds.support(loaded)
    db = small_data(loaded.db)
    levels = apriori_levels(db, mined(db, min_count))
    sizes = {str(size): f"C({size}): {counted(len(sets), 'candidate')}" for size, sets in levels.items()}
    rows = {str(at + 1): f"Row {db.row_name(at)}: {db.names.itemset(row)}" for at, row in enumerate(db.rows)}
    with toolbar:
        size = controls.select("Level", "level", sizes, str(fullest_level(levels)), compact=True)
        row = controls.select("Transaction", "row", rows, str(longest_row(db) + 1), compact=True)
    return HashProblem(db.names, levels[int(size)], db.rows[int(row) - 1])


frame.start(
    hint="Play to walk a transaction down the tree, or rewind to see it built. Then change the modulus or capacity.",
    idea=IDEA,
    tries={
        "Build from nothing": {"source": "typed", "step": "build"},
        "A leaf twice": {"source": "typed", "step": "skip"},
        "Leaves of one": {"source": "typed", "capacity": 1, "step": "end"},
    },
)
toolbar = frame.toolbar("center")
with toolbar:
    own_data = link.text("data") or link.text("rows") or sources.SERVED
    source = controls.segmented("Candidates", "source", SOURCES, "level" if own_data else "typed")
problem = typed_problem() if source == "typed" else level_problem()
with st.sidebar:
    modulus = controls.slider("Modulus", "modulus", MODULI[0], MODULI[-1], 3)
    capacity = controls.slider("Leaf capacity", "capacity", CAPACITIES[0], CAPACITIES[-1], 3)
film = cached(hash_tree_film)(problem, modulus, capacity)
built = max(at for at, step in enumerate(film.frames) if step.line == "build")
play_steps(film, source, start=built)

chart, notes = st.columns([3, 2])
with chart:
    comparisons = cached(HashProblem.comparisons)(problem, MODULI, CAPACITIES)
    most, present = len(problem.candidates), comparisons[MODULI.index(modulus)][CAPACITIES.index(capacity)]
    figure = comparison_map(MODULI, CAPACITIES, comparisons, (modulus, capacity), most)
    charts.show(figure, f"Comparisons for each modulus and capacity; now {present} of {most}.", "hash-tree-comparisons")
with notes:
    st.caption("A wider tree or smaller leaves tend to mean fewer comparisons, but more nodes to keep and to visit.")
    if not all_integers(problem.names.labels):
        st.caption("These items are not all integers, so each hashes by its rank, as the table of h shows.")
    if (subsets := problem.subsets) > MOST_SUBSETS_DRAWN:
        st.caption(
            f"The transaction has {subsets:,} subsets; their prefix tree is drawn for up to {MOST_SUBSETS_DRAWN}."
        )
    if problem == HashProblem.typed(CANDIDATES, TRANSACTION):
        st.caption(
            "This example is from Tan, Steinbach and Kumar. At modulus 3 and capacity 3 it takes 9 comparisons of 15. "
            "Widely used slides say 7; a walk that also hashes items too late to complete a subset takes 11."
        )
