"""How the data was read: the raw rows beside their baskets, the report, and the readings to choose from."""

import re
from dataclasses import replace

import streamlit as st

from fimviz.io.options import AmbiguousError, Choice, separator_name
from fimviz.io.report import LAYOUT_WORDS, Report
from fimviz.io.sheets import open_sheet
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted
from fimviz.ui import data, sources
from fimviz.ui.cache import cached
from fimviz.ui.data_page.overrule import show_controls
from fimviz.ui.data_page.overview import fitted, show_baskets
from fimviz.ui.sources import Refusal, Source
from fimviz.ui.text import plain

_TABLE_HEIGHT = 268
_PREVIEWED_CHOICES, _PREVIEWED_BASKETS = 3, 5
_RAW_COLUMNS = 40


def show_reading(source: Source) -> None:
    db, report = sources.read(source)
    st.markdown(f"**{plain(report.summary)}**")
    _show_facts(report)
    left, right = st.columns(2, gap="medium")
    with left:
        _show_raw_rows(report)
    with right:
        show_baskets(db, len(report.preview), _TABLE_HEIGHT)
    left, right = st.columns(2, gap="medium")
    with left:
        notes = (f"- {plain(_without_flags(note))}" for note in report.notes)
        st.markdown("\n".join(notes) or "No row was left out, and nothing merged.")
    with right:
        _show_actions(source, report)
        with st.expander("Read it another way"):
            show_controls(source, report.columns, report)


def _without_flags(sentence: str) -> str:
    """The page has a control for each of the command's options."""
    return re.sub(r"; (?:[^;']* )?--[a-z][^;']*\.$", ".", sentence)


def _show_facts(report: Report) -> None:
    dialect = report.dialect
    facts = [
        dialect.format,
        dialect.sheet and f"sheet {dialect.sheet}",
        dialect.encoding,
        dialect.separator and f"separator: {separator_name(dialect.separator)}",
        "with a header" if dialect.header else "no header",
    ]
    with st.container(horizontal=True, gap="xsmall"):
        st.badge(LAYOUT_WORDS[report.layout])
        for fact in filter(None, facts):
            st.badge(plain(fact), color="gray")


def _show_raw_rows(report: Report) -> None:
    width = min(_RAW_COLUMNS, max(map(len, report.preview)))
    titles = [f"{name} ({part})" for name, part in zip(report.columns, report.parts, strict=True)]
    cells = {
        title: [row[at] if at < len(row) else "" for row in report.preview] for at, title in enumerate(titles[:width])
    }
    st.dataframe(cells, height=fitted(len(report.preview), _TABLE_HEIGHT), alt="The first rows of the file")
    part = f", and {width} of {len(titles):,} columns" if width < len(titles) else ""
    st.caption(f"{len(report.preview):,} of {counted(report.rows, 'row')} as they are in the file{part}.")


def _show_actions(source: Source, report: Report) -> None:
    if not (report.placeholders or report.merged):
        return
    with st.container(horizontal=True):
        for at, label in enumerate(report.placeholders):
            without = replace(source, options=replace(source.options, drop=(*source.options.drop, label)))
            st.button(f"Drop {plain(label)}", key=f"drop-{at}", on_click=data.use, args=(without,), type="primary")
        if report.merged:
            with st.popover("Merged spellings"):
                merged = [{"kept": label, "merged into it": others} for label, others in report.merged.items()]
                st.dataframe(merged, width=520, alt="The spellings that were merged")


def show_refusal(refusal: Refusal) -> None:
    """The data that was loaded is untouched until one of these readings is taken."""
    source, error = refusal
    if isinstance(error, AmbiguousError):
        st.markdown(f"**{plain(source.name)}: {plain(error.question)}**")
        shown = error.choices[:_PREVIEWED_CHOICES]
        for at, (column, choice) in enumerate(zip(st.columns(len(shown)), shown, strict=True)):
            with column, st.container(border=True, height="stretch"):
                _show_choice(source, choice, at)
        if len(shown) < len(error.choices):
            st.caption(f"{len(shown)} of {len(error.choices)} readings; the sidebar lists them all.")
    else:
        st.markdown(f"**{plain(source.name)} could not be read.** {plain(str(error))}")
    with st.expander("Read it another way", expanded=not isinstance(error, AmbiguousError)):
        show_controls(source, _column_names(source), None)


def _show_choice(source: Source, choice: Choice, at: int) -> None:
    chosen = replace(source, options=choice.options)
    st.markdown(plain(choice.label))
    st.button("Use this reading", key=f"choice-{at}", on_click=data.use, args=(chosen,), type="primary")
    try:
        db = sources.read(chosen).db
    except AmbiguousError as further:
        st.caption(f"One more question follows. {plain(further.question)}")
    except FimvizError as error:
        st.caption(plain(str(error)))
    else:
        st.caption(f"{counted(db.total, 'transaction')} of {counted(len(db.labels), 'item')}")
        show_baskets(db, _PREVIEWED_BASKETS, _TABLE_HEIGHT)


@cached
def _column_names(source: Source) -> tuple[str, ...]:
    try:
        return open_sheet(source.named_bytes, source.options).names
    except FimvizError:
        return ()
