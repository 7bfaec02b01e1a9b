"""The Lattice page's choice of sets, its film, and the rows of the selected set."""

from dataclasses import dataclass
from typing import Literal

import streamlit as st

from fimviz.analysis.lattice import views
from fimviz.analysis.lattice.views import Mined, View
from fimviz.analysis.typed import Pattern
from fimviz.figures.film import Film
from fimviz.figures.lattice import lattice_film
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset, Progress
from fimviz.ui import items, link
from fimviz.ui.cache import cached
from fimviz.ui.player import Playback, play
from fimviz.ui.session import kept
from fimviz.ui.text import plain
from fimviz.ui.work import heavy
lazy from fimviz.ui.rules.evidence import show_rows

Drawn = Literal["all", "neighbourhood"] | Mined

VIEWS: dict[Drawn, str] = {
    "all": "All sets",
    "frequent": "Frequent and border",
    "closed": "Closed only",
    "neighbourhood": "Around one set",
}


@dataclass
class _Anchor:
    """The threshold that a film was made for. It stands while the player moves, so the film need not be made again."""

    subject: object = None
    min_count: int = 1


@heavy("Drawing the lattice")
def _made(
    progress: Progress, db: Transactions, drawn: Drawn, chosen: Itemset, min_count: int, classes: bool
) -> tuple[View, Film]:
    if drawn == "all":
        view = cached(views.full_view)(db, chosen)
    elif drawn == "neighbourhood":
        view = cached(views.neighbourhood)(db, chosen)
    else:
        view = views.mined_view(db, drawn, min_count, progress=progress)
    return view, lattice_film(db, view, max(min_count, view.floor), classes)


def choose_items(db: Transactions, drawn: Drawn) -> Itemset:
    """The items of a full lattice, or the set in the middle of a neighbourhood."""
    if drawn == "all":
        return items.pick(db, default=len(views.default_items(db)), most=views.MOST_ITEMS)
    if drawn != "neighbourhood":
        return ()
    default = link.itemset("selected", db.labels, most=views.MOST_ITEMS_OF_A_CENTRE) or db.most_frequent(2)
    if link.text("around") is None:
        link.put(around=[db.labels[item] for item in default])
    with st.sidebar:
        centre = items.select(
            "The set in the middle", "around", db.labels, default, views.MOST_ITEMS_OF_A_CENTRE, db.item_counts
        )
    return centre or db.most_frequent(1)


def show_lattice(db: Transactions, drawn: Drawn, chosen: Itemset, min_count: int, classes: bool) -> None:
    anchor, subject = kept(_Anchor), (db.fingerprint, drawn, chosen)
    view, film = _made(db, drawn, chosen, anchor.min_count if anchor.subject == subject else min_count, classes)
    if film.frames[film.frame_at(min_count)].value != min_count or anchor.subject != subject:
        view, film = _made(db, drawn, chosen, min_count, classes)
        anchor.subject, anchor.min_count = subject, min_count
    if anchor.min_count < view.floor:
        st.caption(f"{views.too_many(drawn, anchor.min_count)}, so the slider starts at {view.floor:,}.")
    sets = {db.names.itemset(one.itemset): one.itemset for one in view.standings}

    def keep(playback: Playback) -> None:
        selected = [db.labels[item] for item in sets.get(playback.selected or "", ())]
        link.put(support=int(film.frames[playback.cursor].value or 1), selected=selected or None)

    selected = link.itemset("selected", db.labels)
    name = db.names.itemset(selected) if selected else None
    play(film, "lattice", film.frame_at(min_count), name, on_change=keep)
    st.sidebar.caption(plain(view.scope))
    if name in sets:
        _show_rows(db, selected)


def _show_rows(db: Transactions, itemset: Itemset) -> None:
    st.subheader(plain(f"The rows that hold {db.names.itemset(itemset)}"), anchor=False)
    show_rows(db, db.rows_holding(itemset), Pattern(itemset))
