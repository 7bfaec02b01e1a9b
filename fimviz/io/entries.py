"""A plan carried out on a sheet: which row holds which text. Nothing is guessed here, and no spelling is merged."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.column import Column
from fimviz.io.grid import RaggedGrid
from fimviz.io.keys import first_lines, group_codes, key_texts
from fimviz.io.layouts.plan import Plan
from fimviz.io.layouts.words import MISSING, NO, YES, role_of
from fimviz.io.list_cells import split_letters, split_texts
from fimviz.io.numbers import parse_numbers
from fimviz.io.sheet import Sheet
from fimviz.model.binning import bin_of, equal_frequency_cuts, interval_labels
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.item_lists import ItemLists
from fimviz.model.types import Bools, Ints

MAX_ITEMS = 2_000_000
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
    notes: tuple[str, ...] = ()

    @property
    def row_count(self) -> int:
        return len(self.row_lines)

    @property
    def counts(self) -> Ints:
        """How often each text occurs."""
        return np.bincount(self.codes, minlength=len(self.texts))

    def without_empty_rows(self) -> Entries:
        alive = np.bincount(self.rows, minlength=self.row_count) > 0
        return replace(
            self,
            rows=(np.cumsum(alive) - 1)[self.rows],
            row_lines=self.row_lines[alive],
            weights=self.weights[alive],
            keys=None if self.keys is None else self.keys.filter(alive),
        )


@dataclass(frozen=True)
class _Cells:
    lines: Ints
    codes: Ints
    texts: list[str]


def extract(sheet: Sheet, plan: Plan) -> Entries:
    _refuse_stray_cells(sheet, plan)
    weights = _weights(sheet, plan.weight)
    cells = _named_cells(sheet, plan) if plan.layout in ("baskets", "long") else _wide_cells(sheet, plan, weights)
    if sheet.dialect.item_names:
        cells = replace(cells, texts=[sheet.dialect.item_names.get(text, text) for text in cells.texts])
    unwanted = {} if plan.weight is None else {"a count of zero": weights == 0}
    notes: tuple[str, ...] = ()
    groups, count = np.arange(sheet.height), sheet.height
    if plan.layout == "long":
        groups, count, keyless, notes = _basket_of_each_line(sheet, plan)
        unwanted |= {"no basket id": keyless, **_no_purchases(sheet, plan, cells)}

    kept = np.ones(sheet.height, np.bool_)
    dropped = {}
    for reason, mask in unwanted.items():
        if hits := int((mask & kept).sum()):
            dropped[reason] = hits
            kept &= ~mask
    first = first_lines(np.where(kept, groups, count) if dropped else groups, count + 1)[:count]
    alive = first < sheet.height
    lines, codes = (
        (cells.lines[kept[cells.lines]], cells.codes[kept[cells.lines]]) if dropped else (cells.lines, cells.codes)
    )
    rows = (np.cumsum(alive, dtype=np.int32) - 1)[groups][lines]
    # A line that is left out may be the one that carries the id of those below it.
    keys = (
        key_texts([sheet.column(at) for at in plan.ids], first_lines(groups, count)[alive] if notes else first[alive])
        if plan.ids
        else None
    )
    return Entries(rows, codes, cells.texts, lines, first[alive], weights[first[alive]], keys, dropped, notes)


def _refuse(sheet: Sheet, at: int, faulty: Bools, what: str) -> None:
    if faulty.any():
        row = int(faulty.argmax())
        text = sheet.column(at).text(row)[:60]
        raise FimvizError(f"Row {sheet.row_number(row):,} has {text!r} in {sheet.names[at]}, {what}.")


def _refuse_stray_cells(sheet: Sheet, plan: Plan) -> None:
    named = len(sheet.dialect.header)
    if named and plan.items_from is None and sheet.width > named:
        rows, cells = sheet.grid.cells(range(named, sheet.width))
        if len(stray := rows[~cells.blank]):
            raise FimvizError(
                f"Row {sheet.row_number(stray.min()):,} has more cells than the header's {named}; put quotes round "
                "a cell that holds the separator, or add --layout baskets if each row lists a basket."
            )


def _weights(sheet: Sheet, at: int | None) -> Ints:
    if at is None:
        return np.ones(sheet.height, np.int64)
    column = sheet.column(at)
    numbers = column.numbers
    # 1.000 is one or a thousand, depending on the country.
    unclear = column.where(pc.match_substring_regex(column.texts, r"^[1-9]\d{0,2}\.\d{3}$"))
    faulty = ~(numbers >= 0) | (numbers != np.floor(numbers)) | unclear
    _refuse(sheet, at, faulty, "but a weight is a plain whole number from 0; mend it, or add --weight none")
    if numbers.sum() > MAX_TRANSACTIONS:
        raise TooLargeError(f"The weights add up to more than the limit of {MAX_TRANSACTIONS:,}; scale them down.")
    return numbers.astype(np.int64)


def _named_cells(sheet: Sheet, plan: Plan) -> _Cells:
    columns = plan.name_columns(sheet.width)
    if len(columns) == 1:
        lines, cells = np.arange(sheet.height, dtype=np.int32), sheet.column(columns[0])
    else:
        lines, cells = sheet.grid.cells(columns)
    if cells.holds_lists:
        grid = RaggedGrid.of_lists(cells.cells)
        lines, cells = lines[grid.owners], _item_field(grid.values)
    codes, texts = cells.codes, cells.texts
    is_split = len(columns) == 1 and sheet.column(columns[0]).holds_lists
    if plan.letters or (plan.item_separator and not is_split):
        parts = split_letters(texts) if plan.letters else split_texts(texts, plan.item_separator)
        lists = ItemLists(parts.offsets, parts.values.codes).take(codes)
        lines, codes, texts = np.repeat(lines, lists.lengths), lists.items, parts.values.texts
    _check_texts(sheet, lines, codes, texts)
    return _Cells(lines, codes, texts.to_pylist())


def _item_field(cells: Column) -> Column:
    """Of records such as {"product": "tea", "quantity": 2}, the names of those that were bought."""
    if not pa.types.is_struct(cells.cells.type):
        return cells
    table = pa.Table.from_struct_array(cells.cells)
    roles = {"item" if name.casefold() == "name" else role_of(name): name for name in reversed(table.column_names)}
    name = roles.get("item") or roles.get("item code") or roles.get("id")
    if name is None:
        raise FimvizError("The items are records with no field called item, product or name; rename the right one.")
    texts = Column(table[name]).to_arrow()
    returned = Column(table[roles["quantity"]]).numbers <= 0 if "quantity" in roles else False
    return Column(pc.if_else(returned, "", texts))


def _check_texts(sheet: Sheet, lines: Ints, codes: Ints, texts: pa.Array) -> None:
    if len(texts) > MAX_ITEMS:
        raise TooLargeError(
            f"The data has {len(texts):,} different items, and the limit is {MAX_ITEMS:,}; "
            "check that no column of ids is read as items."
        )
    separator = sheet.dialect.separator
    if separator and separator != " ":
        swallowed = pc.and_(pc.match_substring(texts, "\n"), pc.match_substring(texts, separator))
        if swallowed.true_count:
            row = lines[swallowed.to_numpy(zero_copy_only=False)[codes]].min()
            raise FimvizError(f"Row {sheet.row_number(row):,} opens a quote that closes on a later line; remove it.")


def _wide_cells(sheet: Sheet, plan: Plan, weights: Ints) -> _Cells:
    lines: list[Ints] = [np.zeros(0, np.int64)]
    codes: list[Ints] = [np.zeros(0, np.int32)]
    texts: list[str] = []
    for at in plan.flags:
        lines.append(np.flatnonzero(_present(sheet, at)))
        codes.append(np.full(len(lines[-1]), len(texts), np.int32))
        texts.append(sheet.names[at] if sheet.has_header else str(at + 1 - len(plan.ids)))
    for at in plan.attributes:
        found, values = (
            _intervals(sheet, at, plan.bins, weights) if at in plan.binned else _categories(sheet.column(at))
        )
        lines.append(np.flatnonzero(found >= 0))
        codes.append(found[lines[-1]] + len(texts))
        texts += [f"{sheet.names[at]}={value}" for value in values]
    return _Cells(np.concatenate(lines), np.concatenate(codes), texts)


def _is_among(texts: pa.Array, words: frozenset[str]) -> Bools:
    found: Bools = pc.is_in(pc.utf8_lower(texts), pa.array(list(words))).to_numpy(zero_copy_only=False)
    return found


def _present(sheet: Sheet, at: int) -> Bools:
    column = sheet.column(at)
    yes = _is_among(column.texts, YES | {sheet.names[at].lower(), "1"})
    known = yes | _is_among(column.texts, NO | MISSING | {"0"})
    if not known.all():
        numbers = parse_numbers(column.texts)
        yes, known = np.where(np.isnan(numbers), yes, numbers > 0), known | ~np.isnan(numbers)
        _refuse(
            sheet, at, ~known[column.codes], "which says neither present nor absent; mend it, or --ignore the column"
        )
    return yes[column.codes]


def _categories(column: Column) -> tuple[Ints, list[str]]:
    return np.where(_is_among(column.texts, MISSING)[column.codes], -1, column.codes), column.texts.to_pylist()


def _intervals(sheet: Sheet, at: int, bins: int, weights: Ints) -> tuple[Ints, list[str]]:
    """A word among the numbers, such as "unknown", stays an item of its own."""
    column = sheet.column(at)
    numbers = np.where(weights > 0, column.numbers, np.nan)
    words, texts = _categories(column)
    if np.isnan(numbers).all():
        return words, texts
    cuts = equal_frequency_cuts(numbers, bins, weights)
    used, words = np.unique(np.append(np.where(np.isnan(numbers), words, -1), -1), return_inverse=True)
    found = np.where(words[:-1] > 0, words[:-1] + len(cuts), bin_of(numbers, cuts))
    return found, [*interval_labels(numbers, cuts), *(texts[code] for code in used[1:])]


def _basket_of_each_line(sheet: Sheet, plan: Plan) -> tuple[Ints, int, Bools, tuple[str, ...]]:
    columns = [sheet.column(at) for at in plan.ids]
    groups, count = group_codes(columns)
    absent = [
        _is_among(column.texts, frozenset({"", "nan", "null", "#n/a", "n/a"}))[column.codes] for column in columns
    ]
    keyless: Bools = np.logical_or.reduce(absent)
    if not plan.fills_down or not keyless.any():
        return groups, count, keyless, ()
    above = np.maximum.accumulate(np.where(keyless, 0, np.arange(sheet.height)))
    note = f"An id stands only on the first line of its basket, so {int(keyless.sum()):,} lines took the id above them."
    return groups[above], count, keyless[above], (note,)


def _no_purchases(sheet: Sheet, plan: Plan, cells: _Cells) -> dict[str, Bools]:
    itemless = np.ones(sheet.height, np.bool_)
    itemless[cells.lines[np.array([bool(text) for text in cells.texts], np.bool_)[cells.codes]]] = False
    if plan.quantity is None:
        return {"no item": itemless}
    column = sheet.column(plan.quantity)
    unreadable = np.isnan(column.numbers) & ~_is_among(column.texts, MISSING)[column.codes]
    _refuse(sheet, plan.quantity, unreadable & ~itemless, "which is not a quantity; mend it, or add --quantity none")
    return {"a quantity of zero or less": column.numbers <= 0, "no item": itemless}
