"""Controls that choose items."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from fimviz.model.errors import FimvizError
from fimviz.model.transactions import Transactions, find_items
from fimviz.model.types import Ints, Itemset
from fimviz.ui import controls, link

# A longer menu would be slow to send and to search. Any other item can be typed.
LONGEST_MENU = 2_000


def pick(db: Transactions, default: int = 6, most: int = 10) -> Itemset:
    """The items to draw or narrate: all of them on small data, else the visitor's choice or the most frequent."""
    commonest = db.most_frequent(default)
    if len(db.labels) <= default and link.text("items") is None:
        return commonest
    with st.sidebar:
        # A choice made on a page that draws more items is kept for that page.
        wanted = link.itemset("items", db.labels, commonest) or commonest
        chosen = tuple(sorted(sorted(wanted, key=lambda item: -db.item_counts[item])[:most]))
        _draw("Items to draw", "items", db.labels, chosen, most, db.item_counts, f"Up to {most}.")
        if len(chosen) < len(db.labels):
            which = "The most frequent " if chosen == db.most_frequent(len(chosen)) else ""
            st.caption(f"{which}{len(chosen)} of {len(db.labels):,} items.")
    return chosen


def select(
    label: str,
    name: str,
    labels: Sequence[str],
    default: Itemset = (),
    most: int | None = None,
    counts: Ints | None = None,
    *,
    help: str | None = None,
) -> Itemset:
    """Any choice of items. With `counts`, the menu starts with the most frequent."""
    chosen = link.itemset(name, labels, default, most)
    _draw(label, name, labels, chosen, most, counts, help)
    return chosen


def _draw(
    label: str,
    name: str,
    labels: Sequence[str],
    chosen: Itemset,
    most: int | None,
    counts: Ints | None,
    help: str | None,
) -> None:
    order = np.arange(len(labels)) if counts is None else np.argsort(-counts, kind="stable")
    menu = [labels[item] for item in dict.fromkeys([*order[:LONGEST_MENU].tolist(), *chosen])]

    def known(typed: list[str]) -> list[str]:
        try:
            return [labels[item] for item in find_items(labels, typed)]
        except FimvizError as error:
            link.notify(str(error))
            return [labels[item] for item in chosen]

    st.multiselect(
        label,
        menu,
        max_selections=most,
        accept_new_options=len(labels) > LONGEST_MENU,
        select_all=False,
        placeholder="Choose items",
        help=help,
        **controls.bound(name, [labels[item] for item in chosen], (menu, most), known),
    )
