"""Leaving out the rows of a hand-made or exported file that are not data."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow.compute as pc

from fimviz.io.layouts.words import COMMENT, TOTAL
from fimviz.io.sheet import Sheet
from fimviz.model.types import Ints

_RULE = r"[-=:+| ]{3,}$|```\w*$"
_TOTAL = re.compile(rf"(?:{TOTAL})(?::.*)?|end of .*|\(?\d+ (?:rows?|records?)\b.*", re.IGNORECASE)
_FOOTNOTE = re.compile(r"(?:generated|printed|exported|created) (?:by|on|at|from|\d)|source:|page \d", re.IGNORECASE)
_STATISTIC = re.compile(r"(?:average|mean|count|min|max):?", re.IGNORECASE)
_UNIT = re.compile(r"[-$€£%]|\([^\d,]{1,12}\)|\[[^\d,'\"]{1,12}\]")
_FOOTER_ROWS = 6


def without_empty_rows(sheet: Sheet) -> Sheet:
    return sheet.without({"empty": _empty_rows(sheet)})


def without_furniture(sheet: Sheet, has_end: bool = True) -> Sheet:
    """Empty rows, comments, ruled lines, the header again, and totals at the end."""
    empty = _empty_rows(sheet)
    names = [name for name in sheet.dialect.header if name]
    lead = sheet.dialect.header.index(names[0]) if names else 0
    column = sheet.column(lead)
    odd = np.flatnonzero(column.where(pc.match_substring_regex(column.texts, f"^(?:{COMMENT}|{_RULE})")))
    unwanted = {
        "empty": empty,
        "a comment or a ruled line": _those(sheet, odd, lambda row: _is_remark(row, len(names))),
    }
    if names:
        lowered = [name.lower() for name in names]
        again = np.flatnonzero(column.is_among(lowered[:1]))
        unwanted["the header again"] = _those(sheet, again, lambda row: [*map(str.lower, row)] == lowered)
    if len(names) > 1:
        first = np.setdiff1d(np.arange(min(1, sheet.height)), empty)
        unwanted["units below the header"] = _those(sheet, first, _is_units)
    if has_end:
        unwanted["a total or note below the data"] = _footer(sheet, empty)
    return sheet.without(unwanted)


def _empty_rows(sheet: Sheet) -> Ints:
    rows = np.flatnonzero(sheet.column(0).blank)
    return sheet.grid.empty_among(rows) if len(rows) else rows


def _filled_rows(sheet: Sheet, rows: Ints) -> list[list[str]]:
    return [[cell for cell in row if cell] for row in sheet.grid.take(rows).head(len(rows))] if len(rows) else []


def _those(sheet: Sheet, rows: Ints, test: Callable[[list[str]], bool]) -> Ints:
    return rows[np.array([test(row) for row in _filled_rows(sheet, rows)], np.bool_)]


def _is_remark(row: Sequence[str], width: int) -> bool:
    """A full row of a table is data, even if its first cell is "# 2 pencil"."""
    if re.match(COMMENT, row[0]):
        return width < 2 or len(row) < width
    return all(re.match(_RULE, cell) for cell in row)


def _is_units(row: Sequence[str]) -> bool:
    return (len(row) > 1 or row == ["-"]) and all(map(_UNIT.fullmatch, row))


def _footer(sheet: Sheet, empty: Ints) -> Ints:
    """With no header a last row called "total" could be a basket, so it must carry a number."""
    last = np.setdiff1d(np.arange(max(1, sheet.height - len(empty) - _FOOTER_ROWS), sheet.height), empty)[
        -_FOOTER_ROWS:
    ]
    count = 0
    rows = _filled_rows(sheet, last)
    for row in reversed(rows):
        figures_only = any(map(str.isdigit, "".join(row))) and not any(cell.isalpha() for cell in row[1:])
        total = _TOTAL.fullmatch(row[0]) and (sheet.has_header or figures_only)
        statistic = _STATISTIC.fullmatch(row[0]) and figures_only and any(_TOTAL.fullmatch(row[0]) for row in rows)
        if not (total or statistic or _FOOTNOTE.match(row[0])):
            break
        count += 1
    if len(last) > count and _holds_sums(sheet, int(last[-count - 1])):
        count += 1
    return last[len(last) - count :]


def _holds_sums(sheet: Sheet, row: int) -> bool:
    """Below a matrix, a row of its columns' sums, with any label or none."""
    cells = sheet.grid.take(np.array([row])).head(1)[0][1:] if sheet.has_header and row > 2 else []
    if len(cells) < 2 or not all(map(str.isdecimal, cells)) or set(cells) <= {"0", "1"}:
        return False
    columns = (sheet.column(at).numbers for at in range(1, len(cells) + 1))
    return all(np.nansum(numbers[:row]) == numbers[row] for numbers in columns)
