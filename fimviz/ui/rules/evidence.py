"""What stands behind the selected pattern: its rows and all its measures."""

import pyarrow as pa
import streamlit as st

from fimviz.analysis.evidence import matching_and_breaking, rows_table
from fimviz.analysis.typed import Pattern
from fimviz.figures.mosaic import describe_mosaic, mosaic_figure
from fimviz.model.names import Names, counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Ints
from fimviz.results.rules import Rules
from fimviz.ui import charts, controls
from fimviz.ui.cache import cached
from fimviz.ui.judging.measure_list import show_measures
from fimviz.ui.rules.export import download_button

MOST_ROWS = 100


def rule_evidence(rule: Rules, db: Transactions | None) -> None:
    """`rule` is a table of one rule. Without the data there are no rows to show."""
    both, left_only = (int(cell[0]) for cell in rule.contingency.cells[:2])
    tabs = {"match": f"{both:,} that match", "break": f"{left_only:,} that break it"} if db else {}
    tab = controls.segmented("Evidence", "evidence", tabs | {"mosaic": "Mosaic plot", "measures": "All measures"})
    pattern, table = Pattern(rule.antecedents[0], rule.consequents[0]), rule.contingency[0]
    if db and tab in tabs:
        matching, breaking = cached(matching_and_breaking)(db, pattern)
        show_rows(db, matching if tab == "match" else breaking, pattern)
    elif tab == "mosaic":
        left, right = map(Names(rule.labels).itemset, pattern)
        charts.show(mosaic_figure(table, left, right), describe_mosaic(table, left, right), "mosaic")
    else:
        show_measures(table)


def show_rows(db: Transactions, rows: Ints, pattern: Pattern) -> None:
    if not len(rows):
        st.caption("There is no such row.")
        return
    shown, own = rows[:MOST_ROWS], pattern.items
    baskets = list(db.rows.take(shown))
    table = rows_table(db, shown).drop_columns("items")
    table = table.rename_columns([name.capitalize() for name in table.column_names])
    for name, wanted in ("Items of the pattern", True), ("Other items", False):
        texts = [", ".join(db.labels[item] for item in basket if (item in own) == wanted) for basket in baskets]
        table = table.append_column(name, pa.array(texts))
    st.dataframe(table, hide_index=True, row_height=30, height=min(420, 38 + 30 * len(shown)), alt="Rows of the data")
    with st.container(horizontal=True, vertical_alignment="center"):
        part = f"The first {len(shown)} of " if len(shown) < len(rows) else ""
        held = int(db.weights[rows].sum())
        weight = f", standing for {counted(held, 'transaction')}" if held != len(rows) else ""
        st.caption(f"{part}{counted(len(rows), 'row')}{weight}.")
        download_button("Download these rows", lambda _: rows_table(db, rows), "rows")
