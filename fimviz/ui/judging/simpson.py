"""The views of the Simpson page: a published case, a rule of the present data, and the search for reversals."""

import numpy as np
import streamlit as st
from streamlit.column_config import NumberColumn

from fimviz.analysis.simpson.adjustment import adjusted_interval
from fimviz.analysis.simpson.examples import CASES
from fimviz.analysis.simpson.mix import sweep_mix
from fimviz.analysis.simpson.reversals import Reversals, search_reversals
from fimviz.analysis.simpson.strata import split_by
from fimviz.analysis.simpson.stratified import CAUSAL_CAVEAT, Stratified, group_rates, stratify
from fimviz.analysis.simpson.trials import telling_splits
from fimviz.figures.film import Film
from fimviz.figures.judging.reversals import reversal_arrows
from fimviz.figures.judging.simpson import VERDICTS, drawn_strata, simpson_film
from fimviz.measures.contingency import Contingency
from fimviz.measures.wording import clipped, format_share, format_value
from fimviz.model.errors import FimvizError
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset, Progress
from fimviz.ui import charts, controls, data, items, link
from fimviz.ui.cache import cached
from fimviz.ui.content import digest
from fimviz.ui.judging.counts import edit_grid, read_grid
from fimviz.ui.lessons import play_steps
from fimviz.ui.player import Pick
from fimviz.ui.text import plain
from fimviz.ui.work import heavy

MOST_STRATA = 2_000
_EXAMPLE = "titanic"


def show_case(key: str) -> None:
    case = CASES[key]
    rows = read_grid(key, case.strata)
    with st.sidebar:
        st.markdown(case.story)
        st.caption(f"From {case.credit}.")
    _show(Stratified(case.x, case.y, case.by, tuple(rows), np.array(list(rows.values())), case.others))
    st.markdown("**Edit the counts**")
    edit_grid(
        key, rows, case.by, [f"{group}: {outcome}" for group in (case.x, case.others) for outcome in (case.y, "not")]
    )


def show_rule() -> None:
    db = data.choose(default=_EXAMPLE).db
    if len(db.labels) < 2:
        raise FimvizError("This data has only one item, and a rule needs two; choose other data.")
    start = ((), ()) if all(link.itemset(side, db.labels) for side in "xy") else _first_rule(db)
    with st.sidebar:
        x = items.select("X, the group", "x", db.labels, start[0], counts=db.item_counts)
        y = items.select("Y, the outcome", "y", db.labels, start[1], counts=db.item_counts)
    splits = _splits(db, x, y)
    if not splits:
        raise FimvizError("The rule leaves no column or item to split by; choose a shorter rule or other data.")
    with st.sidebar:
        by = controls.select(
            "Split by", "by", splits, help="Columns and items, those that move the odds ratio most first."
        )
    counts = _stratified(db, x, y, by)
    if len(counts.strata) > MOST_STRATA:
        raise FimvizError(
            f"{by!r} makes {len(counts.strata):,} strata, and this page takes {MOST_STRATA:,}; "
            "choose a coarser column, or use the fimviz simpson command."
        )
    _show(counts)


def _first_rule(db: Transactions) -> tuple[Itemset, Itemset]:
    found = _search(db, False).best
    if found:
        return found[0].x, found[0].y
    first, second = db.most_frequent(2)
    return (first,), (second,)


@heavy("Trying each split")
def _splits(progress: Progress, db: Transactions, x: Itemset, y: Itemset) -> list[str]:
    return telling_splits(db, x, y, progress)


@cached
def _stratified(db: Transactions, x: Itemset, y: Itemset, by: str) -> Stratified:
    return stratify(db, x, y, split_by(db, by))


@cached
def _film(counts: Stratified) -> tuple[Film, int]:
    sweep = sweep_mix(counts)
    return simpson_film(sweep), sweep.observed


