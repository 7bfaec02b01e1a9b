"""A number for each transaction: one of its columns, or an aggregate of an item attribute over its items."""

from dataclasses import dataclass

import numpy as np

from fimviz.model.aggregates import Aggregate, Bound, Ratios, aggregate_over, split_call, split_comparison
from fimviz.model.columns import (
    item_numbers,
    match_column,
    numbers,
    numeric_columns,
    row_numbers,
    text_columns,
)
from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.transactions import Transactions, spelling_key
from fimviz.model.types import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Quantity:
    """`ratios` has the exact value for each of `rows`; the other rows of the `row_count` have none."""

    name: str
    rows: Ints
    ratios: Ratios
    row_count: int

    @classmethod
    def parse(cls, text: str, db: Transactions) -> Quantity:
        """ "age", "sum(price)", or "mean(price of wine, beer)", where a name may also be a category of items.

        "mean(age)" and "sum(age)" name the column too, as a conclusion speaks of it.
        """
        columns, call = numeric_columns(db.row_attributes), split_call(text)
        if call is None or match_column(text, columns):
            return cls._of_column(db, text.strip())
        aggregate, subject = call
        per_item = [*numeric_columns(db.item_attributes), *numeric_columns(db.amounts)]
        if aggregate in ("mean", "sum") and (match_column(subject, columns) or not per_item):
            return cls._of_column(db, subject)
        if match_column(subject, per_item):
            return cls._over_items(db, aggregate, subject, "")
        attribute, _, group = subject.partition(" of ")
        return cls._over_items(db, aggregate, attribute.strip(), group.strip())

    @classmethod
    def _of_column(cls, db: Transactions, wanted: str) -> Quantity:
        name, values = row_numbers(db, wanted)
        rows = np.flatnonzero(~np.isnan(values))
        return cls(name, rows, Ratios.of(values[rows]), len(db))

    @classmethod
    def _over_items(cls, db: Transactions, aggregate: Aggregate, attribute: str, group: str) -> Quantity:
        attribute, values = _entry_values(db, attribute)
        chosen = np.isin(db.rows.items, _group_items(db, group)) if group else np.ones(len(values), np.bool_)
        owners, values = db.rows.owners[chosen], values[chosen]
        known = np.bincount(owners[np.isnan(values)], minlength=len(db)) == 0
        if aggregate == "sum":
            # A sum over nothing is 0, while a mean over nothing is no value.
            owners, values = np.append(owners, np.arange(len(db))), np.append(values, np.zeros(len(db)))
        entries = np.flatnonzero(known[owners])
        entries = entries[np.argsort(owners[entries], kind="stable")]
        rows, lengths = np.unique(owners[entries], return_counts=True)
        ratios = aggregate_over(ItemLists(offsets_of(lengths), np.arange(len(entries))), values[entries], aggregate)
        return cls(f"{aggregate}({attribute}{f' of {group}' if group else ''})", rows, ratios, len(db))

    @property
    def values(self) -> Floats:
        """NaN for a row without a value."""
        values = np.full(self.row_count, np.nan)
        values[self.rows] = self.ratios.to_floats()
        return values

    def meets(self, bound: Bound) -> Bools:
        meets = np.zeros(self.row_count, np.bool_)
        meets[self.rows] = bound.admits(self.ratios)
        return meets


def quantity_names(db: Transactions) -> list[str]:
    """The plainest quantities that the data offers."""
    per_item = dict.fromkeys([*numeric_columns(db.amounts), *numeric_columns(db.item_attributes)])
    return [*numeric_columns(db.row_attributes), *(f"{kind}({name})" for name in per_item for kind in ("sum", "mean"))]


def condition(text: str, db: Transactions) -> tuple[str, Bools]:
    """The tidy wording of a condition such as "sum(price) > 50", and the rows that meet it."""
    subject, bound = split_comparison(text)
    quantity = Quantity.parse(subject, db)
    return f"{quantity.name} {bound}", quantity.meets(bound)


def _entry_values(db: Transactions, wanted: str) -> tuple[str, Floats]:
    """What each line of the log says, or else the item's attribute."""
    if name := match_column(wanted, numeric_columns(db.amounts)):
        return name, numbers(db.amounts, name)
    name, values = item_numbers(db, wanted)
    return name, values[db.rows.items]


def _group_items(db: Transactions, group: str) -> list[int]:
    members: dict[str, list[int]] = {}
    table = db.item_attributes
    for column in [db.labels, *(table[name].to_pylist() for name in text_columns(table) if table is not None)]:
        for item, name in enumerate(column):
            members.setdefault(spelling_key(str(name)), []).append(item)
    names = [group] if spelling_key(group) in members else group.split(",")
    return [item for name in names for item in members.get(spelling_key(name)) or db.itemset([name])]
