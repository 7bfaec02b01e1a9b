"""The transaction database: sparse rows of item ids, each with a whole-number weight."""

import difflib
import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from fimviz.model.errors import FimvizError
from fimviz.model.item_lists import ItemLists
from fimviz.model.lazy_table import LazyTable
from fimviz.model.names import Names, counted, listed, natural_key
from fimviz.model.types import Ints, Itemset


def spelling_key(label: str) -> str:
    """What the spellings of one item have in common."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


@dataclass(frozen=True, eq=False, repr=False)
class Transactions:
    """Item ids follow the natural order of the labels, so they do not depend on the order of the rows.

    A row of weight w stands for w transactions. `row_attributes` (date, customer) has a record for each row,
    `item_attributes` (price, department) one for each label, and `amounts` (quantity, price) one for each entry of
    `rows.items`. Each may be given as a function, which is called at first use. `notes` say how the data was read.
    """

    labels: tuple[str, ...]
    rows: ItemLists
    weights: Ints
    row_ids: pa.Array | None = None
    row_attributes: LazyTable = LazyTable()  # noqa: RUF009
    item_attributes: LazyTable = LazyTable()  # noqa: RUF009
    amounts: LazyTable = LazyTable()  # noqa: RUF009
    notes: tuple[str, ...] = ()

    @classmethod
    def from_pairs(
        cls, rows: Ints, codes: Ints, labels: Sequence[str], row_count: int, weights: Ints | None = None
    ) -> Transactions:
        """Row `rows[i]` holds `labels[codes[i]]`. Pairs come in any order, repeats count once, unused labels go."""
        used = np.flatnonzero(np.bincount(codes, minlength=len(labels))).tolist()
        used.sort(key=lambda code: natural_key(labels[code]))
        ids = np.zeros(len(labels), np.int32)
        ids[used] = np.arange(len(used))
        return cls(
            labels=tuple(labels[code] for code in used),
            rows=ItemLists.of_pairs(rows, ids[codes], row_count),
            weights=np.ones(row_count, np.int64) if weights is None else np.asarray(weights, np.int64),
        )

    @classmethod
    def from_baskets(cls, baskets: Iterable[Iterable[str]], weights: Sequence[int] | None = None) -> Transactions:
        """Labels are taken exactly as given; `read_transactions` is the door for users' data."""
        codes: dict[str, int] = {}
        lists = ItemLists.of([codes.setdefault(label, len(codes)) for label in basket] for basket in baskets)
        row_weights = None if weights is None else np.array(weights, np.int64)
        return cls.from_pairs(lists.owners, lists.items, list(codes), len(lists), row_weights)

    def __getstate__(self) -> dict[str, object]:
        """A function cannot be pickled, so the tables are made first."""
        return {name: getattr(self, name) for name in list(vars(self))}

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Transactions: {counted(self.total, 'transaction')}, {counted(len(self.labels), 'item')}>"

    @cached_property
    def total(self) -> int:
        """The number of transactions: the sum of the rows' weights."""
        return int(self.weights.sum())

    @cached_property
    def item_counts(self) -> Ints:
        counts = np.zeros(len(self.labels), np.int64)
        np.add.at(counts, self.rows.items, np.repeat(self.weights, self.rows.lengths))
        return counts

    @cached_property
    def names(self) -> Names:
        return Names(self.labels)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for equal labels, rows and weights."""
        digest = hashlib.sha256(repr(self.labels).encode())
        for array in (self.rows.offsets, self.rows.items, self.weights):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def row_name(self, row: int) -> str:
        return str(row + 1 if self.row_ids is None else self.row_ids[row].as_py())

    def most_frequent(self, how_many: int) -> Itemset:
        return tuple(sorted(np.argsort(-self.item_counts, kind="stable")[:how_many].tolist()))

    def itemset(self, labels: Iterable[str]) -> Itemset:
        return find_items(self.labels, labels)

    def rows_holding(self, itemset: Itemset) -> Ints:
        return np.flatnonzero(self.rows.how_many_of(itemset) == len(itemset))

    def entry_positions(self, rows: Ints, items: Ints) -> Ints:
        """Where in `rows.items` each of these rows holds its item."""
        return np.searchsorted((self.rows.owners << 32) | self.rows.items, (rows.astype(np.int64) << 32) | items)

    def count(self, itemset: Itemset) -> int:
        return int(self.weights[self.rows_holding(itemset)].sum())

    def take(self, rows: Ints) -> Transactions:
        """Just these rows. Item ids stay as they are."""
        return replace(
            self,
            rows=self.rows.take(rows),
            weights=self.weights[rows],
            row_ids=pa.array(rows + 1) if self.row_ids is None else self.row_ids.take(rows),
            row_attributes=lambda: _records(self.row_attributes, rows),
            item_attributes=lambda: self.item_attributes,
            amounts=lambda: _records(
                self.amounts, ItemLists(self.rows.offsets, np.arange(len(self.rows.items))).take(rows).items
            ),
        )

    def project(self, items: Itemset) -> Transactions:
        """Every row, cut down to these items. Item `items[i]` gets the id i."""
        chosen = np.array(items, np.int64)
        ids = np.full(len(self.labels), -1, np.int32)
        ids[chosen] = np.arange(len(items))
        renamed = ids[self.rows.items]
        kept = np.flatnonzero(renamed >= 0)
        return replace(
            self,
            labels=tuple(self.labels[item] for item in items),
            rows=ItemLists(np.searchsorted(kept, self.rows.offsets), renamed[kept]),
            row_attributes=lambda: self.row_attributes,
            item_attributes=lambda: _records(self.item_attributes, chosen),
            amounts=lambda: _records(self.amounts, np.flatnonzero(np.isin(self.rows.items, chosen))),
        )


def _records(table: pa.Table | None, which: Ints) -> pa.Table | None:
    return None if table is None else table.take(which)


def find_items(labels: Sequence[str], wanted: Iterable[str]) -> Itemset:
    """The ids of items as a user typed them. An unknown one is refused, with the nearest labels."""
    return tuple(sorted({_find_item(labels, str(label)) for label in wanted}))


def _find_item(labels: Sequence[str], wanted: str) -> int:
    if wanted in labels:
        return labels.index(wanted)
    ids = {spelling_key(label): item for item, label in enumerate(labels)}
    key = spelling_key(wanted)
    if key in ids:
        return ids[key]
    near = difflib.get_close_matches(key, ids, n=3) or [known for known in ids if key in known][:3]
    if near:
        guesses = listed([repr(labels[ids[known]]) for known in near], "or")
        raise FimvizError(f"The data has no item {wanted!r}; did you mean {guesses}?")
    raise FimvizError(f"The data has no item {wanted!r}; its items include {listed([*map(repr, labels[:3])])}.")
