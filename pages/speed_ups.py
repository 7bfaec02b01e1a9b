"""The Speed-ups page: four exact ways to do less than Apriori, one approximate way, and all of them compared."""

from fractions import Fraction

import streamlit as st

from fimviz.analysis.speedups.lessons import LESSON_PARTS, sample_sizes
from fimviz.analysis.speedups.trials import epsilon_choices
from fimviz.analysis.tuning import Tuning
from fimviz.figures.speedups.comparison import comparison_film
from fimviz.figures.speedups.films import LESSON_BUCKETS, MOST_BUCKETS, MOST_ITEMS, MOST_PARTS, speedup_film
from fimviz.figures.speedups.trials import trials_film
from fimviz.model.transactions import Transactions
from fimviz.ui import controls, data, frame, items, link, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.lessons import NOTHING_FREQUENT, play_steps, small_data
from fimviz.ui.player import Playback, play

VIEWS = {
    "hash-buckets": "Hash buckets",
    "reduction": "Reduction",
    "partition": "Partition",
    "sampling": "Sampling",
    "randomised": "Randomised",
    "compare": "Compare all",
}
IDEA = """
Apriori's cost is its passes over the data, and the candidates that it counts in each.

- **Hash buckets** cut candidates: a pair cannot count more than the bucket that it falls in.
- **Reduction** cuts rows: one with no frequent set of this length holds no longer one.
- **Partition** needs two passes: a frequent set is frequent in at least one part.
- **Sampling** often needs one: whatever the sample missed shows up on its negative border.
- **Randomised** needs none: it trusts the sample, and states how likely it is to be wrong.

All but the last are exact. `fimviz itemsets --algorithm partition` runs the same code on files larger than memory.
"""


def tuning_for(view: str, total: int) -> Tuning:
    """Draws the sliders that the view has a use for."""
    buckets = parts = size = None
    lowering, seed = 0.8, 0
    with st.sidebar:
        if view in ("hash-buckets", "compare"):
            buckets = controls.slider("Buckets", "buckets", 1, MOST_BUCKETS, LESSON_BUCKETS)
        if view in ("partition", "compare"):
            parts = controls.slider("Parts", "parts", 1, MOST_PARTS, LESSON_PARTS)
        if view in ("sampling", "compare"):
            size = controls.steps("Sample size", "sample", sample_sizes(total), max(1, min(total // 2, 100)))
            lowering = controls.slider("Threshold lowered to this share", "lowering", 0.1, 1.0, lowering, 0.05)
        if view in ("partition", "sampling", "compare"):
            seed = controls.slider("Seed", "seed", 0, 30, seed)
    return Tuning(buckets, parts, size, round(lowering, 4), seed=seed)


def show_trials(db: Transactions, min_count: int) -> None:
    choices = epsilon_choices(min_count, db.total)
    with st.sidebar:
        epsilon = controls.steps("Error ε", "epsilon", choices, choices[-2], "{:g}".format)
    film = cached(trials_film)(db, min_count, Fraction(str(epsilon)))
    start = len(film.frames) // 3
    cursor = link.whole("risk", 0, len(film.frames) - 1, start)
    play(film, "speed-ups-trials", cursor, on_change=lambda playback: link.put(risk=playback.cursor))


def show_comparison(db: Transactions, min_count: int) -> None:
    film = cached(comparison_film)(db, min_count, tuning_for("compare", db.total))

    def keep(playback: Playback) -> None:
        link.put(support=film.frames[playback.cursor].value)

    play(film, "speed-ups-comparison", film.frame_at(min_count), on_change=keep)
    st.caption(
        "A comparison tests one candidate against one row; CHARM's tests two sets of rows. Partition and sampling "
        "mine with Apriori here, so that their work can be counted. The randomised way reads only its sample, and "
        "is left out because it need not agree."
    )


frame.start(
    hint="Choose a speed-up and press play. Its sliders are in the sidebar.",
    idea=IDEA,
    tries={
        "False survivors": {"data": "twelve-baskets", "support": 3, "step": "end"},
        "A miss, repaired": {"data": "twelve-baskets", "support": 3, "view": "sampling", "step": "repair"},
        "Test the bound": {"data": "titanic", "support": 660, "view": "randomised"},
    },
)
with frame.toolbar():
    view = controls.segmented("View", "view", VIEWS)
# A dozen rows are too few to sample within a bound.
loaded = data.choose(default="titanic" if view == "randomised" else "twelve-baskets")
min_count = thresholds.support(loaded, 660 if view == "randomised" and loaded.key == "titanic" else None)
db = small_data(loaded.db, items.pick(loaded.db, most=MOST_ITEMS))

if view == "compare":
    show_comparison(db, min_count)
elif min_count > db.item_counts.max():
    st.info(NOTHING_FREQUENT)
elif view == "randomised":
    show_trials(db, min_count)
elif view == "hash-buckets" and len(db.labels) < 2:
    st.info("Buckets hold pairs, and one item makes none; choose more items in the sidebar.")
else:
    play_steps(cached(speedup_film)(view, db, min_count, tuning_for(view, db.total)), view)
