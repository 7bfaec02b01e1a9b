"""A source as named columns of cells: what every format is turned into."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa

from fimviz.io.column import Column
from fimviz.io.grid import Grid
from fimviz.io.options import Layout
from fimviz.model.errors import FimvizError
from fimviz.model.names import listed
from fimviz.model.transactions import spelling_key
from fimviz.model.types import Bools, Ints


@dataclass(frozen=True)
class Dialect:
    """How a source is written. It is small, and enough to read any later block of the same file.

    `head_lines` lines come before the data. A format may fix the `layout`, declare which columns are `nominal` or
    `set_aside`, and give `item_names` for the numbers that stand for items.
    """

    format: str
    header: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    head_lines: int = 0
    sheet: str | None = None
    other_sheets: tuple[str, ...] = ()
    layout: Layout | None = None
    nominal: frozenset[int] = frozenset()
    set_aside: frozenset[int] = frozenset()
    item_names: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Sheet:
    """`dropped` counts the rows that were left out, by reason. `kept` says where the others stood among them all."""

    grid: Grid
    dialect: Dialect
    dropped: Mapping[str, int] = field(default_factory=dict)
    kept: Ints | None = None
    # A copy with another dialect keeps them, as coding a long column is the slowest part of reading.
    _columns: dict[int, Column] = field(default_factory=dict)

    @property
    def height(self) -> int:
        return self.grid.height

    @property
    def width(self) -> int:
        return max(self.grid.width, len(self.dialect.header))

    @property
    def has_header(self) -> bool:
        return bool(self.dialect.header)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Distinct names. A column without one is "column 3"."""
        names: dict[str, None] = {}
        for at in range(self.width):
            name = self.heading(at) or f"column {at + 1}"
            while name in names:
                name = f"{name} ({at + 1})"
            names[name] = None
        return tuple(names)

    def heading(self, at: int) -> str:
        return self.dialect.header[at] if at < len(self.dialect.header) else ""

    def column(self, at: int) -> Column:
        if at not in self._columns:
            self._columns[at] = self.grid.column(at)
        return self._columns[at]

    def find(self, wanted: str | int) -> int:
        """The column with this name, in any letter case, or with this number from 1."""
        name = str(wanted)
        if name in self.names:
            return self.names.index(name)
        keys = [spelling_key(known) for known in self.names]
        if spelling_key(name) in keys:
            return keys.index(spelling_key(name))
        if name.isdecimal() and 1 <= int(name) <= self.width:
            return int(name) - 1
        if not self.has_header:
            raise FimvizError(
                f"There is no column {name!r}, as no header was found; give a number from 1 to {self.width}, "
                "or add --header."
            )
        known = [repr(known) for known in self.names[:12]] + ["more"] * (self.width > 12)
        raise FimvizError(f"There is no column {name!r}; the columns are {listed(known)}.")

    def row_number(self, row: int) -> int:
        """The row's number in the source, for a message."""
        return self.dialect.head_lines + int(row if self.kept is None else self.kept[row]) + 1

    def refuse_cells(self, at: int, faulty: Bools, why: str) -> None:
        """Names the first faulty cell of a column, if there is one."""
        if faulty.any():
            row = int(faulty.argmax())
            text = self.column(at).text(row)[:60]
            raise FimvizError(f"Row {self.row_number(row):,} has {text!r} in {self.names[at]}, {why}.")

    def without(self, unwanted: Mapping[str, Ints]) -> Sheet:
        """The sheet less these rows, each counted under its reason."""
        counts = {reason: len(rows) for reason, rows in unwanted.items() if len(rows)}
        if not counts:
            return self
        keep = np.ones(self.height, np.bool_)
        keep[np.concatenate(list(unwanted.values()))] = False
        kept = np.flatnonzero(keep)
        dropped = {**self.dropped, **{reason: self.dropped.get(reason, 0) + count for reason, count in counts.items()}}
        return Sheet(self.grid.take(kept), self.dialect, dropped, kept if self.kept is None else self.kept[kept])

    def to_arrow(self) -> pa.Table:
        return pa.table([self.column(at).to_arrow() for at in range(self.width)], self.names)
