"""Lists and dicts, from Python or from JSON: baskets, records, or columns by name."""

import ast
import json
import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pyarrow as pa

from fimviz.io.column import BLANKS
from fimviz.io.formats.delimited import read_delimited
from fimviz.io.formats.lecture import read_lecture
from fimviz.io.grid import ColumnGrid, RaggedGrid
from fimviz.io.layouts.header import HEAD_ROWS, find_top
from fimviz.io.layouts.words import is_matrix, role_of
from fimviz.io.options import ReadOptions
from fimviz.io.sheet import Dialect, Sheet
from fimviz.model.errors import FimvizError

_PYTHON_LIST = re.compile(rb"\s*(?:\w+\s*=\s*)?(?=\[\s*[\[({])")
_LONGEST_PYTHON_LIST = 1_000_000


def table_sheet(table: pa.Table, format: str) -> Sheet:
    while any(pa.types.is_struct(kind) for kind in table.schema.types):
        table = table.flatten()
    return Sheet(ColumnGrid(table), Dialect(format, tuple(name.strip(BLANKS) for name in table.column_names)))


def read_json(text: bytes, options: ReadOptions, insist: bool) -> Sheet | None:
    """JSON, JSON lines or a pasted Python list. None for other text, unless the file's name promised JSON."""
    pasted = _PYTHON_LIST.match(text)
    if not (insist or pasted or text[:200].lstrip()[:1] in (b"[", b"{")):
        return None
    try:
        value = _parse_json(text.decode())
    except (ValueError, RecursionError) as error:
        value = _parse_python(text[pasted.end() :].decode()) if pasted and len(text) < _LONGEST_PYTHON_LIST else None
        if value is None and (insist or pasted):
            raise FimvizError(f"The file is not valid JSON ({error}); mend it there.") from None
    return None if value is None else read_nested(value, "JSON", options)


def _parse_json(text: str) -> object:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        return json.loads("[" + ",\n".join(filter(str.strip, text.split("\n"))) + "]")
    one_basket = (
        isinstance(value, list) and value and all(map(np.isscalar, value)) and "," not in "".join(map(str, value))
    )
    return [value] if one_basket else value


def _parse_python(text: str) -> object:
    try:
        return ast.literal_eval(text.strip())
    except ValueError, SyntaxError, TypeError, RecursionError, MemoryError:
        return None


def _is_collection(value: object) -> bool:
    return isinstance(value, list | tuple | set | frozenset | np.ndarray)


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else str(int(value) if value.is_integer() else value)
    if isinstance(value, int):
        return str(value)
    if _is_collection(value) or isinstance(value, Mapping):
        raise FimvizError(f"The item {str(value)[:40]} is itself a collection; give each basket as a flat list.")
    return "" if value is None or str(value) in ("<NA>", "NaT") else str(value)


def _basket(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [cell_text(item) for item, quantity in value.items() if quantity and not str(quantity).startswith("-")]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(cell_text, value))
    return [cell_text(value)]


def arrow_cells(values: Sequence[object]) -> pa.Array:
    """Arrow's own reading where the values are of one type, and text where they are mixed."""
    first = next((value for value in values if value), None) if not any(map(_is_collection, values)) else None
    if isinstance(first, Mapping) and all(isinstance(quantity, int | float) for quantity in first.values()):
        return pa.array(map(_basket, values), pa.list_(pa.string()))
    # Among lists, Arrow would take a string for a list of letters.
    if any(isinstance(value, str) for value in values) and any(map(_is_collection, values)):
        return pa.array(map(_basket, values), pa.list_(pa.string()))
    try:
        return pa.array(values, from_pandas=True)
    except pa.ArrowException, OverflowError:
        if any(map(_is_collection, values)):
            return pa.array(map(_basket, values), pa.list_(pa.string()))
        return pa.array(map(cell_text, values), pa.string())


def read_nested(source: object, format: str, options: ReadOptions) -> Sheet:
    try:
        if isinstance(source, Mapping):
            return _read_mapping(source, format, options)
        if isinstance(source, Iterable) and not isinstance(source, str):
            return _read_rows(list(source), format, options)
    except UnicodeEncodeError:
        raise FimvizError("A name in the data is not valid Unicode text; mend or remove it.") from None
    raise FimvizError(f"A {type(source).__name__} holds no transactions; give a file, a table or a list of baskets.")


def _read_rows(rows: Sequence[object], format: str, options: ReadOptions) -> Sheet:
    records = [row for row in rows if isinstance(row, Mapping)]
    if rows and len(records) == len(rows):
        return _read_records(records, format)
    if rows and all(isinstance(row, str) for row in rows):
        text = "\n".join(map(str, rows)).encode()
        return read_lecture(text) or read_delimited(text, options)
    head = [[cell.strip(BLANKS) for cell in _basket(row)] for row in rows[:HEAD_ROWS] if _is_collection(row)]
    if not (options.header or options.layout not in (None, "baskets") or is_matrix(head[1:])):
        return Sheet(RaggedGrid.of_rows(map(_basket, rows)), Dialect(format, layout="baskets"))
    top = find_top(head, options)
    return Sheet(RaggedGrid.of_rows(map(_basket, rows[top.start :])), Dialect(format, top.header, top.titles))


def _read_records(records: Sequence[Mapping[object, object]], format: str) -> Sheet:
    names = list({name: None for record in records for name in record})
    # Records such as {"tea": 2} that name few of many items would make a huge, empty table.
    if len(names) * len(records) > 20 * sum(map(len, records)) and not any(
        role_of(str(name)) == "basket" for name in names
    ):
        return Sheet(RaggedGrid.of_rows(map(_basket, records)), Dialect(format, layout="baskets"))
    columns = [arrow_cells([record.get(name) for record in records]) for name in names]
    return table_sheet(pa.table(columns, list(map(str, names))), format)


def _read_mapping(source: Mapping[object, object], format: str, options: ReadOptions) -> Sheet:
    """A wrapper round the list of transactions, columns by name, or baskets by id."""
    names, data = source.get("columns"), source.get("data")
    if isinstance(names, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        return _read_records([dict(zip(map(str, names), row, strict=False)) for row in data], format)
    lists = [value for value in source.values() if isinstance(value, list) and value]
    lists = [value for value in lists if isinstance(value[0], dict)] or lists
    if len(lists) == 1 and isinstance(lists[0][0], list | dict):
        return _read_rows(lists[0], format, options)
    if columns := _as_columns(source, options):
        return table_sheet(pa.table(list(map(arrow_cells, columns)), list(map(str, source))), format)
    ids, baskets = (
        pa.array(map(str, source), pa.string()),
        pa.array(map(_basket, source.values()), pa.list_(pa.string())),
    )
    return table_sheet(pa.table({"id": ids, "items": baskets}), format)


def _as_columns(source: Mapping[object, object], options: ReadOptions) -> list[list[object]]:
    """The values as columns, if they are of one length and their names or cells say that they are."""
    # pandas writes a column as a mapping from row numbers.
    by_row = all(isinstance(value, Mapping) and "0" in value for value in source.values())
    values = [value.values() if by_row and isinstance(value, Mapping) else value for value in source.values()]
    columns = [list(value) for value in values if isinstance(value, Iterable) and (by_row or _is_collection(value))]
    if len(columns) < len(source) or len(set(map(len, columns))) != 1:
        return []
    named = any(role_of(str(name)) in ("item", "item code") for name in source)
    flags = all(np.isscalar(cell) and cell in (0, 1) for column in columns for cell in column)
    return columns if by_row or named or flags or options.layout not in (None, "baskets") else []
