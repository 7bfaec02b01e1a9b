"""A Parquet file as runs of rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

BLOCK_VALUES = 4_000_000
_BUFFER_BYTES = 1 << 20


class ParquetFile:
    """Row groups are read by the workers. One that is too large for a block is read here, in order.

    `root` is the folder that was asked for. Folders such as day=2024-05-01 below it are columns of the file.
    """

    def __init__(self, path: Path, root: Path) -> None:
        self.path = path
        folders = (name.partition("=") for name in path.relative_to(root).parent.parts)
        self._constants = {name: unquote(value) for name, sign, value in folders if sign}
        with pq.ParquetFile(path) as file:
            groups = [file.metadata.row_group(at) for at in range(file.num_row_groups)]
            self._names = file.schema_arrow.names
        self._rows = [group.num_rows for group in groups]
        self._values = [sum(group.column(at).num_values for at in range(group.num_columns)) for group in groups]

    @property
    def size_in_blocks(self) -> float:
        return sum(self._values) / BLOCK_VALUES

    def samples(self, count: int, values: int) -> list[pa.Table]:
        """The first rows of up to `count` row groups from all over the file."""
        filled = np.flatnonzero(self._rows)
        chosen = np.unique(filled[np.arange(count) * len(filled) // count]).tolist() if len(filled) else []
        return [next(self._batches(group, values * count // len(chosen), None)) for group in chosen]

    def blocks(self, wanted: Sequence[str]) -> Iterator[tuple[int, Callable[[], pa.Table]]]:
        """The first row of each block, and how to fetch it. Only the `wanted` columns are read, if all are there."""
        stored = [name for name in wanted if name not in self._constants]
        columns = stored if stored and set(stored) <= set(self._names) else None
        row = 0
        block_of = np.cumsum(self._values) // BLOCK_VALUES
        oversized = np.array(self._values) > 2 * BLOCK_VALUES
        for (_, split), run in groupby(range(len(self._rows)), lambda at: (block_of[at], oversized[at])):
            groups = list(run)
            if split:
                for table in self._batches(groups[0], BLOCK_VALUES, columns):
                    yield row, partial(pa.table, table)
                    row += len(table)
            else:
                yield row, partial(_read_groups, self.path, groups, columns, self._constants)
                row += sum(self._rows[group] for group in groups)

    def _batches(self, group: int, values: int, columns: list[str] | None) -> Iterator[pa.Table]:
        rows = max(1, self._rows[group] * values // self._values[group])
        with pq.ParquetFile(self.path, buffer_size=_BUFFER_BYTES, pre_buffer=False) as file:
            for batch in file.iter_batches(min(rows, self._rows[group]), [group], columns):
                yield _with_constants(pa.Table.from_batches([batch]), self._constants)


def _read_groups(path: Path, groups: list[int], columns: list[str] | None, constants: Mapping[str, str]) -> pa.Table:
    with pq.ParquetFile(path) as file:
        return _with_constants(file.read_row_groups(groups, columns, use_threads=False), constants)


def _with_constants(table: pa.Table, constants: Mapping[str, str]) -> pa.Table:
    for name, value in constants.items():
        if name not in table.column_names:
            table = table.append_column(name, pa.repeat(value, len(table)))
    return table
