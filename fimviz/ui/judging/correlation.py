"""The views of the Correlation page: one pair, the search on the lattice, and the search on all items."""

import math
from fractions import Fraction

import streamlit as st

from fimviz.analysis.correlated import Correlated, correlated_sets
from fimviz.analysis.pair import Pair
from fimviz.figures.film import Film, scene_film
from fimviz.figures.judging.cells import chi_square_steps, observed_and_expected, strongest_sets, with_short_names
from fimviz.figures.layouts import layered
from fimviz.figures.mosaic import describe_mosaic, mosaic_figure
from fimviz.io.writing import table_bytes
from fimviz.measures.catalogue import find_measure
from fimviz.measures.published import TEA_AND_COFFEE
from fimviz.measures.wording import clipped, format_count, format_share, format_value
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Progress
from fimviz.scenes.correlated import correlated_scene
from fimviz.textbook.correlated import CELL_SHARE, CUTOFF, Criteria
from fimviz.ui import charts, controls, data, frame, items, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.data import Loaded
from fimviz.ui.judging.counts import table_sliders
from fimviz.ui.lessons import play_steps
from fimviz.ui.text import plain
from fimviz.ui.work import heavy, limits

MOST_LISTED = 1_000
_OPENING_ITEMS = 60
_EXAMPLE = "cafe"
_CUTOFFS = (0.5, 1.0, 2.0, 2.71, CUTOFF, 6.63, 10.83, 20.0, 50.0, 100.0, 200.0, 500.0)
_LEVEL_OF = {2.71: " (10%)", CUTOFF: " (5%)", 6.63: " (1%)", 10.83: " (0.1%)"}


def show_tea_and_coffee() -> None:
    with st.sidebar:
        cells = table_sliders(TEA_AND_COFFEE, ("Both", "Tea only", "Coffee only", "Neither"))
    _show_pair(Pair("tea", "coffee", cells))
    st.caption(
        "After Brin, Motwani and Silverstein (1997). Inverted, as no tea → no coffee, the published table has a "
        "confidence of 5/75; slides often say 5/90."
    )


def show_pair_from_data() -> None:
    db = data.choose(default=_EXAMPLE).db
    if len(db.labels) < 2:
        raise FimvizError("This data has only one item, and a pair needs two; choose other data.")
    first, second = sorted(db.most_frequent(2), key=lambda item: db.item_counts[item])
    with st.sidebar:
        a = items.select("If", "a", db.labels, (first,), 1, db.item_counts)
        b = items.select("then", "b", db.labels, (second,), 1, db.item_counts)
    if not a or not b or a == b:
        st.info("Choose two different items in the sidebar.")
    else:
        _show_pair(Pair.from_data(db, a[0], b[0]))


def _show_pair(pair: Pair) -> None:
    st.markdown(plain(pair.sentence))
    numbers = {
        "Confidence": format_share(pair.measure("confidence")),
        "Lift": format_value(pair.measure("lift")),
        "Covariance": format_value(pair.measure("leverage")),
        "Phi": format_value(pair.measure("phi")),
        "χ²": format_value(pair.measure("chi_square")),
        "p-value": format_value(pair.p, 2),
    }
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        for name, number in numbers.items():
            st.metric(name, number, width="content")
    height = 460 if frame.presenting() else 380
    observed, expected, parts = (
        ", ".join(map(format_count, each.tolist())) for each in (pair.observed, pair.expected, pair.contributions)
    )
    short = with_short_names(pair)
    if short != pair:
        st.caption(f"**A** is {plain(pair.a)}, and **B** is {plain(pair.b)}.")
    left, middle, right = st.columns(3)
    with left:
        charts.show(
            mosaic_figure(pair.table, short.a, short.b, height), describe_mosaic(pair.table, pair.a, pair.b), "mosaic"
        )
    with middle:
        charts.show(observed_and_expected(short, height), f"Observed {observed} against expected {expected}.", "cells")
    with right:
        charts.show(chi_square_steps(short, height), f"The four cells add {parts} to chi-square.", "chi-square")
    st.caption(":blue[**Blue**]: more rows than independence predicts. :orange[**Orange**]: fewer.")
    _show_cells(pair)


