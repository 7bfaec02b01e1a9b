"""Ways to split transactions into strata: by a column, or by whether they hold an item."""

import difflib
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
lazy import pyarrow.compute as pc

from fimviz.model.errors import FimvizError
from fimviz.model.names import listed, natural_key
from fimviz.model.transactions import Transactions, spelling_key
from fimviz.model.types import Ints, Itemset

MISSING = "(missing)"
# A numeric column with more values than this is split by the intervals that it was read as.
_FEW_VALUES = 20


@dataclass(frozen=True, eq=False)
class Split:
    """Row r lies in stratum `levels[codes[r]]`. `items` are those that the split is made from."""

    name: str
    levels: tuple[str, ...]
    codes: Ints
    items: Itemset = ()


def item_columns(db: Transactions) -> dict[str, Itemset]:
    """The `column=value` items of each column. No row holds two items of one column."""
    named: dict[str, list[int]] = {}
    for item, label in enumerate(db.labels):
        column, sign, _ = label.partition("=")
        if column and sign:
            named.setdefault(column, []).append(item)
    column_of = np.full(len(db.labels), -1)
    for at, items in enumerate(named.values()):
        column_of[items] = at
    columns = column_of[db.rows.items]
    pairs = np.sort((db.rows.owners * len(named) + columns)[columns >= 0])
    repeated = set(np.unique(pairs[1:][np.diff(pairs) == 0] % max(1, len(named))).tolist())
    return {column: tuple(items) for at, (column, items) in enumerate(named.items()) if at not in repeated}


def column_names(db: Transactions) -> list[str]:
    kept = [] if db.row_attributes is None else db.row_attributes.column_names
    return list(dict.fromkeys([*item_columns(db), *kept]))


def split_by(db: Transactions, by: str) -> Split:
    """`by` names a column or an item. Where it names both, it is the column."""
    columns = column_names(db)
    spelled = {spelling_key(name): name for name in columns}
    if by in columns or (by not in db.labels and spelling_key(by) in spelled):
        return split_by_column(db, by if by in columns else spelled[spelling_key(by)], item_columns(db))
    try:
        return split_by_item(db, db.itemset([by])[0])
    except FimvizError:
        if not columns:
            raise
        near = difflib.get_close_matches(by, [*columns, *db.labels], n=3)
        mend = f"did you mean {listed([*map(repr, near)], 'or')}?"
        raise FimvizError(
            f"The data has no column or item {by!r}; "
            + (mend if near else f"its columns include {listed([*map(repr, columns[:12])])}.")
        ) from None


def split_by_item(db: Transactions, item: int) -> Split:
    label = db.labels[item]
    return Split(label, (f"with {label}", f"without {label}"), 1 - db.rows.how_many_of([item]), (item,))


def split_by_column(db: Transactions, column: str, items_of: dict[str, Itemset]) -> Split:
    items = items_of.get(column, ())
    if db.row_attributes is not None and column in db.row_attributes.column_names:
        values = db.row_attributes[column]
        if not items or (pa.types.is_floating(values.type) and len(values.unique()) <= _FEW_VALUES):
            return Split(column, *_value_levels(values), items)
    level_of = np.full(len(db.labels), -1)
    level_of[list(items)] = np.arange(len(items))
    entries = np.flatnonzero(level_of[db.rows.items] >= 0)
    codes = np.full(len(db), len(items))
    codes[np.searchsorted(db.rows.offsets, entries, side="right") - 1] = level_of[db.rows.items[entries]]
    return Split(column, (*(db.labels[item].partition("=")[2] for item in items), MISSING), codes, items)


def _value_levels(values: pa.ChunkedArray) -> tuple[tuple[str, ...], Ints]:
    distinct = values.unique().drop_null().sort()
    texts = distinct.cast(pa.string()).to_pylist()
    if not pa.types.is_floating(values.type):
        order = sorted(range(len(texts)), key=lambda at: natural_key(texts[at]))
        distinct, texts = distinct.take(np.array(order, np.int64)), [texts[at] for at in order]
    return (*texts, MISSING), pc.index_in(values, distinct).fill_null(len(texts)).to_numpy()
