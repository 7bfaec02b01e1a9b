"""The items on each line of a sheet, from cells that name them, tick them or describe them."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.column import Column
from fimviz.io.grid import RaggedGrid
from fimviz.io.layouts.plan import Plan
from fimviz.io.layouts.words import ABSENT, MISSING, YES, role_of
from fimviz.io.list_cells import split_letters, split_texts
from fimviz.io.sheet import Sheet
from fimviz.model.binning import bin_of, equal_frequency_cuts, interval_labels
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.item_lists import ItemLists
from fimviz.model.types import Bools, Ints

MAX_ITEMS = 1_000_000
# 'tea' as Python prints it, and ="007" as a program writes it to keep a spreadsheet from taking it for a number.
_WRAPPED = r"""^'([^']+)'$|^="([^"]+)"$"""


class Cells(NamedTuple):
    """Line `lines[i]` holds `texts[codes[i]]`. A blank text is no item."""

    lines: Ints
    codes: Ints
    texts: list[str]


def named_cells(sheet: Sheet, plan: Plan) -> Cells:
    columns = plan.name_columns(sheet.width)
    lines: Ints
    if len(columns) == 1:
        lines, cells = np.arange(sheet.height, dtype=np.int32), sheet.column(columns[0])
    else:
        lines, cells = sheet.grid.cells(columns)
    separator = "" if cells.holds_lists else plan.item_separator
    if cells.holds_lists:
        grid = RaggedGrid.of_lists(cells.cells)
        lines, cells = lines[grid.owners], _item_field(grid.values)
    codes, texts = cells.codes, cells.texts
    if plan.letters or separator:
        parts = split_letters(texts) if plan.letters else split_texts(texts, separator)
        lists = ItemLists(parts.offsets, parts.values.codes).take(codes)
        lines, codes, texts = np.repeat(lines, lists.lengths), lists.items, parts.values.texts
    elif sheet.dialect.separator:
        _refuse_swallowed_rows(sheet, lines, codes, texts)
        texts = pc.replace_substring_regex(texts, _WRAPPED, r"\1\2")
    _check_item_count(len(texts))
    names = {**sheet.dialect.item_names, plan.padding: ""}
    return Cells(lines, codes, [names.get(text, text) for text in texts.to_pylist()])


def _item_field(cells: Column) -> Column:
    """Of records such as {"product": "tea", "quantity": 2}, the names of those that were bought."""
    if not pa.types.is_struct(cells.cells.type):
        return cells
    table = pa.Table.from_struct_array(cells.cells)
    roles = {"item" if name.casefold() == "name" else role_of(name): name for name in reversed(table.column_names)}
    name = roles.get("item") or roles.get("item code") or roles.get("id")
    if name is None:
        raise FimvizError("The items are records with no field called item, product or name; rename the right one.")
    returned = Column(table[roles["quantity"]]).numbers <= 0 if "quantity" in roles else False
    return Column(pc.if_else(returned, "", Column(table[name]).to_arrow()))


def _refuse_swallowed_rows(sheet: Sheet, lines: Ints, codes: Ints, texts: pa.Array) -> None:
    """Two stray quotes make one cell of all the rows between them."""
    swallowed = pc.and_(pc.match_substring(texts, "\n"), pc.match_substring(texts, sheet.dialect.separator))
    if swallowed.true_count:
        row = lines[swallowed.to_numpy(zero_copy_only=False)[codes]].min()
        raise FimvizError(f"Row {sheet.row_number(row):,} opens a quote that closes on a later line; remove it.")


def _check_item_count(count: int) -> None:
    if count > MAX_ITEMS:
        raise TooLargeError(
            f"The data has {count:,} different items, and the limit is {MAX_ITEMS:,}; "
            "check that no column of ids is read as items."
        )


def wide_cells(sheet: Sheet, plan: Plan, weights: Ints) -> Cells:
    """The flags come first, a column at a time, and the code of each is its place in the plan."""
    lines: list[Ints] = [np.zeros(0, np.int64)]
    codes: list[Ints] = [np.zeros(0, np.int32)]
    texts: list[str] = []
    for at in plan.flags:
        lines.append(np.flatnonzero(_present(sheet, at)))
        codes.append(np.full(len(lines[-1]), len(texts), np.int32))
        texts.append(sheet.names[at] if sheet.has_header else str(len(texts) + 1))
    for at in plan.attributes:
        column = sheet.column(at)
        found, values = _intervals(column, plan.bins, weights) if at in plan.binned else _categories(column)
        _check_item_count(len(texts) + len(values))
        lines.append(np.flatnonzero(found >= 0))
        codes.append(found[lines[-1]] + len(texts))
        texts += [f"{sheet.names[at]}={value}" for value in values]
    return Cells(np.concatenate(lines), np.concatenate(codes), texts)


def _present(sheet: Sheet, at: int) -> Bools:
    column = sheet.column(at)
    no = column.is_among(ABSENT)
    yes = column.is_among(YES | {sheet.names[at].lower(), "1"}) & ~no
    known = yes | no
    if known.all():
        return yes
    unknown = ~known & np.isnan(column.numbers)
    sheet.refuse_cells(at, unknown, "which says neither present nor absent; mend it, or --ignore the column")
    return np.where(known, yes, column.numbers > 0)


def _categories(column: Column) -> tuple[Ints, list[str]]:
    return np.where(column.is_among(MISSING), -1, column.codes), column.texts.to_pylist()


def _intervals(column: Column, bins: int, weights: Ints) -> tuple[Ints, list[str]]:
    """A word among the numbers, such as "unknown", stays an item of its own."""
    numbers = np.where(weights > 0, column.numbers, np.nan)
    if np.isnan(numbers).all():
        return _categories(column)
    cuts = equal_frequency_cuts(numbers, bins, weights)
    found = bin_of(numbers, cuts)
    worded = np.flatnonzero(np.isnan(column.numbers) & ~column.is_among(MISSING))
    words = column.take(worded)
    found[worded] = len(cuts) + 1 + words.codes
    return found, [*interval_labels(numbers, cuts), *words.texts.to_pylist()]
