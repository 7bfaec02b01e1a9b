"""The data as the textbook algorithms see it: row by row, or as a set of rows for each item."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fimviz.model.errors import TooLargeError
from fimviz.model.names import counted
from fimviz.model.types import Bools, Itemset
from fimviz.textbook.wording import agreeing

if TYPE_CHECKING:  # a dataclass would load a lazy import, and --help would wait for Arrow
    from fimviz.model.transactions import Transactions

MOST_NAMED_ROWS = 12
MAX_ROW_SET_BYTES = 500_000_000


class Row(NamedTuple):
    position: int
    name: str
    items: Itemset
    weight: int

    @property
    def title(self) -> str:
        return f"Row {self.name}" + (f" (weight {self.weight:,})" if self.weight != 1 else "")


def rows_of(db: Transactions) -> list[Row]:
    return [
        Row(position, db.row_name(position), items, weight)
        for position, (items, weight) in enumerate(zip(db.rows, db.weights.tolist(), strict=True))
    ]


def _bits(flags: Bools) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class Columns:
    """The frequent items, each with its rows as the bits of one integer."""

    def __init__(self, db: Transactions, min_count: int) -> None:
        self.db = db
        items = np.flatnonzero(db.item_counts >= min_count).tolist()
        if len(items) * len(db) > 8 * MAX_ROW_SET_BYTES:
            raise TooLargeError(
                f"{len(items):,} frequent items in {len(db):,} rows are too many for a textbook algorithm; "
                "raise the minimum support, or use --algorithm auto."
            )
        owners = db.rows.owners[np.argsort(db.rows.items, kind="stable")]
        starts = np.cumulative_sum(np.bincount(db.rows.items), include_initial=True)
        weighty = _bits(db.weights > 0)
        self.of_item: dict[int, int] = {}
        for item in items:
            holds = np.zeros(len(db), np.bool_)
            holds[owners[starts[item] : starts[item + 1]]] = True
            self.of_item[item] = _bits(holds) & weighty
        # One row set for each binary digit of the weights, so that a weighted count is a few bit counts.
        digits = range(int(db.weights.max(initial=0)).bit_length())
        self._digits = [_bits((db.weights >> digit) % 2 == 1) for digit in digits]

    def row_set(self, bits: int) -> RowSet:
        count = 0
        for digit, rows in enumerate(self._digits):
            count += (bits & rows).bit_count() << digit
        return RowSet(bits, count, self.db)


@dataclass(frozen=True, slots=True)
class RowSet:
    """Some rows of `db`, and the sum of their weights."""

    bits: int
    count: int
    db: Transactions = field(compare=False, repr=False)

    @property
    def positions(self) -> list[int]:
        return [position for position, bit in enumerate(f"{self.bits:b}"[::-1]) if bit == "1"]

    @property
    def text(self) -> str | None:
        """The rows by name, run together as in a lecture where they are digits. Larger data gives none."""
        if len(self.db) > MOST_NAMED_ROWS:
            return None
        names = [self.db.row_name(position) for position in self.positions]
        return ("" if len(self.db) <= 9 and all(len(name) == 1 for name in names) else ",").join(names)

    @property
    def phrase(self) -> str:
        if not self.text:
            return counted(self.count, "transaction")
        return f"{agreeing(self.bits.bit_count(), 'row', 'rows')} {self.text}"
