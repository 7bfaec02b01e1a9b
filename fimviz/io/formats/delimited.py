"""Text with a separator between its cells: CSV, TSV, and baskets of words or numbers."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO, TextIOWrapper
from itertools import chain, islice, takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy from pyarrow import csv as arrow_csv

from fimviz.io.column import BLANKS
from fimviz.io.grid import ColumnGrid, Grid, RaggedGrid
from fimviz.io.layouts.header import HEAD_ROWS, find_top
from fimviz.io.layouts.words import COMMENT, sounds_like_title
from fimviz.io.options import ReadOptions, separator_sign
from fimviz.io.sheet import Dialect, Sheet
from fimviz.io.source import runs_of
from fimviz.model.errors import FimvizError

_SEPARATORS = "\t;|,"
_HEAD_BYTES, _END_BYTES = 1 << 18, 1 << 12
_SNIFFED_LINES = 100
_END = "\x00"


def read_delimited(text: bytes, options: ReadOptions) -> Sheet:
    # Excel names the separator in a first line of its own.
    hint = re.match(rb'"?sep=(.)"?[,;]*\r?\n', text)
    if hint:
        text = text[hint.end() - 1 :]
    named = options.separator or (hint and hint[1].decode())
    head = [] if named else head_lines(text)
    if gap := _long_separator(head):
        sheet = read_delimited(re.sub(gap.encode(), b"\t", text), replace(options, separator="tab"))
        return replace(sheet, dialect=replace(sheet.dialect, separator=None))
    separator = separator_sign(named) if named else find_separator(head)
    rows, ends = _head_rows(text, separator, HEAD_ROWS + (options.skip_rows or 0))
    if separator == " ":
        rows = [[" ".join(row)] if sounds_like_title(" ".join(row)) and at < 5 else row for at, row in enumerate(rows)]
    top = find_top(rows, options)
    skipped = ends[top.start - 1] if top.start else 0
    dialect = Dialect("text", top.header, top.titles, separator=separator, head_lines=skipped)
    return Sheet(split_cells(after_lines(text, skipped), separator, skipped), dialect)


def _long_separator(lines: Sequence[str]) -> str | None:
    """A pattern for ::, or for the runs of spaces that line up columns whose names have spaces of their own."""
    filled = [line for line in lines if line]
    if len(filled) < 2 or any(sign in filled[0] for sign in _SEPARATORS):
        return None
    if all("::" in line for line in filled) and len({line.count("::") for line in filled}) == 1:
        return "::"
    rows = [re.split("  +", line) for line in filled]
    aligned = len(set(map(len, rows))) == 1 < len(rows[0]) and any(" " in cell for row in rows for cell in row)
    return r"(?<=\S)  +(?=\S)" if aligned else None


def unwrapped(sheet: Sheet, options: ReadOptions) -> Sheet:
    """A CSV file that a spreadsheet took for one column has each whole line, header and all, in one cell."""
    header = sheet.dialect.header
    if sheet.width != 1 or options.separator or (header and not any(sign in header[0] for sign in _SEPARATORS)):
        return sheet
    lines = [*header, *sheet.column(0).to_arrow().to_pylist()]
    if not lines or not any(sign in line for line in lines[:5] for sign in _SEPARATORS):
        return sheet
    inner = read_delimited("\n".join(lines).encode(), options)
    if not inner.has_header:
        return sheet
    return Sheet(
        inner.grid, replace(sheet.dialect, header=inner.dialect.header, titles=inner.dialect.titles, separator=None)
    )


def head_lines(text: bytes) -> list[str]:
    """The first lines, trimmed."""
    lines = text[:_HEAD_BYTES].decode(errors="ignore").split("\n")
    whole = lines[:-1] if len(text) > _HEAD_BYTES and len(lines) > 1 else lines
    return [line.strip(BLANKS.replace("\t", "")) for line in whole[:HEAD_ROWS]]


def after_lines(text: bytes, count: int) -> memoryview:
    stream = BytesIO(text)
    return memoryview(text)[sum(map(len, islice(stream, count))) :]


def split_lines(text: bytes | memoryview) -> pa.Array:
    whole = pa.StringArray.from_buffers(1, pa.py_buffer(np.array([0, len(text)], np.int32)), pa.py_buffer(text))
    lines = pc.split_pattern(whole, "\n").values
    return lines[:-1] if text[-1:] in (b"\n", b"") else lines


def find_separator(lines: Sequence[str]) -> str:
    """The sign that parts the most lines; then the one that parts them evenly. A space only if no other does."""
    lines = [line for line in lines if line.strip() and not re.match(COMMENT, line)][:_SNIFFED_LINES]
    while len(lines) > 2 and sounds_like_title(lines[0]):
        lines = lines[1:]
    bare = re.sub(r'(?<![^\s,;|])"[^"]*"', "q", "\n".join(lines)).split("\n")

    def merit(sign: str) -> tuple[int, int]:
        widths = Counter(line.count(sign) for line in bare if sign in line)
        return widths.total(), max(widths.values(), default=0)

    best = max(_SEPARATORS, key=merit)
    return best if merit(best)[0] else " " if merit(" ")[0] else ","


def split_cells(text: bytes | memoryview, separator: str, lines_before: int = 0, quote: str = '"') -> Grid:
    """One row for each line, empty ones too, so that a message can name a row."""
    quoted = any((run == ord(quote)).any() for run in runs_of(text))
    if separator != " " and (even := _read_even(text, separator, quote, quoted)):
        return even
    if quoted:
        return RaggedGrid.of_rows(_checked_rows(bytes(text), separator, lines_before, quote))
    lines = split_lines(text)
    return RaggedGrid.of_lists(
        pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
        if separator == " "
        else pc.split_pattern(lines, separator)
    )


def _read_even(text: bytes | memoryview, separator: str, quote: str, quoted: bool) -> ColumnGrid | None:
    """Arrow's reader is the fastest, but takes only rows of one length."""
    head = bytes(text[:_HEAD_BYTES])
    rows = [row for row in _head_rows(head, separator, _SNIFFED_LINES, quote)[0] if row]
    widths = {len(row) for row in (rows[:-1] if len(rows) > 1 and len(text) > _HEAD_BYTES else rows)}
    # Arrow takes a quote after a space for text, and does not report one that is left open.
    if len(widths) != 1 or (quoted and (len(text) <= _HEAD_BYTES or _has_late_quote(head, separator, quote))):
        return None
    names = [str(at) for at in range(widths.pop())]
    text = _with_full_end(text, separator.encode(), quote.encode(), len(names))
    # Looking out for line breaks in quoted cells is slow, and Arrow reports it if one falls between two blocks.
    for multiline in (False, True) if quoted else (False,):
        with suppress(pa.ArrowInvalid):
            table = arrow_csv.read_csv(
                pa.BufferReader(pa.py_buffer(text)),
                arrow_csv.ReadOptions(column_names=names, block_size=max(1 << 20, len(names) << 12)),
                arrow_csv.ParseOptions(
                    delimiter=separator, quote_char=quote, newlines_in_values=multiline, ignore_empty_lines=False
                ),
                arrow_csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.string())),
            )
            left_open = quoted and "\n" in table.column(names[-1])[-1].as_py()
            return None if left_open else ColumnGrid(table)
    return None


