"""What the pages of the textbook lessons share: data cut down to size, and the player with its step in the link."""

from dataclasses import dataclass, field

import streamlit as st

from fimviz.figures.film import Film
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset, Kind
from fimviz.textbook.catalogue import ALGORITHMS
from fimviz.textbook.excerpt import MOST_ITEMS, excerpt, excerpt_note, usual_item_count
from fimviz.textbook.tally import Counts
from fimviz.trace import run
from fimviz.ui import items, link
from fimviz.ui.cache import cached
from fimviz.ui.player import Playback, play
from fimviz.ui.session import kept

END = "end"
AMONG_THESE_ITEMS = "Closed and maximal are judged among these items only: an item left out may extend a set."
NOTHING_FREQUENT = "No item reaches the minimum support, so there is nothing to show; lower it in the sidebar."


@dataclass
class _Shown:
    """For each page, the player that it last showed and the step that it was at."""

    by_page: dict[str, tuple[str, str | None]] = field(default_factory=dict)


def pick_items(db: Transactions) -> Itemset:
    return items.pick(db, default=usual_item_count(db), most=MOST_ITEMS)


def small_data(db: Transactions, caveat: str = "") -> Transactions:
    """The data on the items that the visitor picks. A part says so, with `caveat` if items were left out."""
    part = cached(excerpt)(db, pick_items(db))
    if note := excerpt_note(db, part):
        st.caption(f"{note} {caveat}" if len(part.labels) < len(db.labels) else note)
    return part


@cached
def mined(db: Transactions, min_count: int, kind: Kind = "frequent") -> Counts:
    """The sets of data that `small_data` gave."""
    return run(ALGORITHMS["apriori"].steps(db, min_count, kind))[0]


def play_steps(film: Film, key: str = "steps") -> None:
    """The link's `step` is a frame's number, "end", or a pseudocode line for the first frame that lights it.

    A change of `key` starts the film afresh.
    """
    last = len(film.frames) - 1
    shown = kept(_Shown).by_page
    before, step = shown.get(link.page(), (key, None))
    if before != key and link.text("step") == step and str(step).isdecimal():
        link.put(step=None)

    def frame_number(spelt: str) -> int:
        if spelt.isdecimal():
            return min(int(spelt), last)
        return last if spelt == END else [frame.line for frame in film.frames].index(spelt)

    def keep(playback: Playback) -> None:
        link.put(step=END if playback.cursor == last else playback.cursor or None)

    play(film, f"{link.page()}-{key}", link.read("step", frame_number, 0), on_change=keep)
    shown[link.page()] = key, link.text("step")
