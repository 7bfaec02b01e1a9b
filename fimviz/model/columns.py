"""Finding the columns that a request names, among those kept beside the rows or the items."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from fimviz.model.errors import FimvizError
from fimviz.model.names import listed
from fimviz.model.transactions import Transactions, spelling_key
from fimviz.model.types import Floats


def numeric_columns(table: pa.Table | None) -> list[str]:
    return [
        field.name for field in _fields(table) if pa.types.is_floating(field.type) or pa.types.is_integer(field.type)
    ]


def text_columns(table: pa.Table | None) -> list[str]:
    numeric = numeric_columns(table)
    return [field.name for field in _fields(table) if field.name not in numeric]


def match_column(wanted: str, names: Sequence[str]) -> str | None:
    alike = (name for name in names if spelling_key(name) == spelling_key(wanted))
    return wanted if wanted in names else next(alike, None)


def find_column(wanted: str, names: Sequence[str], what: str, otherwise: str) -> str:
    """`what` is the kind of column, and `otherwise` the mend where the data has none of that kind."""
    name = match_column(wanted, names)
    if name is None:
        mend = f"choose {listed([*map(repr, names[:12])], 'or')}" if names else otherwise
        raise FimvizError(f"The data has no {what} {wanted!r}; {mend}.")
    return name


def numbers(table: pa.Table, name: str) -> Floats:
    """NaN where the value is missing or infinite."""
    values = np.asarray(table[name].to_numpy(), np.float64)
    return np.where(np.isfinite(values), values, np.nan)


def row_numbers(db: Transactions, wanted: str) -> tuple[str, Floats]:
    otherwise = "read a table or a till log that has a column of numbers"
    name = find_column(wanted, numeric_columns(db.row_attributes), "numeric column", otherwise)
    return name, numbers(db.row_attributes, name)


def item_numbers(db: Transactions, wanted: str) -> tuple[str, Floats]:
    otherwise = "give a file of items and their values with --attributes"
    name = find_column(wanted, numeric_columns(db.item_attributes), "numeric item attribute", otherwise)
    return name, numbers(db.item_attributes, name)


def without_columns(db: Transactions, columns: Sequence[str]) -> Transactions:
    """Less the `column=value` items that reading made of these columns."""
    prefixes = tuple(f"{column}=" for column in columns)
    kept = tuple(item for item, label in enumerate(db.labels) if not label.startswith(prefixes))
    return db if len(kept) == len(db.labels) else db.project(kept)


def _fields(table: pa.Table | None) -> list[pa.Field]:
    return [] if table is None else list(table.schema)
