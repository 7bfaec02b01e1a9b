"""The parts of the Rule lattice page: the choice of a set, the live slider, and the proof of non-monotonicity."""

from fractions import Fraction

import streamlit as st

from fimviz.figures.lessons import confidence_film
from fimviz.model.names import Names
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.scenes.textbook.rule_lattice import MOST_RULE_ITEMS, rule_sets, sweep_values, usual_rule_set
from fimviz.textbook.excerpt import frequent_among
from fimviz.textbook.swings import Swing, widest_swings
from fimviz.textbook.tally import Counts
from fimviz.ui import controls, link
from fimviz.ui.cache import cached
from fimviz.ui.player import Playback, play
from fimviz.ui.text import plain

sets_among = cached(frequent_among)


def choose_set(db: Transactions, frequent: Counts) -> Itemset | None:
    """One of the frequent sets, longest first, or any set that the link names."""
    menu = rule_sets(frequent)
    usual = usual_rule_set(menu)
    chosen = link.itemset("itemset", db.labels, usual, MOST_RULE_ITEMS)
    if len(chosen) < 2 or chosen not in sets_among(db, chosen, 1):
        chosen = usual
    if not chosen:
        return None
    counts = {chosen: sets_among(db, chosen, 1)[chosen]} | {each: frequent[each] for each in menu}
    options = menu if chosen in menu else [chosen, *menu]
    captions = [f"{db.names.itemset(each)} · count {counts[each]:,}" for each in options]
    st.selectbox(
        "Frequent set",
        range(len(options)),
        format_func=captions.__getitem__,
        label_visibility="collapsed",
        width=420,
        **controls.bound("itemset", options.index(chosen), captions, lambda at: [db.labels[i] for i in options[at]]),
    )
    return chosen


def play_sweep(itemset: Itemset, counts: Counts, names: Names, confidence: Fraction) -> None:
    values = sweep_values(itemset, counts, confidence)

    def keep(playback: Playback) -> None:
        link.put(confidence=values[playback.cursor], selected=playback.selected)

    film = cached(confidence_film)(itemset, counts, names, values)
    play(film, "rule-sweep", values.index(confidence), link.text("selected"), keep)


def show_swings(frequent: Counts, names: Names) -> None:
    st.subheader("Across itemsets, confidence is not monotone", anchor=False)
    swings = cached(widest_swings)(frequent)
    for column, swing, verb in zip(st.columns(2), swings, ("raise", "lower"), strict=True):
        with column.container(border=True, height="stretch"):
            if swing:
                st.markdown(f"**One more item on the left can {verb} it**")
                st.markdown(_two_lines(swing, names))
            else:
                st.caption(f"Among these frequent sets, one more item on the left does not {verb} any confidence.")


def _two_lines(swing: Swing, names: Names) -> str:
    return "  \n".join(f"{plain(rule.name(names))} has confidence **{rule.reading}**" for rule in swing)
