"""The sequential view: GSP in the player, and the mined patterns as a flow."""

import numpy as np
import streamlit as st
from streamlit.column_config import NumberColumn
from streamlit.delta_generator import DeltaGenerator

from fimviz.figures.generalised.films import gsp_film
from fimviz.figures.generalised.flow import pattern_flow
from fimviz.io.options import ReadOptions
from fimviz.io.sequence_logs import LOG_READING, as_log, customer_columns, time_columns
from fimviz.io.sequence_reading import Log, read_any, read_spmf
from fimviz.io.times import DateOrder, DateOrderError
from fimviz.io.writing import table_bytes
from fimviz.model.names import Names, counted
from fimviz.model.sequences import Sequences, pattern_name
from fimviz.model.transactions import Transactions
from fimviz.model.types import Progress
from fimviz.results.patterns import SequentialPatterns
from fimviz.scenes.branches import busiest_branches, by_count
from fimviz.ui import charts, controls, data, items, link, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.data import Loaded
from fimviz.ui.extensions.shared import UnsuitableError, row_limit, say
from fimviz.ui.lessons import NOTHING_FREQUENT, play_steps
from fimviz.ui.rules.export import download_buttons
from fimviz.ui.text import plain
from fimviz.ui.work import heavy
lazy from fimviz.engine.sequences import mine_patterns

_ORDERS: dict[DateOrder, str] = {"day-first": "The day comes first", "month-first": "The month comes first"}
_NARRATED_ITEMS, _MOST_NARRATED_ITEMS, _NARRATED_SEQUENCES = 3, 6, 100
_TIPS = 19
_MOST_LISTED = 200


@heavy("Mining sequences")
def _patterns(progress: Progress, db: Sequences, min_count: int, max_len: int) -> SequentialPatterns:
    return mine_patterns(db, min_count, max_len=max_len, limit=row_limit(), progress=progress)


