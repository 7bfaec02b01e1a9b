"""Any source as a sheet of cells, with its encoding, separator, titles and empty rows dealt with."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from io import IOBase

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.formats import lecture, mining_tools
from fimviz.io.formats.binary import read_parquet, read_workbook
from fimviz.io.formats.delimited import after_lines, read_delimited, split_cells
from fimviz.io.formats.objects import read_json, read_object, table_sheet
from fimviz.io.layouts.words import COMMENT
from fimviz.io.options import ReadOptions
from fimviz.io.sheet import Dialect, Sheet
from fimviz.io.source import NamedBytes, Source, decode, load
from fimviz.model.errors import FimvizError
from fimviz.model.types import Ints

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_TYPED_FORMATS = ("text", "workbook")
_FOOTER = re.compile(
    r"(?:grand |sub)?totals?:?|sum|summe|gesamt|end of .*|\(?\d+ (?:rows?|records?)\b.*", re.IGNORECASE
)
_FOOTER_ROWS = 3
_RULE = r"^[-=:+| ]{3,}$"


def open_sheet(source: Source, options: ReadOptions = ReadOptions()) -> Sheet:  # noqa: B008
    file = as_file(source)
    sheet = _tidy(read_object(source, options) if file is None else _read_file(file, options))
    if not sheet.height:
        what = "has a header and is otherwise empty" if sheet.has_header else "is empty"
        raise FimvizError(f"{file.name if file else 'The data'} {what}; it needs at least one row of items.")
    return sheet


def as_file(source: Source) -> NamedBytes | None:
    """The unpacked bytes of a source that is a file in any form."""
    if isinstance(source, str | os.PathLike):
        return load(source)
    if isinstance(source, IOBase):
        content = source.read()
        name = os.path.basename(str(getattr(source, "name", "The data")))  # noqa: PTH119
        source = NamedBytes(name, content.encode() if isinstance(content, str) else content)
    if isinstance(source, bytes):
        source = NamedBytes("The data", source)
    return source.unpacked() if isinstance(source, NamedBytes) else None


def open_block(block: bytes | pa.Table, dialect: Dialect, first: bool = False) -> Sheet:
    """Whole lines or rows of a source whose dialect is known. The `first` block of a file has its header."""
    if not isinstance(block, bytes):
        return _tidy(table_sheet(block, dialect.format))
    # A block of plain ASCII says nothing about the rest of the file.
    text = decode(block, None if dialect.encoding == "utf-8" else dialect.encoding)[0]
    text = bytes(after_lines(text, dialect.head_lines)) if first else text
    splitters = {
        lecture.FORMAT: lecture.split_labelled,
        mining_tools.SPMF: mining_tools.split_spmf,
        mining_tools.BASKET: mining_tools.split_orange_baskets,
    }
    if dialect.format in splitters:
        return _tidy(Sheet(splitters[dialect.format](text), dialect))
    if dialect.separator is None:
        raise FimvizError(f"{dialect.format} files cannot be read in blocks; save the data as CSV or Parquet.")
    return _tidy(Sheet(split_cells(text, dialect.separator), dialect))


def _read_file(file: NamedBytes, options: ReadOptions) -> Sheet:
    if file.data.startswith(b"PAR1") and (file.suffix == ".parquet" or file.data.endswith(b"PAR1")):
        return read_parquet(file)
    if file.data.startswith(_WORKBOOK_SIGNATURES):
        return read_workbook(file, options)
    text, encoding = decode(file.data, options.encoding)
    sheet = _read_text(text, file.suffix, options)
    return replace(sheet, dialect=replace(sheet.dialect, encoding=encoding))


def _read_text(text: bytes, suffix: str, options: ReadOptions) -> Sheet:
    if suffix == ".basket":
        return Sheet(mining_tools.split_orange_baskets(text), Dialect(mining_tools.BASKET, layout="baskets"))
    if options.separator or not text or text.isspace():
        return read_delimited(text, options)
    free_form = options.layout in (None, "baskets") and options.header is None and options.skip_rows is None
    return (
        read_json(text, options, insist=suffix in _JSON_SUFFIXES)
        or mining_tools.read_arff(text)
        or mining_tools.read_orange_table(text)
        or mining_tools.read_spmf(text)
        or (lecture.read_lecture(text) if free_form else None)
        or read_delimited(text, options)
    )


def _tidy(sheet: Sheet) -> Sheet:
    """In a list of baskets an empty one is meant; in a file an empty row is not."""
    dialect = sheet.dialect
    if not sheet.height or not sheet.width:
        return sheet.without({"empty": np.arange(sheet.height)})
    if dialect.format in ("Python", "JSON", "pandas", "Arrow", "Parquet", "matrix", "sparse matrix", "sparse ARFF"):
        return sheet
    unwanted = {"empty": sheet.grid.empty_rows()}
    if dialect.format in _TYPED_FORMATS:
        unwanted |= _rows_of_no_data(sheet, unwanted["empty"])
    return sheet.without(unwanted)


def _rows_of_no_data(sheet: Sheet, empty: Ints) -> dict[str, Ints]:
    lead = next((at for at, name in enumerate(sheet.dialect.header) if name), 0)
    if sheet.dialect.separator == " " and not sheet.has_header:
        marks = sheet.grid.values.texts if hasattr(sheet.grid, "values") else None
        if marks is not None and not pc.match_substring_regex(marks, f"^{COMMENT}|{_RULE}").true_count:
            return {}
    column = sheet.column(lead)
    found = {
        "comment or ruled line": np.flatnonzero(
            column.where(pc.match_substring_regex(column.texts, f"^{COMMENT}|{_RULE}"))
        )
    }
    if sheet.has_header:
        again = np.flatnonzero(column.where(pc.equal(column.texts, sheet.heading(lead))))
        names = [name for name in sheet.dialect.header if name]
        rows = sheet.grid.take(again).head(len(again)) if len(again) else []
        found["repeated header"] = again[[[cell for cell in row if cell] == names for row in rows]] if rows else again
        found["total below the data"] = _footer(sheet, empty)
    return found


def _footer(sheet: Sheet, empty: Ints) -> Ints:
    tail = np.arange(max(1, sheet.height - len(empty) - _FOOTER_ROWS), sheet.height)
    tail = np.setdiff1d(tail, empty)[-_FOOTER_ROWS:]
    rows = sheet.grid.take(tail).head(len(tail))
    count = 0
    for row in reversed(rows):
        if not _FOOTER.fullmatch(next(filter(None, row))):
            break
        count += 1
    return tail[len(tail) - count :]