def _has_late_quote(head: bytes, separator: str, quote: str) -> bool:
    """Whether a cell opens its quote after a space. A quoted cell that ends in the separator and a space does not."""
    rows = csv.reader(_lines_of(head), delimiter=separator, quotechar=quote)
    late = re.compile(f" +{quote}")
    return f" {quote}".encode() in head and any(late.match(cell) for row in rows for cell in row)


def _with_full_end(text: bytes | memoryview, separator: bytes, quote: bytes, width: int) -> bytes | memoryview:
    """A short last line, such as "(8 rows)", is padded so that it does not keep a long log from Arrow's reader."""
    lines = bytes(text[-_END_BYTES:]).splitlines(keepends=True)[1:]
    short = list(takewhile(lambda line: quote not in line and line.count(separator) < width - 1, reversed(lines)))
    if not b"".join(short).strip():
        return text
    padded = (line.rstrip(b"\r\n") + separator * (width - 1 - line.count(separator)) + b"\n" for line in short[::-1])
    return b"".join([memoryview(text)[: -sum(map(len, short))], *padded])


def _lines_of(text: bytes) -> TextIOWrapper:
    return TextIOWrapper(BytesIO(text), "utf-8", errors="ignore")


def _head_rows(text: bytes, separator: str, how_many: int, quote: str = '"') -> tuple[list[list[str]], list[int]]:
    """The first rows, trimmed, and the line on which each ends."""
    reader = csv.reader(_lines_of(text), delimiter=separator, quotechar=quote, skipinitialspace=True)
    rows: list[list[str]] = []
    ends: list[int] = []
    cells = 0
    try:
        for row in islice(reader, how_many):
            rows.append([cell.strip(BLANKS) for cell in row])
            ends.append(reader.line_num)
            cells += len(row)
            if cells > 40_000 and len(rows) > 30:
                break
    except csv.Error:
        raise _open_quote(ends[-1] + 1 if ends else 1) from None
    return rows, ends


def _checked_rows(text: bytes, separator: str, lines_before: int, quote: str) -> Iterator[list[str]]:
    """A quote that is never closed would swallow the rest of the file, and with it the end mark."""
    lines = chain(_lines_of(text), [_END])
    escape = "\\" if quote == "'" else None
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, escapechar=escape, skipinitialspace=True)
    done = 0
    try:
        for row in reader:
            if row and row[-1].endswith(_END):
                if row == [_END]:
                    return
                break
            done = reader.line_num
            yield row
    except csv.Error:
        pass
    raise _open_quote(lines_before + done + 1)


def _open_quote(line: int) -> FimvizError:
    return FimvizError(
        f"Line {line:,} opens a quote that is never closed, or has a cell of over {csv.field_size_limit():,} "
        "characters; close the quote or remove it."
    )
