"""A control for every reading option. One that is left empty is found from the data."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from fimviz.io.options import NONE, SEPARATORS, ReadOptions, separator_name
from fimviz.io.report import LAYOUT_WORDS, Report
from fimviz.ui import data
from fimviz.ui.content import digest
from fimviz.ui.sources import Source

_MOST_COLUMNS = 500
_HEADERS = {True: "the first row", False: "none"}
_GAPS = {True: "takes the id above", False: "is left out"}
_AUTOMATIC = "Automatic"


class _Form:
    """The keys follow the source, so that a new reading starts from its own options."""

    def __init__(self, source: Source) -> None:
        self.source, self.given = source, source.options.given()
        self.prefix = f"read-{digest(source).hex()[:12]}"
        self.names: list[str] = []

    def key(self, name: str) -> str:
        self.names.append(name)
        return f"{self.prefix}-{name}"

    def one_of(
        self, label: str, name: str, captions: dict[object, str], found: object = None, typed: bool = False
    ) -> None:
        value = self.given.get(name)
        options = captions if value is None or value in captions else captions | {value: str(value)}
        st.selectbox(
            label,
            list(options),
            None if value is None else list(options).index(value),
            lambda option: options.get(option, str(option)),
            self.key(name),
            placeholder=_found(captions.get(found)),
            accept_new_options=typed,
        )

    def any_of(
        self, label: str, name: str, options: Sequence[str], found: Sequence[str] = (), typed: bool = False
    ) -> None:
        chosen = getattr(self.source.options, name)
        placeholder = "None" if name in ("ignore", "drop") else _found(", ".join(found[:4]))
        listed = list(dict.fromkeys([*chosen, *options]))
        st.multiselect(label, listed, chosen, key=self.key(name), placeholder=placeholder, accept_new_options=typed)

    def apply(self) -> None:
        values = {name: st.session_state[f"{self.prefix}-{name}"] for name in self.names}
        # One interval would say nothing, so it keeps the numbers as they are.
        values["bins"] *= values["bins"] != 1
        data.use(replace(self.source, options=ReadOptions.of(values)))


def _found(what: str | None) -> str:
    return f"{_AUTOMATIC}: {what}" if what else _AUTOMATIC


def show_controls(source: Source, columns: Sequence[str], report: Report | None) -> None:
    form = _Form(source)
    with st.form(form.prefix, border=False):
        left, right = st.columns(2)
        with left:
            _column_controls(form, columns[:_MOST_COLUMNS], report)
        with right:
            _file_controls(form, report)
        with st.container(horizontal=True):
            st.checkbox("Keep Tea and tea apart", source.options.keep_case, key=form.key("keep_case"))
            st.checkbox("Each letter is an item", source.options.letters, key=form.key("letters"))
        with st.container(horizontal=True):
            st.form_submit_button("Read again", on_click=form.apply, type="primary")
            automatic = replace(source, options=ReadOptions())
            st.form_submit_button("All automatic", on_click=data.use, args=(automatic,))


def _column_controls(form: _Form, columns: Sequence[str], report: Report | None) -> None:
    def used_as(part: str) -> list[str]:
        return report.columns_used_as(part) if report else []

    one_column: dict[object, str] = {name: name for name in (*columns, NONE)}
    form.one_of("Layout", "layout", dict(LAYOUT_WORDS.items()), report and report.layout)
    form.any_of("Columns that identify a basket", "id", [*columns, NONE], used_as("id"))
    form.any_of("Columns of items", "item", columns, used_as("items"))
    form.any_of("Columns of no items", "ignore", columns)
    form.one_of("Quantity", "quantity", one_column, next(iter(used_as("quantity")), None))
    marks = report.columns[report.plan.status] if report and report.plan.status is not None else None
    form.one_of("Marks a return", "status", one_column, marks)
    form.one_of("Weight", "weight", one_column, next(iter(used_as("weight")), None))
    form.any_of("Items to drop", "drop", list(report.placeholders) if report else [], typed=True)


def _file_controls(form: _Form, report: Report | None) -> None:
    options, dialect = form.source.options, report.dialect if report else None
    signs: dict[object, str] = {name: name for name in SEPARATORS}
    encodings: dict[object, str] = {
        name: name for name in ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp932", "gb18030")
    }
    form.one_of("Header", "header", dict(_HEADERS.items()), dialect and bool(dialect.header))
    st.number_input("Rows of titles", 0, 1000, options.skip_rows, key=form.key("skip_rows"), placeholder=_AUTOMATIC)
    form.one_of("Between cells", "separator", signs, dialect and separator_name(dialect.separator or ""), typed=True)
    found = report and separator_name(report.plan.item_separator)
    form.one_of("Between items in a cell", "item_separator", signs | {NONE: NONE}, found, typed=True)
    form.one_of("Encoding", "encoding", encodings, dialect and dialect.encoding, typed=True)
    form.one_of("A log's line with no id", "fill_down", dict(_GAPS.items()), report and report.plan.fills_down)
    st.number_input("Intervals for numbers (0: none)", 0, max(50, options.bins), options.bins, key=form.key("bins"))
    if dialect is None or dialect.sheet:
        names = (dialect.sheet, *dialect.other_sheets) if dialect and dialect.sheet else ()
        sheets: dict[object, str] = {name: name for name in names}
        form.one_of("Sheet", "sheet", sheets, dialect and dialect.sheet, typed=True)