def _show(counts: Stratified) -> None:
    if not counts.comparable.any() or not counts.pooled.b:
        st.info(plain(counts.sentence))
    else:
        film, observed = _film(counts)
        play_steps(film, digest(counts).hex()[:8], observed)
        if link.text("step") is not None:
            st.button("Back to the observed mix", on_click=link.put, kwargs={"step": None}, icon=":material/undo:")
    low, high = map(format_value, adjusted_interval(counts.tables))
    st.markdown(
        f"**The observed tables.** {VERDICTS[counts.verdict]}, with a Mantel–Haenszel odds ratio of "
        f"{format_value(counts.adjusted_odds_ratio)} (95% interval {low} to {high}). {CAUSAL_CAVEAT}"
    )
    drawn = drawn_strata(counts)
    with st.container(horizontal=True, gap="medium"):
        _show_table("**Pooled**", counts.pooled, counts)
        for at in drawn.tolist():
            against = " :violet-badge[⇅ the other way]" if counts.against[at] else ""
            _show_table(f"**{plain(clipped(counts.strata[at]))}**{against}", counts.tables[at], counts)
    if len(drawn) < len(counts.strata):
        st.caption(f"The largest {len(drawn)} of {len(counts.strata):,} strata are drawn. The verdict rests on all:")
        st.dataframe(counts.to_arrow(), alt="The counts and rates of every stratum")


def _show_table(title: str, table: Contingency, counts: Stratified) -> None:
    x, others, y = (plain(clipped(name, 18)) for name in (counts.x, counts.others, counts.y))
    f11, f10, f01, f00 = map(int, table.cells)
    with_x, without_x = (plain(format_share(float(rate))) for rate in group_rates(table))
    st.markdown(
        f"{title}\n\n| | {y} | not | rate |\n| --- | ---: | ---: | ---: |\n"
        f"| :blue[{x}] | {f11:,} | {f10:,} | **{with_x}** |\n"
        f"| :orange[{others}] | {f01:,} | {f00:,} | **{without_x}** |",
        width="content",
    )


def show_search() -> None:
    db = data.choose(default=_EXAMPLE).db
    with st.sidebar:
        pairs = controls.toggle("Also antecedents of two items", "pairs")
    found = _search(db, pairs)
    st.markdown(f"**{found.summary}**")
    if not len(found):
        st.info("No rule that is beyond chance when pooled turns round within strata of a fair size.")
        return
    names = {str(at): f"{at}. {each.name}" for at, each in enumerate(found.best, 1)}

    def open_finding(number: int) -> None:
        chosen = found.best[number - 1]
        x, y = ([db.labels[item] for item in side] for side in (chosen.x, chosen.y))
        link.put(case="data", x=x, y=y, by=chosen.counts.by, step=None)

    def open_clicked(pick: Pick) -> None:
        match pick:
            case {"customdata": int(clicked)} if 1 <= clicked <= len(found):
                open_finding(clicked)

    with st.sidebar:
        number = int(controls.select("Finding", "selected", names))
        st.button("Open this finding", on_click=open_finding, args=(number,), type="primary")
    charts.show(reversal_arrows(found), f"Findings: {'; '.join(names.values())}.", "reversals", on_pick=open_clicked)
    st.caption(
        "Click a finding to open it. “Reverses”: the adjusted association is itself beyond chance. “Vanishes”: the "
        f"pooled one is gone, but the new direction could be chance. {CAUSAL_CAVEAT}"
    )
    table = found.to_arrow()
    ratios = ("odds_ratio", "adjusted_odds_ratio", "strength")
    titles = {name: name.replace("_", " ").capitalize() for name in table.column_names}
    config = {name: NumberColumn(title, format="%.3g") if name in ratios else title for name, title in titles.items()}
    st.dataframe(table.to_pylist(), column_config=config, height="content", alt="The findings, strongest first")


@heavy("Searching for reversals")
def _search(progress: Progress, db: Transactions, pairs: bool) -> Reversals:
    return search_reversals(db, pairs=pairs, progress=progress)
