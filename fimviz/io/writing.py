"""Result tables as text, CSV, JSON or Parquet, a batch at a time."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy from pyarrow import csv, parquet

from fimviz.io.cell_text import defused, joined, json_objects, plain_text, spreadsheet_cells
from fimviz.io.targets import MIME_TYPES, Format, choose_format, open_target, printable
from fimviz.model.errors import FimvizError

__all__ = ["MIME_TYPES", "Format", "open_target", "table_bytes", "write_object", "write_table", "write_text"]

_BATCH_ROWS = 1 << 17
_WIDEST_PADDING = 60


def write_table(table: pa.Table | pa.RecordBatchReader, target: Path | None, format: Format | None = None) -> None:
    """Writes to the file, or to standard output. The format follows the file's suffix unless it is given."""
    chosen = choose_format(format, target)
    with open_target(target) as sink:
        if chosen == "parquet" and sink.isatty():
            raise FimvizError("Parquet is not readable in a terminal; name a file with -o.")
        _WRITERS[chosen](table, sink)


def table_bytes(table: pa.Table, format: Format) -> bytes:
    sink = BytesIO()
    _WRITERS[format](table, sink)
    return sink.getvalue()


def write_text(text: str, target: Path | None) -> None:
    with open_target(target) as sink:
        sink.write(text.encode())


def write_object(record: Mapping[str, object], target: Path | None, format: Format | None = None) -> None:
    """One record: a JSON object, lines of names and values, or a table of one row."""
    chosen = choose_format(format, target)
    if chosen in ("json", "jsonl"):
        indent = 2 if chosen == "json" else None
        write_text(json.dumps(_json_ready(record), ensure_ascii=False, indent=indent) + "\n", target)
    elif chosen == "table":
        write_text(printable(_named_lines(record)), target)
    else:
        write_table(
            pa.Table.from_pylist([{name: value for name, value in record.items() if value != {}}]), target, chosen
        )


def _json_ready(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return _json_ready(value.tolist())
    if isinstance(value, Mapping):
        return {name: _json_ready(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


def _named_lines(record: Mapping[str, object]) -> str:
    width = max(map(len, record), default=0) + 2
    lines = []
    for name, value in record.items():
        values = value if isinstance(value, list | tuple) and value else [value]
        lines += [f"{'' if at else name:<{width}}{_in_words(each)}".rstrip() for at, each in enumerate(values)]
    return "\n".join(lines) + "\n"


def _in_words(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name}: {_in_words(each)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_in_words, value))
    if value is None or value != value:
        return "undefined"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _batches(table: pa.Table | pa.RecordBatchReader) -> Iterator[pa.RecordBatch]:
    for batch in table.to_batches() if isinstance(table, pa.Table) else table:
        for start in range(0, len(batch), _BATCH_ROWS):
            yield batch.slice(start, _BATCH_ROWS)


def _bytes_of(lines: pa.Array) -> pa.Buffer:
    """The strings end to end, as they already lie in memory."""
    offsets = np.frombuffer(lines.buffers()[1], np.int32)
    return lines.buffers()[2][offsets[lines.offset] : offsets[lines.offset + len(lines)]]


def _write_jsonl(table: pa.Table | pa.RecordBatchReader, sink: BinaryIO) -> None:
    for batch in _batches(table):
        sink.write(_bytes_of(json_objects(batch, "\n")))


def _write_json(table: pa.Table | pa.RecordBatchReader, sink: BinaryIO) -> None:
    sink.write(b"[")
    for at, batch in enumerate(_batches(table)):
        sink.write(b",\n" if at else b"\n")
        sink.write(_bytes_of(json_objects(batch, ",\n"))[:-2])
    sink.write(b"\n]\n")


def _write_csv(table: pa.Table | pa.RecordBatchReader, sink: BinaryIO) -> None:
    names = [defused(name) for name in table.schema.names]
    csv.write_csv(pa.table([pa.array([], pa.string())] * len(names), names), sink)
    for batch in _batches(table):
        cells = pa.table([spreadsheet_cells(column) for column in batch.columns], names)
        csv.write_csv(cells, sink, csv.WriteOptions(include_header=False, batch_size=_BATCH_ROWS))


def _write_parquet(table: pa.Table | pa.RecordBatchReader, sink: BinaryIO) -> None:
    # Arrow's own schema is left out, so that every reader sees item lists as plain lists of text.
    with parquet.ParquetWriter(sink, table.schema, store_schema=False, write_page_checksum=True) as writer:
        writer.add_key_value_metadata(table.schema.metadata or {})
        for batch in _batches(table):
            writer.write_batch(batch)


def _write_aligned(table: pa.Table | pa.RecordBatchReader, sink: BinaryIO) -> None:
    names = [printable(name) for name in table.schema.names]
    numeric = [pa.types.is_integer(kind) or pa.types.is_floating(kind) for kind in table.schema.types]
    widths = [len(name) for name in names]

    def write(columns: list[pa.Array]) -> None:
        padded = [
            (pc.utf8_lpad if right else pc.utf8_rpad)(column, width)
            for column, width, right in zip(columns, widths, numeric, strict=True)
        ]
        sink.write(_bytes_of(joined(pc.ascii_rtrim(pc.binary_join_element_wise(*padded, "  "), " "), "\n")))

    texts = ([plain_text(column) for column in batch.columns] for batch in _batches(table))
    first = next(texts, [])
    for at, column in enumerate(first):
        widths[at] = max(widths[at], min(_WIDEST_PADDING, pc.max(pc.utf8_length(column)).as_py()))
    write([pa.array([name]) for name in names])
    if first:
        write(first)
    for columns in texts:
        write(columns)


_WRITERS: dict[Format, Callable[[pa.Table | pa.RecordBatchReader, BinaryIO], None]] = {
    "table": _write_aligned,
    "csv": _write_csv,
    "json": _write_json,
    "jsonl": _write_jsonl,
    "parquet": _write_parquet,
}
