"""What the pages of the textbook lessons share: data cut down to size, and the player with its step in the link."""

from dataclasses import dataclass, field

import streamlit as st

from fimviz.analysis.overruled import overruled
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
from fimviz.ui.text import plain

END = "end"
NOTHING_FREQUENT = "No item reaches the minimum support, so there is nothing to show; lower it in the sidebar."


@dataclass
class _Shown:
    """For each page, the player that it last showed and the step that it was at."""

    by_page: dict[str, tuple[str, str | None]] = field(default_factory=dict)
    # What `small_data` said about the data of the page's coming film.
    notes: dict[str, str] = field(default_factory=dict)


def pick_items(db: Transactions, usual: int | None = None) -> Itemset:
    return items.pick(db, default=usual or usual_item_count(db), most=MOST_ITEMS)


def small_data(db: Transactions, chosen: Itemset | None = None) -> Transactions:
    """The data on the chosen items, or on those that the visitor picks. A part says that it is one."""
    part = cached(excerpt)(db, chosen or pick_items(db))
    note = kept(_Shown).notes[link.page()] = excerpt_note(db, part) or ""
    if note:
        st.caption(note)
    return part


def note_overruled(db: Transactions, chosen: Itemset, min_count: int, kind: Kind) -> None:
    """Say where the items that were left out would change the lesson's result."""
    if len(chosen) < len(db.labels) and (reasons := cached(overruled)(db, chosen, min_count, kind)):
        with st.expander(f"Against all items, {len(reasons):,} of this lesson's {kind} sets would not be {kind}"):
            st.markdown("\n".join(f"- {plain(reason)}" for reason in reasons))


@cached
def mined(db: Transactions, min_count: int, kind: Kind = "frequent") -> Counts:
    """The sets of data that `small_data` gave."""
    return run(ALGORITHMS["apriori"].steps(db, min_count, kind))[0]


def play_steps(film: Film, key: str = "steps", start: int = 0) -> None:
    """The link's `step` is a frame's number, "end", or a pseudocode line for the first frame that lights it.

    Without one the film opens at frame `start`, as it does after a change of `key`.
    """
    last = len(film.frames) - 1
    shown = kept(_Shown).by_page
    before, step = shown.get(link.page(), (key, None))
    if before != key and link.text("step") == step and str(step).isdecimal():
        link.put(step=None)

    def frame_number(spelt: str) -> int:
        if spelt.isdecimal():
            return min(int(spelt), last)
        return last if spelt == END else [each.line for each in film.frames].index(spelt)

    def keep(playback: Playback) -> None:
        link.put(step={last: END, start: None}.get(playback.cursor, playback.cursor))

    note = kept(_Shown).notes.pop(link.page(), "")
    play(film, f"{link.page()}-{key}", link.read("step", frame_number, start), on_change=keep, note=note)
    shown[link.page()] = key, link.text("step")
