"""A log of customer, time and item as sequences, and back."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.layouts.words import Role, role_of
from fimviz.io.options import ReadOptions
from fimviz.io.times import DateOrder, time_ranks
from fimviz.model.errors import FimvizError
from fimviz.model.names import listed, natural_key
from fimviz.model.sequences import Sequences
from fimviz.model.transactions import Transactions

# How to read the table that `as_log` gives.
LOG_READING = ReadOptions(layout="long", id=("customer", "time"), item=("item",), keep_case=True)


def customer_columns(names: Sequence[str]) -> list[str]:
    """The columns whose names say that they tell whose sequence a line belongs to."""
    return _named(names, "customer") or _named(names, "id")


def time_columns(names: Sequence[str]) -> list[str]:
    """The columns whose names say that they tell the time: a date before a time of day."""
    return sorted(_named(names, "time"), key=lambda name: "dat" not in name.casefold())


def choose_columns(names: Sequence[str], customer: str | None, time: Sequence[str]) -> tuple[str, list[str]]:
    """What was not given is taken from the names, if they leave no doubt."""
    customers, times = [customer] if customer else customer_columns(names), list(time) or time_columns(names)
    one_moment = bool(time) or len(times) == 1 or ["dat" in name.casefold() for name in times] == [True, False]
    if len(customers) != 1 or not one_moment:
        raise FimvizError(
            "Sequences need a customer, a time and an item in each line, or SPMF's format; name the columns with "
            f"--customer and --time, from {listed([*map(repr, names[:12])])}."
        )
    return customers[0], times


def sequences_of(visits: Transactions, customer: str, time: Sequence[str], order: DateOrder | None) -> Sequences:
    """Each customer's rows in time order; rows of one moment are one element. Rows without a customer are left out."""
    assert visits.row_attributes is not None
    names = pc.utf8_trim_whitespace(visits.row_attributes[customer].cast(pa.string())).fill_null("")
    known = np.flatnonzero(pc.not_equal(names, ""))
    if not len(known):
        raise FimvizError(f"The column {customer!r} is blank; name another with --customer.")
    table, names = visits.row_attributes.take(known), names.take(known)
    ids = pa.array(sorted(names.unique().to_pylist(), key=natural_key))
    keys = np.array([pc.index_in(names, ids).to_numpy(), *(time_ranks(table[name], name, order) for name in time)])
    by_time = np.lexsort(keys[::-1])
    opens = np.append(True, np.diff(keys[:, by_time]).any(axis=0))
    rows = visits.rows.take(known[by_time])
    elements = Transactions.from_pairs((np.cumsum(opens) - 1)[rows.owners], rows.items, visits.labels, int(opens.sum()))
    return Sequences.from_visits(elements, keys[0, by_time][opens], len(ids), ids)


def as_log(db: Sequences) -> pa.Table:
    """Customers, and each one's visits, are numbered from 1."""
    elements, customers = db.lists.elements, db.lists.owners
    times = elements.owners - db.lists.offsets[customers]
    return pa.table({"customer": customers + 1, "time": times + 1, "item": pa.array(db.labels).take(elements.items)})


def _named(names: Sequence[str], role: Role) -> list[str]:
    return [name for name in names if role_of(name) == role]
