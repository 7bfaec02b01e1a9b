"""Facts about the items, from the data's own columns or from a second table: attributes, and a taxonomy."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from fimviz.io.column import Column
from fimviz.io.layouts.words import MISSING, role_of
from fimviz.io.options import ReadOptions
from fimviz.io.sheet import Sheet
from fimviz.io.sheets import as_file, open_sheet
from fimviz.io.source import Source
from fimviz.io.taxonomies import Cells, build_taxonomy
from fimviz.model.columns import find_column, text_columns
from fimviz.model.errors import FimvizError
from fimviz.model.taxonomy import Taxonomy
from fimviz.model.transactions import Transactions, spelling_key


def with_attributes(db: Transactions, source: Source) -> Transactions:
    """The data with the columns of a table that has a header and a row for each item."""
    sheet = _open(source, header=True)
    key = _item_column(sheet, db.labels)
    others = [at for at in range(sheet.width) if at != key]
    records = list(zip(*(_cells(sheet, at) for at in others), strict=True))
    rows: dict[str, int] = {}
    for row, (name, record) in enumerate(zip(_cells(sheet, key), records, strict=False)):
        if name and records[rows.setdefault(spelling_key(name), row)] != record:
            raise FimvizError(f"The attributes list {name!r} twice with different values; keep one of the rows.")
    places = pa.array([rows.get(spelling_key(label)) for label in db.labels], pa.int64())
    own = db.item_attributes
    columns = {} if own is None else {name: own[name] for name in own.column_names}
    columns |= {sheet.names[at]: _typed(sheet.column(at)).take(places) for at in others}
    return replace(db, item_attributes=pa.table(columns), amounts=lambda: _without(db.amounts, sheet.names))


def read_taxonomy(db: Transactions, source: Source | None, columns: Sequence[str], keep_unplaced: bool) -> Taxonomy:
    """From a table or a dict of child to parent, or else from the data's item attributes.

    By default every column of names is a level.
    """
    if source is None:
        return build_taxonomy(db.labels, db.labels, _own_levels(db, columns), keep_unplaced)
    if isinstance(source, dict):
        return build_taxonomy(db.labels, [*map(str, source)], [[*map(str, source.values())]], keep_unplaced)
    file = as_file(source)
    # Read as data, a header names no item and does no harm, so it need not be told from a first row.
    sheet = _open(file or source, header=bool(columns) or file is None)
    key = _item_column(sheet, db.labels)
    named = [at for at in range(sheet.width) if at != key and (sheet.width == 2 or _holds_names(sheet, at))]
    above = [_cells(sheet, at) for at in [*map(sheet.find, columns)] or named]
    return build_taxonomy(db.labels, _cells(sheet, key), above, keep_unplaced)


def level_columns(db: Transactions) -> list[str]:
    """The item attributes that may be levels of a taxonomy."""
    return [name for name in text_columns(db.item_attributes) if role_of(name) not in ("item", "item code")]


def _own_levels(db: Transactions, wanted: Sequence[str]) -> list[Cells]:
    otherwise = "give a table of items and their categories with --taxonomy"
    table = db.item_attributes
    names = [find_column(name, text_columns(table), "item attribute", otherwise) for name in wanted] or level_columns(
        db
    )
    if table is None or not names:
        raise FimvizError(f"The data has no column of categories; {otherwise}.")
    return [Column(table[name]).to_arrow().to_pylist() for name in names]


def _open(source: Source, header: bool) -> Sheet:
    sheet = open_sheet(source, ReadOptions(layout="table", header=header))
    if sheet.width < 2:
        raise FimvizError("The second table has one column; it needs the items and at least one column about them.")
    return sheet


def _cells(sheet: Sheet, at: int) -> Cells:
    cells: list[str] = sheet.column(at).to_arrow().to_pylist()
    return cells


def _item_column(sheet: Sheet, items: Sequence[str]) -> int:
    """The column that names the most items of the data."""
    keys = set(map(spelling_key, items))
    names = (sheet.column(at).texts.to_pylist() for at in range(sheet.width))
    matches = [len(keys.intersection(map(spelling_key, texts))) for texts in names]
    if not any(matches):
        raise FimvizError(
            f"No column of the second table names an item of the data, such as {items[0]!r}; give a table of these "
            "items, under a header."
        )
    return matches.index(max(matches))


def _holds_names(sheet: Sheet, at: int) -> bool:
    column = sheet.column(at)
    role = role_of(sheet.heading(at) or column.text(0))
    words = np.isnan(column.numbers) & ~column.blank
    return role not in ("item code", "id", "money") and bool(words[len(words) > 1 :].any())


def _typed(column: Column) -> pa.Array:
    absent = column.where(pa.array([text.lower() in MISSING for text in column.texts.to_pylist()]))
    if (~np.isnan(column.numbers)).sum() * 2 > (~absent).sum():
        return pa.array(column.numbers, from_pandas=True)
    return column.to_arrow()


def _without(table: pa.Table | None, names: Sequence[str]) -> pa.Table | None:
    """An attribute that was given wins over the log's own amounts of that name."""
    return None if table is None else table.select([name for name in table.column_names if name not in names])
