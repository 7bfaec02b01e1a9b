"""The views of a single table: every measure of it, and the properties of the measures."""

import streamlit as st

from fimviz.figures.film import Film
from fimviz.figures.judging.properties import property_film
from fimviz.figures.mosaic import describe_mosaic, mosaic_figure
from fimviz.measures.catalogue import MEASURES, MENU, find_measure
from fimviz.measures.contingency import Contingency
from fimviz.measures.properties import PROPERTIES, CounterExample, counter_example
from fimviz.measures.typed import Cells
from fimviz.measures.wording import format_value
from fimviz.ui import charts, controls
from fimviz.ui.cache import cached
from fimviz.ui.judging.counts import table_sliders
from fimviz.ui.judging.measure_list import show_measures, unbroken
from fimviz.ui.lessons import play_steps

# No measure is flat on this table by coincidence.
START: Cells = (50, 10, 15, 25)


def show_table() -> None:
    with st.sidebar:
        measure = find_measure(controls.select("What does it mean?", "measure", MENU, "lift"))
        st.markdown(f"{measure.meaning} It runs from {' to '.join(map(format_value, measure.bounds))}.")
    left, right = st.columns([2, 3], gap="medium")
    with left:
        picture = st.container()
        table = Contingency.from_cells(*table_sliders(START))
        with picture:
            charts.show(mosaic_figure(table, height=310), describe_mosaic(table), "mosaic")
    with right, st.container(height=570, border=False):
        show_measures(table)


def show_properties(key: str) -> None:
    with st.sidebar:
        cells = table_sliders(START)
    play_steps(_film(key, cells), key)


def choose_property() -> str:
    return controls.segmented("Change", "property", {key: each.name for key, each in PROPERTIES.items()})


@cached
def _film(key: str, cells: Cells) -> Film:
    return property_film(PROPERTIES[key], Contingency.from_cells(*cells))


def show_property_matrix() -> None:
    st.caption(
        "Does the value stay the same? Each answer is computed on 625 trial tables. Each “no” shows a table "
        "(both, A only, B only, neither) and its value, before → after."
    )
    lines = [
        ["Measure", *(f"{each.name}: :gray[:small[{each.meaning}]]" for each in PROPERTIES.values())],
        ["---"] * (len(PROPERTIES) + 1),
        *(
            [
                f"**{unbroken(measure.name)}**",
                *(_answer(counter_example(measure, each)) for each in PROPERTIES.values()),
            ]
            for measure in MEASURES
        ),
    ]
    st.markdown("\n".join(f"| {' | '.join(line)} |" for line in lines), width="stretch")


def _answer(example: CounterExample | None) -> str:
    if example is None:
        return ":green-badge[:material/check: yes]"
    before, after = (",".join(map(str, table.cells)) for table in (example.before, example.after))
    values = f"{format_value(example.value_before)} → {format_value(example.value_after)}"
    return f":orange[**no**] {values} :gray[:small[{before}&nbsp;→&nbsp;{after}]]"
