"""A plan carried out on a sheet: which row holds which text. Nothing is guessed here, and no spelling is merged."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.cells import Cells, named_cells, wide_cells
from fimviz.io.column import Column
from fimviz.io.keys import first_lines, group_codes, key_columns, key_texts
from fimviz.io.layouts.plan import Plan
from fimviz.io.layouts.words import MISSING, RETURNS, TOTAL
from fimviz.io.numbers import parse_quantities
from fimviz.io.sheet import Sheet
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.types import Bools, Ints

MAX_TRANSACTIONS = 2_000_000_000


@dataclass(frozen=True, eq=False)
class Entries:
    """Row `rows[i]` holds `texts[codes[i]]`, which came from the sheet's line `lines[i]`. A blank text is no item.

    Row r starts on line `row_lines[r]`, and has the weight `weights[r]` and the id `keys[r]`.
    """

    rows: Ints
    codes: Ints
    texts: list[str]
    lines: Ints
    row_lines: Ints
    weights: Ints
    keys: pa.Array | None
    dropped: dict[str, int] = field(default_factory=dict)

    @property
    def row_count(self) -> int:
        return len(self.row_lines)

    @property
    def counts(self) -> Ints:
        """How often each text occurs."""
        return np.bincount(self.codes, minlength=len(self.texts))

    def only(self, kept: Bools) -> Entries:
        return (
            self if kept.all() else replace(self, rows=self.rows[kept], codes=self.codes[kept], lines=self.lines[kept])
        )

    def only_rows(self, kept: Bools) -> Entries:
        if kept.all():
            return self
        entries = self.only(kept[self.rows])
        return replace(
            entries,
            rows=(np.cumsum(kept, dtype=np.int32) - 1)[entries.rows],
            row_lines=self.row_lines[kept],
            weights=self.weights[kept],
            keys=None if self.keys is None else self.keys.filter(kept),
        )

    def without_empty_rows(self) -> Entries:
        filled = np.zeros(self.row_count, np.bool_)
        filled[self.rows] = True
        return self.only_rows(filled)


def extract(sheet: Sheet, plan: Plan) -> Entries:
    _refuse_stray_cells(sheet, plan)
    weights = _weights(sheet, plan.weight)
    cells = named_cells(sheet, plan) if plan.layout in ("baskets", "long") else wide_cells(sheet, plan, weights)
    if plan.layout == "long":
        return _grouped(sheet, plan, cells, weights)
    lines = np.arange(sheet.height)
    keys = key_texts([sheet.column(at) for at in plan.ids], lines) if plan.ids else None
    kept, dropped = _sift(sheet.height, {"a count of zero": weights == 0})
    return Entries(cells.lines, cells.codes, cells.texts, cells.lines, lines, weights, keys, dropped).only_rows(kept)


def _grouped(sheet: Sheet, plan: Plan, cells: Cells, weights: Ints) -> Entries:
    """A basket of a till log exists only through the lines that are kept."""
    _refuse_rounded_ids(sheet, plan)
    columns = key_columns(sheet, plan.ids, plan.fills_down)
    groups, count = group_codes(columns)
    keyless: Bools = np.logical_or.reduce([column.is_among(MISSING) for column in columns])
    unwanted = {
        "no basket id": keyless,
        **_no_purchases(sheet, plan, cells),
        **_marked_as_returns(sheet, plan.status),
        "a basket's total": _subtotals(sheet.column(plan.items[0]), groups, count),
        "a count of zero": weights == 0,
    }
    kept, dropped = _sift(sheet.height, unwanted)
    first = np.minimum(first_lines(groups, count), sheet.height - 1)
    if plan.weight is not None:
        differs = kept & (weights != weights[first][groups])
        sheet.refuse_cells(plan.weight, differs, "unlike its basket's first line; for an amount bought use --quantity")
    keys = key_texts(columns, first)
    rows = groups.take(cells.lines)
    entries = Entries(rows, cells.codes, cells.texts, cells.lines, first, weights[first], keys, dropped)
    return entries.only(kept.take(cells.lines)).without_empty_rows() if dropped else entries


def _sift(height: int, unwanted: Mapping[str, Bools]) -> tuple[Bools, dict[str, int]]:
    """The lines that are kept, and how many go for each reason. A line counts under the first that fits it."""
    kept, dropped = np.ones(height, np.bool_), {}
    for reason, lines in unwanted.items():
        if count := int(np.count_nonzero(lines & kept)):
            dropped[reason] = count
            kept &= ~lines
    return kept, dropped


def _no_purchases(sheet: Sheet, plan: Plan, cells: Cells) -> dict[str, Bools]:
    itemless = np.ones(sheet.height, np.bool_)
    named = np.array([bool(text) for text in cells.texts], np.bool_)
    itemless[cells.lines if named.all() else cells.lines[named[cells.codes]]] = False
    if plan.quantity is None:
        return {"no item": itemless}
    column = sheet.column(plan.quantity)
    quantities = parse_quantities(column.texts)
    unreadable = column.where(pa.array(np.isnan(quantities))) & ~column.is_among(MISSING) & ~itemless
    sheet.refuse_cells(plan.quantity, unreadable, "which is not a quantity; mend it, or add --quantity none")
    return {"a quantity of zero or less": column.where(pa.array(quantities <= 0)), "no item": itemless}


def _marked_as_returns(sheet: Sheet, at: int | None) -> dict[str, Bools]:
    return {} if at is None else {f"returned or cancelled, by {sheet.names[at]}": sheet.column(at).is_among(RETURNS)}


def _subtotals(items: Column, groups: Ints, count: int) -> Bools:
    """Total is a product too, but not if it ends most baskets."""
    totals = items.where(pc.match_substring_regex(items.texts, f"^(?:{TOTAL}):?$", ignore_case=True))
    if totals.any():
        ends = np.append(groups[1:] != groups[:-1], True)
        totals &= 2 * np.count_nonzero(totals & ends) > max(count, 2)
    return totals


def _refuse_rounded_ids(sheet: Sheet, plan: Plan) -> None:
    for at in plan.ids:
        column = sheet.column(at)
        if pc.match_substring(column.texts, "E+").true_count:
            rounded = column.where(pc.match_substring_regex(column.texts, r"^\d[.,]\d{1,5}E\+[1-9]\d$"))
            sheet.refuse_cells(at, rounded, "a long number that a spreadsheet has rounded; save the column as text")


def _refuse_stray_cells(sheet: Sheet, plan: Plan) -> None:
    named = len(sheet.dialect.header)
    if named and plan.items_from is None and sheet.width > named:
        rows, cells = sheet.grid.cells(range(named, sheet.width))
        if len(stray := rows[~cells.blank]):
            raise FimvizError(
                f"Row {sheet.row_number(int(stray.min())):,} has more cells than the header's {named}; put quotes "
                "round a cell that holds the separator, or add --layout baskets if each row lists a basket."
            )


def _weights(sheet: Sheet, at: int | None) -> Ints:
    if at is None:
        return np.broadcast_to(np.int64(1), sheet.height)
    column = sheet.column(at)
    numbers = column.numbers
    # 1.000 is one or a thousand, depending on the country.
    unclear = column.where(pc.match_substring_regex(column.texts, r"^[1-9]\d{0,2}\.\d{3}$")) & (numbers < 1000)
    faulty = ~(numbers >= 0) | (numbers != np.floor(numbers)) | unclear
    sheet.refuse_cells(at, faulty, "but a weight is a plain whole number from 0; mend it, or add --weight none")
    if numbers.sum() > MAX_TRANSACTIONS:
        raise TooLargeError(f"The weights add up to more than the limit of {MAX_TRANSACTIONS:,}; scale them down.")
    return numbers.astype(np.int64)
