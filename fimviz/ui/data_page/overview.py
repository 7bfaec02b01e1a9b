"""The picture of the data, and the table of its items."""

from typing import Literal

import streamlit as st

from fimviz.analysis.overview import by_frequency, item_matrix, item_table, mean_size
from fimviz.figures.overview import matrix_figure, sizes_figure
from fimviz.io.editing import basket_table
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.ui import charts, controls, frame
from fimviz.ui.rules.export import download_buttons

_ITEMS_SHOWN, _TRANSACTIONS_SHOWN = 24, 100
_ROW_PIXELS = 33
_LISTED = 20_000


def show_picture(db: Transactions) -> None:
    with st.sidebar:
        grouped = controls.toggle("Put like transactions together", "grouped", default=db.total > _TRANSACTIONS_SHOWN)
        last_start = len(db.labels) - _ITEMS_SHOWN + 1
        rank = (
            controls.number("Start at the item of rank", "rank", 1, last_start, 1, _ITEMS_SHOWN)
            if last_start > 1
            else 1
        )
    items = by_frequency(db)[rank - 1 : rank - 1 + _ITEMS_SHOWN]
    matrix = item_matrix(db, items, _TRANSACTIONS_SHOWN, grouped)
    height, font_size = (580, 16) if frame.presenting() else (520, 13)
    part = f"Items {rank:,} to {rank + len(items) - 1:,} of {len(db.labels):,}" if last_start > 1 else "All items"
    sampled = " The transactions are evenly spaced through the data." if len(matrix.rows) < db.total else ""

    left, right = st.columns([3, 1], gap="medium")
    with left:
        alt = f"Which of {counted(len(matrix.rows), 'transaction')} hold each item, beside the item's count"
        charts.show(matrix_figure(db, matrix, height, font_size), alt, "items")
        st.caption(f"{part}, the commonest first. A filled cell is an item in a transaction.{sampled}")
    with right:
        with st.container(horizontal=True):
            st.metric("Transactions", f"{db.total:,}", width="content")
            st.metric("Items", f"{len(db.labels):,}", width="content")
        st.metric(
            "Cells filled", f"{100 * mean_size(db) / len(db.labels):.3g}%", help="Of the whole item-by-row matrix."
        )
        charts.show(sizes_figure(db, 280), f"The sizes of the transactions; the mean is {mean_size(db):.3g}", "sizes")


def show_tables(db: Transactions) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        items = item_table(db)
        support = st.column_config.ProgressColumn(
            format="percent", min_value=0, max_value=items["support"][0].as_py(), color="blue"
        )
        columns = {"support": support, "count": st.column_config.NumberColumn(format="localized")}
        height = fitted(len(items), 440)
        st.dataframe(items[:_LISTED], height=height, hide_index=True, column_config=columns, alt="The items")
        st.caption(f"{min(_LISTED, len(items)):,} of {counted(len(items), 'item')}.")
        download_buttons(lambda _: items, "items")
    with right:
        show_baskets(db, 1000, height=440)
        download_buttons(lambda _: basket_table(db), "baskets")


def fitted(rows: int, height: int) -> int | Literal["content"]:
    """A table's height, which is less where its rows would not fill it."""
    return "content" if _ROW_PIXELS * (rows + 1) < height else height


def show_baskets(db: Transactions, most: int, height: int) -> None:
    rows = basket_table(db, most).to_pylist()
    columns = {"items": st.column_config.ListColumn(width="large")}
    st.dataframe(rows, height=fitted(len(rows), height), column_config=columns, alt="The first baskets")
    st.caption(f"{len(rows):,} of {counted(len(db), 'basket')}.")
