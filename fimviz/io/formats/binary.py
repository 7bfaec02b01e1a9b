"""Workbooks and Parquet files."""

import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

import pyarrow as pa
lazy from pyarrow import parquet
lazy from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from fimviz.io.column import BLANKS
from fimviz.io.formats.nested import cell_text, table_sheet
from fimviz.io.grid import RaggedGrid
from fimviz.io.layouts.header import HEAD_ROWS, find_top
from fimviz.io.options import AmbiguousError, Choice, ReadOptions
from fimviz.io.sheet import Dialect, Sheet
from fimviz.io.source import NamedBytes
from fimviz.model.errors import FimvizError
from fimviz.model.names import listed

# What a cell takes in memory at least, however well the file packs it.
_CELL_BYTES = 4
_NOTES = re.compile(r"read ?me|notes?|info|about|cover|instructions|legend", re.IGNORECASE)


def read_parquet(file: NamedBytes) -> Sheet:
    try:
        facts = parquet.read_metadata(pa.BufferReader(file.data))
        groups = [facts.row_group(at) for at in range(facts.num_row_groups)]
        file.check_size(sum(group.total_byte_size for group in groups))
        file.check_size(
            _CELL_BYTES * sum(group.column(at).num_values for group in groups for at in range(facts.num_columns))
        )
        batches, size = [], 0
        reader = parquet.ParquetFile(pa.BufferReader(file.data), metadata=facts)
        for batch in reader.iter_batches():
            size += batch.nbytes
            file.check_size(size)
            batches.append(batch)
    except pa.ArrowException, OSError:
        raise FimvizError(f"{file.name} is a damaged or incomplete Parquet file; write it again.") from None
    return table_sheet(pa.Table.from_batches(batches, reader.schema_arrow), "Parquet")


def read_workbook(file: NamedBytes, options: ReadOptions) -> Sheet:
    try:
        if zipfile.is_zipfile(BytesIO(file.data)):
            file.check_size(sum(member.file_size for member in zipfile.ZipFile(BytesIO(file.data)).infolist()))
        book = CalamineWorkbook.from_filelike(BytesIO(file.data))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        names = shown if options.sheet is None else [_find_sheet(book.sheet_names, str(options.sheet))]
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    except CalamineError, zipfile.BadZipFile:
        raise FimvizError(
            f"{file.name} is not a workbook that can be opened; if it is an archive, unpack it, "
            "and if it has a password, save it without."
        ) from None
    filled = [name for name, sheet in sheets.items() if sheet.height]
    filled = [name for name in filled if not _NOTES.fullmatch(name)] or filled
    if len(filled) > 1:
        choices = [Choice(f"The sheet {name}", replace(options, sheet=name)) for name in filled]
        raise AmbiguousError("The workbook has several sheets.", choices, options)
    if not filled:
        return Sheet(RaggedGrid.of_rows([]), Dialect("workbook"))
    sheet = sheets[filled[0]]
    file.check_size(_CELL_BYTES * sheet.height * sheet.width)
    above = sheet.start[0] if sheet.start else 0
    cells = sheet.to_python()
    head = [[cell_text(cell).strip(BLANKS) for cell in row] for row in cells[: HEAD_ROWS + (options.skip_rows or 0)]]
    top = find_top([[]] * above + head, options)
    start = max(top.start, above)
    grid = RaggedGrid.of_rows(list(map(cell_text, row)) for row in cells[start - above :])
    others = tuple(name for name in shown if name != filled[0] and (name not in sheets or sheets[name].height))
    return Sheet(
        grid, Dialect("workbook", top.header, top.titles, head_lines=start, sheet=filled[0], other_sheets=others)
    )


def _find_sheet(names: Sequence[str], wanted: str) -> str:
    known = {str(at + 1): name for at, name in enumerate(names)} | {name.casefold(): name for name in names}
    if wanted.casefold() not in known:
        raise FimvizError(f"The workbook has no sheet {wanted!r}; its sheets are {listed([*map(repr, names)])}.")
    return known[wanted.casefold()]
