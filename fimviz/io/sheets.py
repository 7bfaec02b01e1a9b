"""Any source as a sheet of cells, with its encoding, separator, titles and empty rows dealt with."""

import os
from collections.abc import Callable
from dataclasses import replace
from io import IOBase
from pathlib import PurePath

import pyarrow as pa

from fimviz.io.formats import lecture, mining_tools
from fimviz.io.formats.binary import read_parquet, read_workbook
from fimviz.io.formats.delimited import after_lines, read_delimited, split_cells, unwrapped
from fimviz.io.formats.nested import read_json, table_sheet
from fimviz.io.formats.objects import read_object
from fimviz.io.grid import Grid
from fimviz.io.options import ReadOptions
from fimviz.io.sheet import Dialect, Sheet
from fimviz.io.source import NamedBytes, Source, decode, load
from fimviz.io.tidy import without_empty_rows, without_furniture
from fimviz.model.errors import FimvizError

_AUTOMATIC = ReadOptions()
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_LINE_SPLITTERS: dict[str, Callable[[bytes], Grid]] = {
    lecture.FORMAT: lecture.split_labelled,
    mining_tools.SPMF: mining_tools.split_spmf,
    mining_tools.BASKET: mining_tools.split_orange_baskets,
}


def open_sheet(source: Source, options: ReadOptions = _AUTOMATIC) -> Sheet:
    file = as_file(source)
    sheet = read_object(source, options) if file is None else _read_file(file, options)
    if not sheet.height or not sheet.width:
        what = "has a header and is otherwise empty" if sheet.has_header else "is empty"
        raise FimvizError(f"{file.name if file else 'The data'} {what}; it needs at least one row of items.")
    return sheet


def as_file(source: Source) -> NamedBytes | None:
    """The unpacked bytes of a source that is a file in any form."""
    if isinstance(source, str | os.PathLike):
        return load(source)
    if isinstance(source, IOBase):
        content = source.read()
        name = PurePath(str(getattr(source, "name", "The data"))).name
        source = NamedBytes(name, content.encode() if isinstance(content, str) else content)
    if isinstance(source, bytes):
        source = NamedBytes("The data", source)
    return source.unpacked() if isinstance(source, NamedBytes) else None


def open_block(block: bytes | pa.Table, dialect: Dialect, first: bool = False, last: bool = True) -> Sheet:
    """Whole lines or rows of a source whose dialect is known: the `first` of a file, the `last`, or neither."""
    if not isinstance(block, bytes):
        return table_sheet(block, dialect.format)
    # A first block of plain ASCII says nothing about the rest of the file.
    text = decode(block, None if dialect.encoding == "utf-8" else dialect.encoding)[0]
    text = bytes(after_lines(text, dialect.head_lines)) if first else text
    if dialect.format in _LINE_SPLITTERS:
        return without_empty_rows(Sheet(_LINE_SPLITTERS[dialect.format](text), dialect))
    if dialect.separator is None:
        raise FimvizError(f"This file ({dialect.format}) cannot be read in blocks; save it as plain CSV or Parquet.")
    return without_furniture(Sheet(split_cells(text, dialect.separator), dialect), has_end=last)


def _read_file(file: NamedBytes, options: ReadOptions) -> Sheet:
    if file.data.startswith(b"PAR1") and (file.suffix == ".parquet" or file.data.endswith(b"PAR1")):
        return read_parquet(file)
    if file.data.startswith(_WORKBOOK_SIGNATURES):
        return without_furniture(unwrapped(read_workbook(file, options), options))
    if options.sheet is not None:
        raise FimvizError(f"{file.name} is not a workbook, so it has no sheets; leave out --sheet.")
    text, encoding = decode(file.data, options.encoding)
    sheet = _read_text(text, file.suffix, options)
    return replace(sheet, dialect=replace(sheet.dialect, encoding=encoding))


def _read_text(text: bytes, suffix: str, options: ReadOptions) -> Sheet:
    if suffix == ".basket":
        dialect = Dialect(mining_tools.BASKET, layout="baskets")
        return without_empty_rows(Sheet(mining_tools.split_orange_baskets(text), dialect))
    if text and not text.isspace() and not options.separator:
        # In JSON an empty basket is meant; in the other formats an empty line is not.
        if sheet := read_json(text, options, insist=suffix in _JSON_SUFFIXES) or mining_tools.read_arff(text):
            return sheet
        free_form = options.layout in (None, "baskets") and options.header is None and options.skip_rows is None
        sheet = mining_tools.read_orange_table(text) or mining_tools.read_spmf(text)
        if sheet := sheet or (lecture.read_lecture(text) if free_form else None):
            return without_empty_rows(sheet)
    return without_furniture(unwrapped(read_delimited(text, options), options))
