"""Leaving out the rows of a hand-made or exported file that are not data."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow.compute as pc

from fimviz.io.layouts.words import COMMENT
from fimviz.io.sheet import Sheet
from fimviz.model.types import Ints

_RULE = r"[-=:+| ]{3,}$|```\w*$"
_TOTAL = re.compile(
    r"(?:grand |sub)?totals?(?::.*)?|sum|summe|gesamt|end of .*|\(?\d+ (?:rows?|records?)\b.*", re.IGNORECASE
)
_FOOTER_ROWS = 3


def without_empty_rows(sheet: Sheet) -> Sheet:
    return sheet.without({"empty": sheet.grid.empty_rows()})


def without_furniture(sheet: Sheet, has_end: bool = True) -> Sheet:
    """Empty rows, comments, ruled lines, the header again, and totals at the end."""
    empty = sheet.grid.empty_rows()
    names = [name for name in sheet.dialect.header if name]
    lead = sheet.dialect.header.index(names[0]) if names else 0
    cells = sheet.column(lead).trimmed
    odd = _positions(pc.match_substring_regex(cells, f"^(?:{COMMENT}|{_RULE})"))
    unwanted = {
        "empty": empty,
        "a comment or a ruled line": _those(sheet, odd, lambda row: _is_remark(row, len(names))),
    }
    if names:
        unwanted["the header again"] = _those(sheet, _positions(pc.equal(cells, names[0])), names.__eq__)
        unwanted["units below the header"] = _those(
            sheet, np.setdiff1d(np.arange(min(1, sheet.height)), empty), _is_units
        )
    if has_end:
        unwanted["a total below the data"] = _footer(sheet, empty)
    return sheet.without(unwanted)


def _positions(truths: object) -> Ints:
    return np.asarray(pc.indices_nonzero(truths).to_numpy(), np.int64)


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
    return len(row) > 1 and all(re.fullmatch(r"-|\([^\d,]{1,12}\)|\[[^\d,'\"]{1,12}\]", cell) for cell in row)


def _footer(sheet: Sheet, empty: Ints) -> Ints:
    """With no header a last row called "total" could be a basket, so it must carry a number."""
    last = np.setdiff1d(np.arange(max(1, sheet.height - len(empty) - _FOOTER_ROWS), sheet.height), empty)[
        -_FOOTER_ROWS:
    ]
    count = 0
    for row in reversed(_filled_rows(sheet, last)):
        figures_only = any(map(str.isdigit, "".join(row))) and not any(cell.isalpha() for cell in row[1:])
        if not (_TOTAL.fullmatch(row[0]) and (sheet.has_header or figures_only)):
            break
        count += 1
    return last[len(last) - count :]
