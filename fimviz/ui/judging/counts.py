"""Tables of counts that a visitor can change. Each is one setting of the link."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from fimviz.measures.typed import MAX_TOTAL, Cells, read_cells
from fimviz.model.errors import FimvizError
from fimviz.ui import controls, link
from fimviz.ui.content import digest

MOST_ROWS = 30
CELL_NAMES = ("Both", "A only", "B only", "Neither")


def table_sliders(default: Cells, names: Sequence[str] = CELL_NAMES) -> Cells:
    """A slider for each cell, laid out as the table is, and a box for exact counts."""
    cells = link.read("table", read_cells, default)
    most = min(MAX_TOTAL, max(100, 10 ** len(str(max(cells) - 1))))

    def take(typed: str | Sequence[int]) -> None:
        link.notices().clear()
        try:
            link.put(table=_spelt(read_cells(typed)))
        except FimvizError as error:
            link.notify(str(error))

    def slid() -> None:
        take([st.session_state[f"cell-{at}"] for at in range(4)])

    for at, column in enumerate([*st.columns(2), *st.columns(2)]):
        controls.show_value(f"cell-{at}", cells[at], most)
        column.slider(names[at], 0, most, key=f"cell-{at}", on_change=slid)
    controls.show_value("cells", _spelt(cells))
    st.text_input("Or type the four counts", key="cells", on_change=lambda: take(st.session_state["cells"]))
    return cells


def _spelt(cells: Cells) -> str:
    return ",".join(map(str, cells))


def read_grid(name: str, default: Mapping[str, Cells]) -> Mapping[str, Cells]:
    def parse(spelt: str) -> dict[str, Cells]:
        rows = [line.rpartition(":") for line in spelt.split("\n")]
        if len(rows) > MOST_ROWS:
            raise ValueError(spelt)
        return {label: read_cells(cells) for label, _, cells in rows}

    return link.read(name, parse, default)


def edit_grid(name: str, rows: Mapping[str, Cells], title: str, columns: Sequence[str] = CELL_NAMES) -> None:
    """Rows can be changed, added and deleted. A row counts as soon as it has a count above 0."""
    key = f"grid-{name}-{digest(dict(rows)).hex()[:8]}"
    records: list[dict[str, Any]] = [
        {title: label, **dict(zip(columns, cells, strict=True))} for label, cells in rows.items()
    ]
    count = st.column_config.NumberColumn(min_value=0, max_value=MAX_TOTAL // (4 * MOST_ROWS), step=1, default=0)
    edited = st.data_editor(
        records,
        key=key,
        num_rows="dynamic",
        height="content",
        alt=f"Counts to edit, a row for each {title}",
        column_config={title: st.column_config.TextColumn(max_chars=40), **dict.fromkeys(columns, count)},
    )
    changed: dict[str, Cells] = {}
    for at, record in enumerate(edited, 1):
        counts = [record[column] if (record[column] or 0) > 0 else 0 for column in columns]
        label = " ".join(record[title].split()) if isinstance(record[title], str) else ""
        if any(counts):
            changed[label if label and label not in changed else f"{label} #{at}".strip()] = read_cells(counts)
    if not 1 <= len(changed) <= MOST_ROWS:
        st.warning(f"Keep from 1 to {MOST_ROWS} rows with a count above 0; until then the last such grid is shown.")
    elif changed != rows:
        link.put(**{name: "\n".join(f"{label}:{_spelt(cells)}" for label, cells in changed.items())})
        st.rerun()
    if link.text(name) is not None:
        st.button("Back to the published counts", on_click=link.put, kwargs={name: None}, icon=":material/undo:")
