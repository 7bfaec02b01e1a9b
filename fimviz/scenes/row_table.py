"""The data's rows as a table beside a lattice."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fimviz.model.names import Names
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.scenes.storyboard import Channel, Storyboard

MOST_ROWS_LISTED = 100


class ListedRow(NamedTuple):
    """`items` are the drawn ones among the row's."""

    name: str
    items: set[int]
    channel: Channel


def list_rows(board: Storyboard, db: Transactions, drawn: Itemset, short: Names, numbered: bool) -> list[ListedRow]:
    """All rows of small data, else the first that hold a drawn item. `numbered` calls them 1, 2, 3, not by id."""
    shown: Sequence[int] = range(len(db))
    title = "The rows"
    if len(db) > MOST_ROWS_LISTED:
        holding = np.flatnonzero(db.rows.how_many_of(drawn))
        shown = holding[:MOST_ROWS_LISTED].tolist()
        title = f"{len(shown)} of the {len(holding):,} rows with a drawn item"
    weighted = db.total != len(db)
    table = board.table(title, ("row", "items", "times") if weighted else ())
    listed = []
    for row in shown:
        name = str(row + 1) if numbered else db.row_name(row)
        items = set(db.rows[row]).intersection(drawn)
        others = len(db.rows[row]) - len(items)
        words = [short.itemset(sorted(items))] * bool(items) + [f"+{others} not drawn"] * bool(others)
        table.put(row, name, " ".join(words), *[int(db.weights[row])] * weighted)
        listed.append(ListedRow(name, items, table.channel(row)))
    return listed
