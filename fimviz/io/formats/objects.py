"""Data that is already in Python, or came from JSON: tables, matrices, and lists or dicts of baskets."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from fimviz.io.column import BLANKS, Column
from fimviz.io.formats.delimited import read_delimited
from fimviz.io.formats.lecture import read_lecture
from fimviz.io.grid import ColumnGrid, RaggedGrid
from fimviz.io.layouts.words import role_of
from fimviz.io.options import ReadOptions
from fimviz.io.sheet import Dialect, Sheet
from fimviz.model.errors import FimvizError

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array


def read_object(source: object, options: ReadOptions) -> Sheet:
    # An object of pandas or SciPy can exist only once its library is loaded.
    pandas, sparse = sys.modules.get("pandas"), sys.modules.get("scipy.sparse")
    if pandas and isinstance(source, pandas.Series):
        source = source.to_frame("items")
    if pandas and isinstance(source, pandas.DataFrame):
        return table_sheet(_frame_table(source), "pandas")
    if sparse and sparse.issparse(source):
        return _sparse_sheet(sparse.csr_array(source, copy=True))
    if isinstance(source, np.ndarray) and source.ndim == 2 and _is_one_hot(source, options):
        table = pa.table(list(source.T), [str(at) for at in range(source.shape[1])])
        return Sheet(ColumnGrid(table), Dialect("matrix", tuple(table.column_names), layout="one-hot"))
    if isinstance(source, pa.Array | pa.ChunkedArray):
        return table_sheet(pa.table({"items": source}), "Arrow")
    if hasattr(source, "__arrow_c_stream__"):
        return table_sheet(pa.table(source), "Arrow")
    return _read_nested(source, "Python", options)


def table_sheet(table: pa.Table, format: str) -> Sheet:
    while any(pa.types.is_struct(kind) for kind in table.schema.types):
        table = table.flatten()
    header = tuple(name.strip(BLANKS) for name in table.column_names)
    return Sheet(ColumnGrid(table), Dialect(format, header))


def read_json(text: bytes, options: ReadOptions, insist: bool) -> Sheet | None:
    """One JSON value, or one on each line. None for other text, unless the file's name promised JSON."""
    if not insist and text[:200].lstrip()[:1] not in (b"[", b"{"):
        return None
    try:
        values = _json_values(text.decode())
    except (ValueError, RecursionError) as error:
        if not insist:
            return None
        raise FimvizError(f"The file is not valid JSON ({error}); mend it there.") from None
    lone_row = isinstance(values[0], list) and not any(isinstance(each, list | dict | str) for each in values[0])
    return _read_nested(values if len(values) > 1 or (lone_row and values[0]) else values[0], "JSON", options)


def _json_values(text: str) -> list[object]:
    try:
        return [json.loads(text)]
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    values: list[object] = json.loads("[" + ",\n".join(filter(str.strip, text.split("\n"))) + "]")
    return values


def _is_one_hot(matrix: np.ndarray, options: ReadOptions) -> bool:
    return options.layout == "one-hot" or (matrix.dtype.kind in "biuf" and bool(np.isin(matrix, (0, 1)).all()))


def _frame_table(frame: pd.DataFrame) -> pa.Table:
    import pandas as pd

    if not isinstance(frame.index, pd.RangeIndex) and any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = []
    for _, cells in frame.items():
        dense = np.asarray(cells) if isinstance(cells.dtype, pd.SparseDtype) else cells
        columns.append(_cells(dense.tolist()) if cells.dtype == object else pa.array(dense, from_pandas=True))
    # A table that was pivoted has names such as ("Quantity", "tea").
    names = [
        str([part for part in name if part != ""][-1] if isinstance(name, tuple) else name) for name in frame.columns
    ]
    return pa.table(columns, names)


def _sparse_sheet(matrix: csr_array) -> Sheet:
    """Items are named by their column, from 0."""
    present = matrix > 0
    grid = RaggedGrid(np.asarray(present.indptr, np.int64), Column(pa.array(present.indices)))
    return Sheet(grid, Dialect("sparse matrix", layout="baskets"))


def _is_collection(value: object) -> bool:
    return isinstance(value, list | tuple | set | frozenset | np.ndarray)


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else str(int(value) if value.is_integer() else value)
    if _is_collection(value) or isinstance(value, Mapping):
        raise FimvizError(f"The item {str(value)[:40]} is itself a collection; give each basket as a flat list.")
    return "" if value is None or str(value) in ("<NA>", "NaT") else str(value)


def _basket(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [cell_text(item) for item, quantity in value.items() if quantity and not str(quantity).startswith("-")]
    return (
        list(map(cell_text, value))
        if isinstance(value, Iterable) and not isinstance(value, str)
        else [cell_text(value)]
    )


def _cells(values: Sequence[object]) -> pa.Array:
    """Arrow's own reading where the values are of one type, and text where they are mixed."""
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError):
        if any(map(_is_collection, values)):
            return pa.array(map(_basket, values), pa.list_(pa.string()))
        return pa.array(map(cell_text, values), pa.string())


def _read_nested(source: object, format: str, options: ReadOptions) -> Sheet:
    if isinstance(source, Mapping):
        return _read_mapping(source, format, options)
    if not isinstance(source, Iterable) or isinstance(source, str):
        raise FimvizError(
            f"A {type(source).__name__} holds no transactions; give a file, a table or a list of baskets."
        )
    rows = list(source)
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = list({name: None for row in rows for name in row})
        columns = [_cells([row.get(name) for row in rows]) for name in names]
        return table_sheet(pa.table(columns, list(map(str, names))), format)
    if rows and all(isinstance(row, str) for row in rows):
        text = "\n".join(rows).encode()
        return read_lecture(text) or read_delimited(text, options)
    grid = RaggedGrid.of_rows(map(_basket, rows))
    return Sheet(grid, Dialect(format, layout="baskets"))


def _read_mapping(source: Mapping[object, object], format: str, options: ReadOptions) -> Sheet:
    """Baskets by id, columns by name, or a wrapper round the list of transactions."""
    columns, data = source.get("columns"), source.get("data")
    if isinstance(columns, list) and isinstance(data, list):
        return _read_nested([dict(zip(columns, row, strict=False)) for row in data], format, options)
    lists = {name: value for name, value in source.items() if isinstance(value, list) and value}
    tables = [value for value in lists.values() if isinstance(value[0], list | dict)]
    if len(tables) == 1 == len(lists):
        return _read_nested(tables[0], format, options)
    values = [list(value.values()) if isinstance(value, Mapping) else value for value in source.values()]
    even = [list(value) for value in values if isinstance(value, list | tuple | np.ndarray)]
    flags = all(cell in (0, 1) for value in even for cell in value if not _is_collection(cell))
    named = any(role_of(str(name)) in ("item", "item code") for name in source)
    by_column = (
        named
        or options.layout not in (None, "baskets")
        or (flags and not isinstance(next(iter(source.values()), 0), Mapping))
    )
    if len(even) == len(source) and len(set(map(len, even))) == 1 and by_column:
        return table_sheet(pa.table(list(map(_cells, even)), list(map(str, source))), format)
    baskets = pa.array(map(_basket, source.values()), pa.list_(pa.string()))
    return table_sheet(pa.table({"id": pa.array(map(str, source), pa.string()), "items": baskets}), format)
