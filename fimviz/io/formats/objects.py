"""Data that is already in Python: pandas and Arrow tables, and dense and sparse matrices."""

import sys

import numpy as np
import pyarrow as pa
lazy import pandas as pd
lazy from scipy.sparse import csr_array

from fimviz.io.column import Column
from fimviz.io.formats.nested import arrow_cells, read_nested, table_sheet
from fimviz.io.grid import ColumnGrid, RaggedGrid
from fimviz.io.options import ReadOptions
from fimviz.io.sheet import Dialect, Sheet


def read_object(source: object, options: ReadOptions) -> Sheet:
    # An object of pandas or SciPy can exist only once its library is loaded.
    pandas, sparse = sys.modules.get("pandas"), sys.modules.get("scipy.sparse")
    if pandas and isinstance(source, pandas.Series):
        source = source.to_frame("items")
    if pandas and isinstance(source, pandas.DataFrame):
        return _frame_sheet(source)
    if sparse and sparse.issparse(source):
        return _sparse_sheet(sparse.csr_array(source, copy=True))
    if isinstance(source, np.ndarray) and source.ndim == 2 and _is_one_hot(source, options):
        table = pa.table(list(source.T), [str(at) for at in range(source.shape[1])])
        return Sheet(ColumnGrid(table), Dialect("matrix", tuple(table.column_names), layout="one-hot"))
    if isinstance(source, pa.Array | pa.ChunkedArray):
        return table_sheet(pa.table({"items": source}), "Arrow")
    if hasattr(source, "__arrow_c_stream__"):
        return table_sheet(pa.table(source), "Arrow")
    return read_nested(source, "Python", options)


def _is_one_hot(matrix: np.ndarray, options: ReadOptions) -> bool:
    """Numbers with zeros all through them are quantities, not the names of items."""
    if options.layout or matrix.dtype.kind not in "biuf":
        return options.layout == "one-hot"
    return bool(np.isin(matrix, (0, 1)).all() or ((matrix == 0).sum(axis=1) > 1).any())


def _frame_sheet(frame: pd.DataFrame) -> Sheet:
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = []
    for _, cells in frame.items():
        dense = np.asarray(cells) if isinstance(cells.dtype, pd.SparseDtype) else cells
        columns.append(arrow_cells(dense.tolist()) if dense.dtype == object else pa.array(dense, from_pandas=True))
    # A table that was pivoted has names such as ("Quantity", "tea").
    names = [next(filter(str, reversed(name)), "") if isinstance(name, tuple) else name for name in frame]
    table = pa.table(columns, list(map(str, names)))
    # pandas numbers the columns of a file that has no header.
    if names == list(range(len(names))) and not all(map(pa.types.is_primitive, table.schema.types)):
        return Sheet(ColumnGrid(table), Dialect("pandas"))
    return table_sheet(table, "pandas")


def _sparse_sheet(matrix: csr_array) -> Sheet:
    """Items are named by their column, from 0."""
    present = matrix > 0
    grid = RaggedGrid(np.asarray(present.indptr, np.int64), Column(pa.array(present.indices)))
    return Sheet(grid, Dialect("sparse matrix", layout="baskets"))
