"""Check my miner: a student's output against the right answer."""

from fractions import Fraction

import streamlit as st

from fimviz.analysis.practice.claims import Claims, read_claims
from fimviz.analysis.practice.comparison import FAULTS, Comparison, compare
from fimviz.analysis.practice.diagnosis import Bug, diagnose
from fimviz.analysis.practice.listings import MOST_BYTES
from fimviz.analysis.practice.truth import Task
from fimviz.figures.practice import differences_film
from fimviz.model.names import counted, listed
from fimviz.model.types import KINDS, Progress
from fimviz.scenes.miner_check import MOST_ITEMS_DRAWN, telling_items, telling_sets
from fimviz.ui import controls, data, items, sources, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.player import play
from fimviz.ui.text import plain
from fimviz.ui.work import heavy

MOST_LISTED = 500
MOST_SETS_OFFERED = 100
_INVITATION = (
    "Run your own program on the data in the sidebar, set the same thresholds there, and paste or upload what it "
    "wrote. Output of fimviz, mlxtend, SPMF and arules is read as it is, and so are plain lines such as "
    "`A C: 4` or `A C -> W`."
)


def show() -> None:
    loaded = data.choose(default="bookshop")
    min_count = thresholds.support(loaded)
    result, form = st.columns([3, 2], gap="medium")
    verdict = form.container(gap="xsmall")
    with form:
        output = _draw_output()
    with result:
        if output is None:
            st.info(_INVITATION, icon=":material/bug_report:")
            if len(loaded.db) <= 20 and len(loaded.db.labels) <= 30:
                st.caption("The data, one transaction a line:")
                st.code("\n".join(",".join(map(loaded.db.names.item, row)) for row in loaded.db.rows), language=None)
            return
        claims = cached(read_claims)(*output, loaded.db)
    if claims.are_rules:
        task = Task(loaded.db, min_count, min_confidence=thresholds.confidence(Fraction(4, 5)))
    else:
        with st.sidebar:
            task = Task(loaded.db, min_count, controls.select("Your program should list", "kind", KINDS))
    repeats = sources.read(loaded.source).report.repeats if loaded.source else 0
    comparison, bugs = _check(task, claims, repeats)
    with verdict:
        _draw_verdict(comparison, bugs)
    with result:
        _draw_picture(comparison)
    _draw_table(comparison)


@heavy("Checking")
def _check(progress: Progress, task: Task, claims: Claims, repeats: int) -> tuple[Comparison, list[Bug]]:
    comparison = compare(task, claims, progress)
    return comparison, diagnose(comparison, repeats, progress)


def _draw_output() -> tuple[str, bytes] | None:
    """The name and content of the student's output. A file goes before typed text."""
    typed = controls.text("Your itemsets or rules", "output", placeholder="A: 4\nA C: 4\nA C W: 4", lines=6)
    file = st.file_uploader("Or a file of them", key="miner-output", max_upload_size=MOST_BYTES // 1_000_000)
    if file is not None:
        return file.name, file.getvalue()
    return ("The output", typed.encode()) if typed.strip() else None


def _draw_verdict(comparison: Comparison, bugs: list[Bug]) -> None:
    claims, noun = comparison.claims, "rule" if comparison.claims.are_rules else "set"
    answer = counted(len(comparison.right), noun)
    if comparison.faults:
        faults = [f"{len(found):,} {fault}" for fault in FAULTS if (found := comparison.having(fault))]
        st.warning(f"{listed(faults)}. The right answer has {answer}.", icon=":material/flag:")
        if not bugs:
            st.caption("No common bug gives exactly this output. Start with the shortest difference below.")
    else:
        uncounted = "" if any(map(comparison.claimed, claims.of)) else " It gives no counts, so none were checked."
        st.success(f"Your output has exactly the right {answer}.{uncounted}", icon=":material/check_circle:")
    for bug in bugs:
        st.info(f"**Likely bug: {plain(bug.title)}.** {plain(bug.advice)}", icon=":material/bug_report:")
    if claims.repeated:
        example = plain(comparison.name(claims.repeated[0]))
        st.warning(f"{counted(len(claims.repeated), 'line')} listed a {noun} again, such as {example}.")
    if claims.empty:
        st.caption(f"Passed over: {counted(claims.empty, 'line')} with the empty set.")


def _draw_picture(comparison: Comparison) -> None:
    db = comparison.task.db
    if comparison.claims.are_rules:
        sets = {db.names.itemset(itemset): itemset for itemset in telling_sets(comparison, MOST_SETS_OFFERED)}
        if not sets:
            st.caption(f"There is no set of 2 to {MOST_ITEMS_DRAWN} items whose rules could be drawn.")
            return
        with st.sidebar:
            drawn = sets[controls.select("Draw the rules of", "rules-of", sets.keys())]
    else:
        drawn = telling_items(comparison)
        if len(db.labels) > MOST_ITEMS_DRAWN:
            with st.sidebar:
                drawn = (
                    items.select("Items to draw", "drawn", db.labels, drawn, MOST_ITEMS_DRAWN, db.item_counts) or drawn
                )
    play(cached(differences_film)(comparison, drawn), key="miner")


def _draw_table(comparison: Comparison) -> None:
    shown = list(comparison.faults.items())[:MOST_LISTED]
    if not shown:
        return
    if len(shown) < len(comparison.faults):
        st.caption(f"The {len(shown):,} shortest of {len(comparison.faults):,} differences:")
    rows = [
        {"Result": comparison.name(pattern), "Is": fault, "Why": comparison.reason(pattern, comparison.facts[pattern])}
        for pattern, fault in shown
    ]
    st.dataframe(rows, hide_index=True, alt="Each difference from the right answer, with its reason")
