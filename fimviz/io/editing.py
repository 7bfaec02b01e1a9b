"""Transactions as a table to look at, to download or to edit, and an edited table as a file again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from io import BytesIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy from pyarrow import csv

from fimviz.io.column import Column
from fimviz.io.options import ReadOptions
from fimviz.model.transactions import Transactions

MOST_EDITED_ROWS, MOST_EDITED_COLUMNS = 200, 40
_WEIGHT = "Freq"


def basket_table(db: Transactions, most: int | None = None) -> pa.Table:
    """A row for each basket, in a form that reads back as the same data."""
    part = db.take(np.arange(min(len(db), most or len(db))))
    columns = {"id": part.row_ids, "items": part.rows.to_arrow(db.labels)}
    return pa.table(columns | ({_WEIGHT: part.weights} if db.total != len(db) else {}))


@dataclass(frozen=True, eq=False)
class Editable:
    """`table` has an id, then a tick for each item or a value for each attribute. `options` read it back."""

    table: pa.Table
    options: ReadOptions

    def to_csv(self, edited: pa.Table) -> bytes:
        """A new row gets the next number, no ticks and a weight of one."""
        columns = {name: edited[name].cast(self.table[name].type) for name in self.table.column_names}
        for name in self.options.item if self.options.layout == "one-hot" else ():
            columns[name] = columns[name].fill_null(False).cast(pa.int8())
        if self.options.weight:
            columns[self.options.weight] = columns[self.options.weight].fill_null(1)
        numbers = pa.array(np.arange(1, len(edited) + 1)).cast(pa.string())
        (ids,) = self.options.id
        columns[ids] = pc.if_else(Column(columns[ids]).blank, numbers, columns[ids])
        sink = BytesIO()
        csv.write_csv(pa.table(columns), sink)
        return sink.getvalue()


def editable(db: Transactions, more_items: Sequence[str] = ()) -> Editable | None:
    """None for data that is too large for a grid. `more_items` get a column with no ticks."""
    if len(db) > MOST_EDITED_ROWS:
        return None
    facts = (
        {}
        if db.row_attributes is None
        else dict(zip(db.row_attributes.column_names, db.row_attributes.columns, strict=True))
    )
    described = [name for name in facts if any(label.startswith(f"{name}=") for label in db.labels)]
    is_table = all(label.startswith(tuple(f"{name}=" for name in described)) for label in db.labels)
    cells = {name: facts[name] for name in described} if is_table else _ticks(db, more_items)
    if len(cells) > MOST_EDITED_COLUMNS:
        return None
    beside = {name: column for name, column in facts.items() if name not in cells}
    ids, weight = _unused("id", [*cells, *beside]), _unused(_WEIGHT, [*cells, *beside])
    weighted = is_table or db.total != len(db)
    names = pa.array([db.row_name(row) for row in range(len(db))], pa.string())
    options = ReadOptions(
        layout="table" if is_table else "one-hot",
        id=(ids,),
        item=tuple(cells),
        weight=weight if weighted else None,
        ignore=tuple(beside),
        keep_case=True,
        header=True,
        skip_rows=0,
        separator=",",
    )
    return Editable(pa.table({ids: names, **cells, **({weight: db.weights} if weighted else {}), **beside}), options)


def _ticks(db: Transactions, more_items: Sequence[str]) -> dict[str, pa.Array]:
    labels = db.labels[: MOST_EDITED_COLUMNS + 1]
    ticks = {label: pa.array(db.rows.how_many_of([item]) > 0) for item, label in enumerate(labels)}
    return {label: pa.array([False] * len(db)) for label in more_items} | ticks


def _unused(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name += "_"
    return name
