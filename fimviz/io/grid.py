"""Rows of cells, held by column when they are of one length, and end to end when they are ragged."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.column import Column
from fimviz.model.item_lists import offsets_of
from fimviz.model.types import Ints

_BATCH_ROWS = 50_000
_FEW_RUNS = 50


@dataclass(frozen=True)
class ColumnGrid:
    table: pa.Table

    @property
    def height(self) -> int:
        return int(self.table.num_rows)

    @property
    def width(self) -> int:
        return int(self.table.num_columns)

    def column(self, at: int) -> Column:
        return Column(self.table.column(at) if at < self.width else pa.nulls(self.height, pa.string()))

    def cells(self, columns: Sequence[int]) -> tuple[Ints, Column]:
        """The cells of these columns, and the row of each."""
        parts = [self.table.column(at) for at in columns if at < self.width]
        if any(part.type != pa.string() for part in parts):
            parts = [Column(Column(part).to_arrow()).cells for part in parts]
        chunks = [chunk for part in parts for chunk in part.chunks]
        return np.tile(np.arange(self.height, dtype=np.int32), len(parts)), Column(
            pa.chunked_array(chunks, pa.string())
        )

    def take(self, rows: Ints) -> ColumnGrid:
        """Arrow joins a table's chunks to take rows from it, but a few unbroken runs need no copy."""
        starts = np.flatnonzero(np.diff(rows, prepend=-2) != 1)
        if not 0 < len(starts) <= _FEW_RUNS:
            return ColumnGrid(self.table.take(rows))
        runs = zip(rows[starts].tolist(), np.diff(starts, append=len(rows)).tolist(), strict=True)
        return ColumnGrid(pa.concat_tables(self.table.slice(*run) for run in runs))

    def head(self, how_many: int) -> list[list[str]]:
        columns = [Column(cells).to_arrow().to_pylist() for cells in self.table.slice(0, how_many).columns]
        return [list(row) for row in zip(*columns, strict=True)]

    def empty_among(self, rows: Ints) -> Ints:
        some = self.take(rows)
        return rows[np.logical_and.reduce([some.column(at).blank for at in range(self.width)])]


@dataclass(frozen=True)
class RaggedGrid:
    """Row i is `values.cells[offsets[i]:offsets[i + 1]]`. One long row does not widen the others."""

    offsets: Ints
    values: Column

    @classmethod
    def of_lists(cls, lists: pa.Array | pa.ChunkedArray) -> RaggedGrid:
        lengths = pc.list_value_length(lists).fill_null(0).to_numpy()
        return cls(offsets_of(lengths), Column(pc.list_flatten(lists)))

    @classmethod
    def of_rows(cls, rows: Iterable[Sequence[str]]) -> RaggedGrid:
        remaining = iter(rows)
        lengths: list[int] = []
        chunks = []
        while batch := list(islice(remaining, _BATCH_ROWS)):
            lengths += map(len, batch)
            chunks.append(pa.array(list(chain.from_iterable(batch)), pa.string()))
        return cls(offsets_of(np.array(lengths, np.int64)), Column(pa.chunked_array(chunks, pa.string())))

    @property
    def height(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def width(self) -> int:
        return int(np.diff(self.offsets).max(initial=0))

    @cached_property
    def owners(self) -> Ints:
        return np.repeat(np.arange(self.height, dtype=np.int32), np.diff(self.offsets))

    def column(self, at: int) -> Column:
        places = self.offsets[:-1] + at
        return Column(self.values.cells.take(pa.array(places, mask=places >= self.offsets[1:])))

    def cells(self, columns: Sequence[int]) -> tuple[Ints, Column]:
        wanted = np.isin(np.arange(self.width), columns)
        if wanted.all():
            return self.owners, self.values
        kept = wanted[np.arange(len(self.owners)) - self.offsets[self.owners]]
        return self.owners[kept], Column(self.values.cells.filter(kept))

    def take(self, rows: Ints) -> RaggedGrid:
        lists = pa.LargeListArray.from_arrays(self.offsets, self.values.cells.combine_chunks())
        return RaggedGrid.of_lists(lists.take(rows))

    def head(self, how_many: int) -> list[list[str]]:
        ends = self.offsets[: how_many + 1].tolist()
        texts = Column(self.values.cells.slice(0, ends[-1])).to_arrow().to_pylist()
        return [texts[ends[row] : ends[row + 1]] for row in range(len(ends) - 1)]

    def empty_among(self, rows: Ints) -> Ints:
        some = self.take(rows)
        return np.delete(rows, some.owners[~some.values.blank])


Grid = ColumnGrid | RaggedGrid