@cached
def _telling_count(db: Sequences) -> int:
    """A threshold at which some patterns have a second visit, so that the flow has branches."""
    count = max(int(0.6 * np.sort(db.item_counts)[-6:].mean()), min(2, len(db)))
    while count > 2:
        found = mine_patterns(db, count, max_len=2)
        if (found.opens & (found.sizes == 2)).sum() >= _TIPS // 2 or len(found) > _MOST_LISTED:
            break
        count = max(2, count * 3 // 4)
    return count


def show(loaded: Loaded, tabs: DeltaGenerator) -> None:
    _take_spmf_upload()
    threshold_control = st.sidebar.container()
    db = _sequences(loaded)
    if db is None:
        return
    with threshold_control:
        st.caption(f"Support counts sequences here, of which there are {len(db):,}.")
        min_count = thresholds.support_slider(len(db), 3 if loaded.key == "camping" else _telling_count(db))
    with tabs:
        first = "gsp" if len(db.labels) <= _MOST_NARRATED_ITEMS else "flow"
        tab = controls.segmented("Show", "tab", {"gsp": "GSP steps", "flow": "Pattern flow"}, first)
    with st.sidebar:
        max_len = controls.slider("Most items in a pattern", "longest", 1, 12, 4 if loaded.key == "camping" else 3)
    (_show_gsp if tab == "gsp" else _show_flow)(db, min_count, max_len)


def _take_spmf_upload() -> None:
    """An SPMF file holds no baskets, so its upload is refused. As a log it becomes the present data."""
    refusal = data.refusal()
    if refusal and (spmf := cached(read_spmf)(refusal.source.named_bytes, refusal.source.options)):
        data.use(data.Source(refusal.source.name, table_bytes(as_log(spmf), "parquet"), LOG_READING))
        st.rerun()


def _sequences(loaded: Loaded) -> Sequences | None:
    """None while the order of day and month is being asked for."""
    log = _log(loaded.db)
    try:
        return cached(read_any)(loaded.db, log, ReadOptions())[0]
    except DateOrderError as doubt:
        order = link.read("dates", lambda spelt: list(_ORDERS)[list(map(str, _ORDERS)).index(spelt)], None)
        if order is None:
            st.warning(plain(doubt.question))
            for option, label in _ORDERS.items():
                st.button(label, on_click=link.put, kwargs={"dates": option})
            return None
    with st.sidebar:
        order = controls.radio("Dates", "dates", _ORDERS)
    return cached(read_any)(loaded.db, log._replace(date_order=order), ReadOptions())[0]


def _log(db: Transactions) -> Log:
    names = [] if db.row_attributes is None else db.row_attributes.column_names
    lack = "This view needs a log with a customer, a time and an item in each line, or an SPMF sequence file"
    if len(names) < 2:
        raise UnsuitableError(f"{lack}. In a log, a transaction must be one customer at one time.")
    with st.sidebar:
        usual = {"": "Choose a column"} | {name: name for name in names}
        customer = controls.select("Customer", "customer", usual, next(iter(customer_columns(names)), ""))
        time = controls.multiselect("Time", "time", names, time_columns(names)[:2], 3)
    if not customer or not time:
        raise UnsuitableError(f"{lack}. If this is such a log, choose its columns in the sidebar.")
    return Log(customer, time)


def _show_gsp(db: Sequences, min_count: int, max_len: int) -> None:
    part = db
    if len(db.labels) > _MOST_NARRATED_ITEMS:
        usual = tuple(sorted(by_count(db.item_counts)[:_NARRATED_ITEMS].tolist()))
        with st.sidebar:
            chosen = items.select(
                "Items to narrate", "narrated", db.labels, usual, _MOST_NARRATED_ITEMS, db.item_counts
            )
        part = cached(Sequences.project)(db, chosen or usual)
    part = part.head(_NARRATED_SEQUENCES)
    count = -(-min_count * len(part) // len(db))
    if (len(part), part.labels) != (len(db), db.labels):
        st.caption(
            f"This runs on {len(part.labels)} of {counted(len(db.labels), 'item')} and the first {len(part):,} of "
            f"{counted(len(db), 'sequence')}, at a count of {count:,}."
        )
    play_steps(cached(gsp_film)(part, count, max_len), "gsp")


def _show_flow(db: Sequences, min_count: int, max_len: int) -> None:
    with st.sidebar:
        start = items.select("Begin with", "start", db.labels, (), 1, db.item_counts)
    found = _patterns(db, min_count, max_len)
    if not len(found):
        st.info(NOTHING_FREQUENT)
        return
    roots = np.flatnonzero((found.sizes == 1) & np.isin(found.items, start))
    if start and not len(roots):
        st.info("That item is not frequent, so no pattern begins with it; here are the others.")
    # Weighting by size lets long patterns in, where counts alone would fill the picture with single items.
    ranking = by_count(found.counts * found.sizes)
    branches = busiest_branches(found.parents, found.counts, ranking, _TIPS, int(roots[0]) if len(roots) else -1)
    drawn = len(branches) - (not len(roots))
    say(f"{drawn:,} of {counted(len(found), 'pattern')}. Read each from the left; a band is as wide as its count.")
    charts.show(pattern_flow(found, branches), alt="The sequential patterns as a prefix tree.", name="patterns")
    _show_table(found)


def _show_table(found: SequentialPatterns) -> None:
    shown, names = by_count(found.counts)[:_MOST_LISTED], Names(found.labels)
    columns = {
        "Pattern": [pattern_name(found.patterns[at], names) for at in shown],
        "Items": found.sizes[shown],
        "Count": found.counts[shown],
        "Support": found.counts[shown] / found.total,
    }
    formats = {"Count": NumberColumn(format="localized"), "Support": NumberColumn(format="percent")}
    st.dataframe(columns, hide_index=True, column_config=formats, alt="Sequential patterns with their counts")
    st.caption(f"{len(shown):,} of {counted(len(found), 'pattern')}, the most frequent first.")
    download_buttons(lambda _: found.to_arrow(), "sequential-patterns")
