"""The columns that are not items, kept with the transactions, the items and the lines. Made only when asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from fimviz.io.column import Column
from fimviz.io.entries import Entries
from fimviz.io.keys import first_lines, share_varying
from fimviz.io.layouts.plan import Plan
from fimviz.io.layouts.profile import Profile
from fimviz.io.layouts.words import MISSING
from fimviz.io.sheet import Sheet
from fimviz.io.spelling import Spellings
from fimviz.model.transactions import Transactions
from fimviz.model.types import Floats, Ints

# Real logs have the odd line that disagrees with the rest of its basket, or of its item.
_STRAY_SHARE = 0.05
_LABEL_ROLES = ("basket", "customer", "id", "item code", "place", "time")


@dataclass(frozen=True, eq=False)
class Attributes:
    sheet: Sheet
    plan: Plan
    entries: Entries
    spellings: Spellings
    db: Transactions

    @cached_property
    def items(self) -> Ints:
        """The item of each entry."""
        ids = {label: item for item, label in enumerate(self.db.labels)}
        by_spelling: Ints = np.array([ids.get(label, -1) for label in self.spellings.labels])[self.spellings.ids]
        return by_spelling[self.entries.codes]

    def of_rows(self) -> pa.Table | None:
        entries, plan = self.entries, self.plan
        kept = [*self._others, *plan.attributes]
        if plan.layout == "long":
            kept = [*plan.ids, *(at for at in self._others if self._is_row_fact(at))]
        columns = {self.sheet.names[at]: self._typed(at).take(entries.row_lines) for at in sorted(kept)}
        if (spend := self._spend) is not None:
            columns.setdefault("spend", np.bincount(entries.rows, np.nan_to_num(spend), entries.row_count).round(6))
        return _table(columns)

    def of_items(self) -> pa.Table | None:
        """What is the same on every line of an item, and the median of each amount."""
        if self.plan.layout != "long" or self.plan.item_separator:
            return None
        columns = {}
        lines, count = self.entries.lines, len(self.db.labels)
        for at in self._line_facts:
            codes = self.sheet.column(at).codes[lines]
            if self._is_amount(at):
                columns[self.sheet.names[at]] = medians(self.sheet.column(at).numbers[lines], self.items, count)
            elif share_varying(codes, self.items, count) <= _STRAY_SHARE:
                columns[self.sheet.names[at]] = self._typed(at).take(lines[first_lines(self.items, count)])
        return _table(columns)

    def of_entries(self) -> pa.Table | None:
        """Where an item is on several lines of a basket, its amounts add up and its price is their mean."""
        names, lines = self.sheet.names, self.entries.lines
        if self.plan.layout == "one-hot":
            return self._one_hot_quantities()
        if self.plan.layout != "long":
            return None
        columns = {}
        if (bought := self.plan.quantity) is not None:
            columns[names[bought]] = self._merged(self.sheet.column(bought).quantities[lines], mean=False)
        for at in filter(self._is_amount, self._line_facts):
            columns[names[at]] = self._merged(self.sheet.column(at).numbers[lines], mean=at == self._price)
        if self._spend is not None:
            columns.setdefault("spend", self._merged(self._spend, mean=False))
        return _table(columns)

    def _one_hot_quantities(self) -> pa.Table | None:
        quantities = np.ones(len(self.items))
        # Entries come a column at a time, in the order of the plan's flags.
        ends = np.searchsorted(
            self.entries.codes[: np.count_nonzero(self.entries.codes < len(self.plan.flags))],
            np.arange(len(self.plan.flags) + 1),
        )
        for code, at in enumerate(self.plan.flags):
            span = slice(ends[code], ends[code + 1])
            quantities[span] = np.nan_to_num(self.sheet.column(at).numbers[self.entries.lines[span]], nan=1)
        return None if (quantities == 1).all() else _table({"quantity": self._merged(quantities, mean=False)})

    def _merged(self, values: Floats, mean: bool) -> Floats:
        known, size = ~np.isnan(values), len(self.db.rows.items)
        sums, counts = (
            np.bincount(self._places[known], values[known], size),
            np.bincount(self._places[known], None, size),
        )
        return np.where(counts > 0, sums / np.maximum(counts, 1) if mean else sums, np.nan)

    @cached_property
    def _places(self) -> Ints:
        return self.db.entry_positions(self.entries.rows, self.items)

    @cached_property
    def _others(self) -> list[int]:
        plan = self.plan
        used = {*plan.item_columns(self.sheet.width), *plan.ids, plan.quantity, plan.weight}
        return [at for at in range(self.sheet.width) if at not in used and not Profile(self.sheet, at).is_empty]

    @cached_property
    def _line_facts(self) -> list[int]:
        return [at for at in self._others if not self._is_row_fact(at)]

    @cached_property
    def _price(self) -> int | None:
        prices = (at for at in self._others if "price" in self.sheet.names[at].casefold())
        return next(
            (at for at in prices if "total" not in self.sheet.names[at].casefold() and self._is_amount(at)), None
        )

    @cached_property
    def _spend(self) -> Floats | None:
        if self.plan.layout != "long" or self._price is None:
            return None
        quantities = 1 if self.plan.quantity is None else self.sheet.column(self.plan.quantity).quantities
        return (self.sheet.column(self._price).numbers * quantities)[self.entries.lines]

    def _is_row_fact(self, at: int) -> bool:
        codes = self._column(at).codes[self.entries.lines]
        return at != self._price and share_varying(codes, self.entries.rows, self.entries.row_count) <= _STRAY_SHARE

    def _column(self, at: int) -> Column:
        """What is written only where the id is holds for the lines below it too."""
        column, plan = self.sheet.column(at), self.plan
        if plan.fills_down and at in plan.ids:
            return column.filled_down(column.blank)
        if plan.fills_down and column.blank[continued := self.sheet.column(plan.ids[0]).blank].all():
            return column.filled_down(continued)
        return column

    def _is_amount(self, at: int) -> bool:
        profile = Profile(self.sheet, at)
        labels = profile.is_zero_padded or at in self.plan.ids or profile.role in _LABEL_ROLES
        return profile.is_numeric and (at in self.plan.attributes or not labels)

    def _typed(self, at: int) -> pa.Array:
        column = self._column(at)
        return (
            pa.array(column.numbers, from_pandas=True)
            if self._is_amount(at)
            else _labels(column, at in self.plan.attributes)
        )


def _labels(column: Column, has_missing_words: bool) -> pa.Array:
    missing = MISSING if has_missing_words else {""}
    return pa.array([None if text.lower() in missing else text for text in column.texts.to_pylist()], pa.string()).take(
        column.codes
    )


def _table(columns: Mapping[str, pa.Array | Floats]) -> pa.Table | None:
    arrays = {
        name: pa.array(values, from_pandas=True) if isinstance(values, np.ndarray) else values
        for name, values in columns.items()
    }
    return pa.table(arrays) if arrays else None


def medians(values: Floats, groups: Ints, count: int) -> Floats:
    """The median of each group, or NaN where it has no number."""
    known = ~np.isnan(values)
    values, groups = values[known], groups[known]
    ordered = np.append(values[np.lexsort((values, groups))], np.nan)
    sizes = np.bincount(groups, minlength=count)
    starts = np.cumsum(sizes) - sizes
    return np.where(sizes > 0, (ordered[starts + (sizes - 1) // 2] + ordered[starts + sizes // 2]) / 2, np.nan)
