"""Tables of rules and itemsets, sorted on the server and sent a page at a time."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import streamlit as st
from streamlit.column_config import NumberColumn, TextColumn

from fimviz.measures.catalogue import find_measure
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import counted
from fimviz.model.types import Floats, Ints
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules
from fimviz.ui import controls, link

# More columns by name, row for row with the result.
Extra = Mapping[str, Sequence[object]]

PAGE_ROWS = 10_000
HEIGHT = 428
_ROW_HEIGHT = 30
# Pixels for the items, which leave the numbers in view on a laptop.
_TEXT_WIDTH = 470
_SHARES = ("support", "confidence")


def rule_table(
    rules: Rules,
    by: str = "lift",
    *,
    key: str = "rules",
    measures: Sequence[str] = (),
    extra: Extra | None = None,
    selected: int | None = None,
    on_pick: Callable[[int], None] | None = None,
    height: int = HEIGHT,
) -> None:
    """Best first by the measure `by`. `on_pick` gets a clicked rule's position."""
    order = rules.best_first(by)
    shown = _page_of(order, key)
    part = rules.take(shown)
    keys = list(dict.fromkeys([by, "confidence", "lift", *measures]))
    columns = {
        "If": _joined(part.antecedents, rules.labels),
        "Then": _joined(part.consequents, rules.labels),
        "Count": part.counts,
        **{find_measure(name).name: part.measure(name) for name in keys},
        **_picked(extra, shown),
    }
    config = {find_measure(name).name: NumberColumn(format=_format(name, part.measure(name))) for name in keys}
    _show(
        pa.table(columns),
        config | _side_widths(columns["If"], columns["Then"]),
        shown,
        key,
        selected,
        on_pick,
        height,
        "Association rules with their measures",
    )
    _pager(len(order), key, "rule", f"best first by {find_measure(by).name.lower()}")


def itemset_table(
    itemsets: Itemsets,
    by_length: bool = False,
    *,
    key: str = "itemsets",
    extra: Extra | None = None,
    selected: int | None = None,
    on_pick: Callable[[int], None] | None = None,
    height: int = HEIGHT,
) -> None:
    order = itemset_order(itemsets, by_length)
    shown = _page_of(order, key)
    part = itemsets.take(shown)
    columns = {
        "Items": _joined(part.sets, part.labels),
        "Length": part.sets.lengths,
        "Count": part.counts,
        "Support": part.counts / part.total,
        **_picked(extra, shown),
    }
    config = {"Items": TextColumn(width=_TEXT_WIDTH - 80 * len(extra or ())), "Support": NumberColumn(format="percent")}
    _show(pa.table(columns), config, shown, key, selected, on_pick, height, "Itemsets with their counts")
    _pager(len(order), key, "itemset", "longest first" if by_length else "most frequent first")


def itemset_order(itemsets: Itemsets, by_length: bool) -> Ints:
    keys = -itemsets.counts.astype(np.int64)
    return np.lexsort([keys, -itemsets.sets.lengths]) if by_length else np.argsort(keys, kind="stable")


def _picked(extra: Extra | None, shown: Ints) -> dict[str, list[object]]:
    return {name: [values[row] for row in shown] for name, values in (extra or {}).items()}


def _format(measure: str, values: Floats) -> str:
    if measure in _SHARES:
        return "percent"
    return "%.2f" if np.all((np.abs(values) >= 0.1) | (values == 0)) else "%.3g"


def _side_widths(left: pa.Array, right: pa.Array) -> dict[str, Any]:
    """Shared out by the rows that are in view at first."""
    wide_left, wide_right = (3 + (pc.max(pc.utf8_length(side[:13])).as_py() or 0) for side in (left, right))
    width = round(_TEXT_WIDTH * wide_left / (wide_left + wide_right))
    return {"If": TextColumn(width=width), "Then": TextColumn(width=_TEXT_WIDTH - width)}


def _joined(lists: ItemLists, labels: Sequence[str]) -> pa.Array:
    return pc.binary_join(lists.to_arrow(labels).cast(pa.list_(pa.string())), ", ")


def _page_number(rows: int, key: str) -> int:
    return link.whole(f"{key}-page", 1, _last_page(rows), 1)


def _last_page(rows: int) -> int:
    return max(-(-rows // PAGE_ROWS), 1)


def _page_of(order: Ints, key: str) -> Ints:
    start = (_page_number(len(order), key) - 1) * PAGE_ROWS
    return order[start : start + PAGE_ROWS]


def _pager(rows: int, key: str, noun: str, order: str) -> None:
    if rows <= PAGE_ROWS:
        st.caption(f"{counted(rows, noun)}, {order}.")
        return
    page = _page_number(rows, key)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"{(page - 1) * PAGE_ROWS + 1:,} to {min(page * PAGE_ROWS, rows):,} of {counted(rows, noun)}, {order}. "
            "A column's head sorts this page only."
        )
        binding = controls.bound(f"{key}-page", page, _last_page(rows))
        st.number_input("Page", 1, _last_page(rows), label_visibility="collapsed", width=130, **binding)


def _show(
    table: pa.Table,
    config: Mapping[str, Any],
    shown: Ints,
    key: str,
    selected: int | None,
    on_pick: Callable[[int], None] | None,
    height: int,
    alt: str,
) -> None:
    widget = f"table-{key}"

    def pick() -> None:
        selection = st.session_state[widget]["selection"]
        rows = [row for row, _ in selection["cells"]] or selection["rows"]
        if on_pick and rows and 0 <= rows[0] < len(shown):
            on_pick(int(shown[rows[0]]))

    if on_pick:
        st.session_state[widget] = {"selection": {"rows": np.flatnonzero(shown == selected).tolist(), "cells": []}}
    st.dataframe(
        table,
        height=min(height, 38 + _ROW_HEIGHT * len(table)),
        row_height=_ROW_HEIGHT,
        hide_index=True,
        column_config=dict(config),
        placeholder="undefined",
        key=widget,
        on_select=cast("Callable[[], None]", pick if on_pick else "ignore"),
        selection_mode=["single-row", "single-cell"],
        alt=alt,
    )