def _show_cells(pair: Pair) -> None:
    a, b = clipped(pair.a), clipped(pair.b)
    measures = {"lift": "lift", "covariance": "leverage", "phi": "phi"}
    columns = {
        "cell": [f"{left}, {right}" for left in (a, f"no {a}") for right in (b, f"no {b}")],
        "observed": [*map(format_count, pair.cells)],
        "expected": [*map(format_count, pair.expected.tolist())],
        "adds to χ²": [*map(format_value, pair.contributions.tolist())],
        **{
            name: [*map(format_value, find_measure(key).of(pair.cell_tables).tolist())]
            for name, key in measures.items()
        },
    }
    st.table({name: [*map(plain, texts)] for name, texts in columns.items()}, border="horizontal", hide_index=True)


def _criteria(loaded: Loaded, default_count: int | None = None) -> Criteria:
    min_count = thresholds.support(loaded, default_count)
    with st.sidebar:
        percent = controls.slider("Cells that must reach it (%)", "cells", 1, 100, int(100 * CELL_SHARE))
        cutoff = controls.steps(
            "χ² cut-off", "cutoff", _CUTOFFS, CUTOFF, lambda value: f"{value:g}{_LEVEL_OF.get(value, '')}"
        )
    return Criteria(min_count, Fraction(percent, 100), cutoff)


def show_search() -> None:
    loaded = data.choose(default=_EXAMPLE)
    criteria = _criteria(loaded)
    play_steps(_film(loaded.db.project(items.pick(loaded.db, default=5, most=6)), criteria), "correlated")


@cached
def _film(db: Transactions, criteria: Criteria) -> Film:
    return scene_film(correlated_scene(db, criteria), layered)


def show_all_items() -> None:
    loaded = data.choose(default=_EXAMPLE)
    found = _search_all(loaded.db, _criteria(loaded, _opening_count(loaded)))
    st.markdown(
        f"**{counted(len(found), 'minimal correlated set')}** among {counted(found.candidates, 'candidate')}, over all "
        f"{counted(len(found.labels), 'item')}. The cut-off is not corrected for so many tests, so some pass by chance."
    )
    if not len(found):
        st.info("Lower the support, the share of cells or the cut-off to find correlated sets.")
        return
    charts.show(strongest_sets(found), "The sets of highest chi-square, listed in the table below.", "correlated")
    table = found.to_arrow()
    if len(found) > MOST_LISTED:
        st.caption(f"The {MOST_LISTED:,} of highest χ², of {len(found):,}. The download has them all.")
    number = st.column_config.NumberColumn
    st.dataframe(
        table.slice(0, MOST_LISTED).to_pylist(),
        column_config={
            "expected": number("expected count", format="%.1f"),
            "chi_square": number("χ²", format="%.1f"),
            "degrees_of_freedom": number("degrees of freedom"),
            "p_value": number("p-value", format="%.2e"),
        },
        alt="The minimal correlated sets",
    )
    st.download_button(
        "Download CSV", lambda: table_bytes(table, "csv"), "correlated.csv", "text/csv", icon=":material/download:"
    )


def _opening_count(loaded: Loaded) -> int | None:
    """A small example has its own. Otherwise 1%, or more where that leaves too many items for the search."""
    percent = math.ceil(loaded.db.total / 100)
    if left_out := sorted(loaded.db.item_counts.tolist(), reverse=True)[_OPENING_ITEMS:]:
        return max(percent, int(left_out[0]) + 1)
    return percent if loaded.source else None


@heavy("Searching for correlated sets")
def _search_all(progress: Progress, db: Transactions, criteria: Criteria) -> Correlated:
    return correlated_sets(db, criteria, limits().rows, progress)
