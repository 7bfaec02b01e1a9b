"""A grid in which small data is edited. Each edit becomes the present data, so every page follows it."""

from dataclasses import dataclass, field

import pyarrow as pa
import streamlit as st

from fimviz.io.editing import MOST_EDITED_COLUMNS, MOST_EDITED_ROWS, Editable, basket_table, editable
from fimviz.model.names import counted, natural_key
from fimviz.model.transactions import Transactions, spelling_key
from fimviz.ui import data, sources
from fimviz.ui.content import digest
from fimviz.ui.data_page.overview import fitted
from fimviz.ui.rules.export import download_buttons
from fimviz.ui.session import kept


@dataclass
class _Editor:
    """`items` are the grid's columns for the data `fingerprint`: an item keeps its column while it has no tick."""

    fingerprint: str = ""
    items: list[str] = field(default_factory=list)
    just_edited: bool = False
    edits: int = 0


def show_editor(db: Transactions) -> None:
    editor = kept(_Editor)
    if editor.fingerprint != db.fingerprint and not editor.just_edited:
        editor.items = []
    editor.fingerprint, editor.just_edited = db.fingerprint, False
    grid = editable(db, sorted({*editor.items, *db.labels[: MOST_EDITED_COLUMNS + 1]}, key=natural_key))
    if grid is None:
        st.info(
            f"The grid takes up to {MOST_EDITED_ROWS} rows and {MOST_EDITED_COLUMNS} items, and this data has "
            f"{counted(len(db), 'row')} and {counted(len(db.labels), 'item')}. Download it to edit it."
        )
    else:
        _show_grid(editor, grid)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if grid and grid.options.layout == "one-hot" and len(grid.options.item) < MOST_EDITED_COLUMNS:
            st.text_input("Add an item", key="new-item", max_chars=60, on_change=_add_item, args=(grid,), width=220)
        download_buttons(lambda _: basket_table(db), "baskets")


def _show_grid(editor: _Editor, grid: Editable) -> None:
    options = grid.options
    ticks = options.item if options.layout == "one-hot" else ()
    columns = {name: st.column_config.CheckboxColumn(default=False) for name in ticks}
    if options.weight:
        columns[options.weight] = st.column_config.NumberColumn(min_value=0, step=1, default=1)
    edited: pa.Table = st.data_editor(
        grid.table,
        num_rows="dynamic",
        hide_index=True,
        column_config=columns,
        height=fitted(len(grid.table) + 1, 460),
        key=f"grid-{editor.edits}-{digest(grid.table).hex()[:12]}",
        alt="The data, to edit",
    )
    st.caption(
        "Change a cell, add a row at the bottom, or select rows at the left and delete them. Every page follows."
    )
    content = grid.to_csv(edited)
    if content != grid.to_csv(grid.table):
        editor.items, editor.just_edited, editor.edits = list(ticks), True, editor.edits + 1
        data.use(sources.Source(sources.TYPED_NAME, content, options, typed=True), same_data=True)
        st.rerun()


def _add_item(grid: Editable) -> None:
    name, st.session_state["new-item"] = " ".join(st.session_state["new-item"].split()), ""
    if name and spelling_key(name) not in map(spelling_key, grid.options.item):
        kept(_Editor).items.append(name)
