"""Every measure of one table, with its formula and its value at independence."""

import streamlit as st

from fimviz.measures.catalogue import MEASURES, NOTATION
from fimviz.measures.contingency import Contingency
from fimviz.measures.measure import Measure
from fimviz.measures.ranking import same
from fimviz.measures.wording import format_value


def show_measures(table: Contingency) -> None:
    head = "| Measure | Value | If&nbsp;independent | Formula |\n| --- | ---: | ---: | --- |\n"
    st.markdown(head + "\n".join(_row(measure, table) for measure in MEASURES), width="stretch")
    st.caption(f"▲ above and ▼ below the value for an independent A and B with the same margins. {NOTATION}")


def unbroken(markdown: str) -> str:
    return markdown.replace(" ", "&nbsp;").replace("–", "–&NoBreak;")


def _row(measure: Measure, table: Contingency) -> str:
    value, neutral = measure.of(table), measure.at_independence(table)
    side = " :blue[▲]" if value > neutral else " :orange[▼]" if value < neutral else ""
    shown = unbroken(f"**{format_value(float(value))}**{'' if same(value, neutral) else side}")
    return f"| {unbroken(measure.name)} | {shown} | {format_value(float(neutral))} | ${measure.latex}$ |"
