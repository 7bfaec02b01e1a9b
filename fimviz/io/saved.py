"""The saved result: a Parquet table of itemsets or rules, with a header that lets it stand without the raw data."""

import json
import os
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.item_lists import ItemLists
from fimviz.model.transactions import Transactions
from fimviz.model.types import KINDS, Ints
from fimviz.results.itemsets import Itemsets
from fimviz.results.qualified import Estimate, Selection
from fimviz.results.rules import Rules

FORMAT_VERSION = 1
HEADER_KEY = b"fimviz"
MAX_VALUES = 500_000_000

SavedSource = str | os.PathLike[str] | bytes
Header = dict[str, Any]


def saved_table(result: Itemsets | Rules, table: pa.Table | None = None) -> pa.Table:
    """The table to write as Parquet. `table` is the result row for row, where it has columns of the caller's."""
    table = result.to_arrow() if table is None else table
    header: Header = {
        "format": FORMAT_VERSION,
        "rows": len(result),
        "transactions": int(result.total),
        "min_count": int(result.min_count),
    }
    if isinstance(result, Rules):
        header |= {"content": "rules", "min_confidence": str(result.min_confidence)}
        sides = {"antecedent_count": result.antecedent_counts, "consequent_count": result.consequent_counts}
        for name, counts in sides.items():
            table = table if name in table.column_names else table.append_column(name, pa.array(counts))
    else:
        header |= {"content": "itemsets", "kind": result.kind, "max_len": result.max_len}
        header["selection"] = isinstance(result, Selection)
    if isinstance(result, Estimate):
        header["approximate"] = {"epsilon": result.epsilon, "delta": result.delta, "sample_size": result.sample_size}
    return table.replace_schema_metadata({HEADER_KEY: json.dumps(header)})


def is_saved(source: SavedSource) -> bool:
    """Whether this is a Parquet file with our header, as against transactions."""
    # A pipe can be read only once.
    if not isinstance(source, bytes) and not os.path.isfile(source):  # noqa: PTH113
        return False
    try:
        with _open(source) as file:
            return HEADER_KEY in (file.metadata.metadata or {})
    except OSError, ValueError, pa.ArrowException:
        return False


def read_saved(source: SavedSource, max_values: int = MAX_VALUES) -> Itemsets | Rules:
    """`max_values` bounds the table once unpacked: its numbers and the items of all its sets."""
    name = "The file" if isinstance(source, bytes) else os.fspath(source)
    if not isinstance(source, bytes) and not Path(source).is_file():
        raise FimvizError(f"There is no file {name}; check the path.")
    try:
        with _open(source) as file:
            header = _header(file, name)
            if _value_count(file) > max_values:
                raise TooLargeError(
                    f"{name} holds more than {max_values:,} values, the limit; save it at a higher threshold."
                )
            groups = map(file.read_row_group, range(file.num_row_groups))
            table = pa.concat_tables([file.schema_arrow.empty_table(), *groups])
        if len(table) != header["rows"]:
            raise ValueError("rows were added or removed")
        readers: dict[str, Callable[[pa.Table, Header], Itemsets | Rules]] = {"itemsets": _itemsets, "rules": _rules}
        return readers[header["content"]](table, header)
    except FimvizError:
        raise
    except (OSError, ValueError, LookupError, TypeError, ArithmeticError, pa.ArrowException) as error:
        raise FimvizError(
            f"{name} is damaged or is not a saved fimviz result; write it again with -o result.parquet."
        ) from error


def _open(source: SavedSource) -> pq.ParquetFile:
    stream = pa.BufferReader(source) if isinstance(source, bytes) else pa.OSFile(os.fspath(source))
    return pq.ParquetFile(stream, page_checksum_verification=True)


def _header(file: pq.ParquetFile, name: str) -> Header:
    header: Header = json.loads(file.metadata.metadata[HEADER_KEY])
    if header["format"] > FORMAT_VERSION:
        raise FimvizError(
            f"{name} was saved in format {header['format']} by a newer fimviz, and this one reads up to format "
            f"{FORMAT_VERSION}; upgrade fimviz to open it."
        )
    if not all(type(header[key]) is int and header[key] >= 1 for key in ("transactions", "min_count")):
        raise ValueError("the thresholds are not counts")
    return header


def _value_count(file: pq.ParquetFile) -> int:
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    return sum(group.column(at).num_values for group in groups for at in range(group.num_columns))


def _itemsets(table: pa.Table, header: Header) -> Itemsets:
    if header["kind"] not in KINDS:
        raise ValueError("unknown kind")
    labels, sets = _lists(table["items"].chunks)
    max_len = None if header["max_len"] is None else int(header["max_len"])
    fields = (sets, _counts(table["count"], header), labels, header["transactions"], header["min_count"])
    if "approximate" in header:
        return Estimate(*fields, header["kind"], max_len, **header["approximate"])
    return (Selection if header["selection"] else Itemsets)(*fields, header["kind"], max_len)


def _rules(table: pa.Table, header: Header) -> Rules:
    labels, sides = _lists(table["antecedent"].chunks + table["consequent"].chunks)
    rules = np.arange(len(table))
    return Rules(
        antecedents=sides.take(rules),
        consequents=sides.take(rules + len(table)),
        counts=_counts(table["count"], header),
        antecedent_counts=_counts(table["antecedent_count"], header),
        consequent_counts=_counts(table["consequent_count"], header),
        labels=labels,
        total=header["transactions"],
        min_count=header["min_count"],
        min_confidence=Fraction(*map(int, header["min_confidence"].split("/"))),
    )


def _counts(column: pa.ChunkedArray, header: Header) -> Ints:
    counts: Ints = column.cast(pa.int64()).fill_null(0).to_numpy().copy()
    if len(counts) and not 1 <= counts.min() <= counts.max() <= header["transactions"]:
        raise ValueError("a count is out of range")
    return counts


def _lists(chunks: list[pa.Array]) -> tuple[tuple[str, ...], ItemLists]:
    column = pa.chunked_array(chunks)
    names = pc.dictionary_encode(pc.list_flatten(column)).unify_dictionaries().combine_chunks()
    owners = np.repeat(np.arange(len(column)), pc.list_value_length(column).to_numpy())
    read = Transactions.from_pairs(owners, names.indices.to_numpy(), names.dictionary.to_pylist(), len(column))
    return read.labels, read.rows
