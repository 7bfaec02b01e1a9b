"""How a source was read, for people and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from fimviz.io.layouts.plan import Plan
from fimviz.io.options import Layout, separator_name
from fimviz.io.sheet import Dialect
from fimviz.model.names import counted, listed

LAYOUT_WORDS: dict[Layout, str] = {
    "baskets": "a basket a row",
    "long": "a till log",
    "one-hot": "one-hot",
    "table": "a table of attributes",
}
_NAMED = 5


@dataclass(frozen=True)
class Report:
    """`preview` holds the source's first rows under `columns`; `remarks` are notes that need no counts from here."""

    dialect: Dialect
    plan: Plan
    columns: tuple[str, ...]
    preview: Sequence[Sequence[str]]
    rows: int
    transactions: int
    items: int
    dropped: Mapping[str, int]
    repeats: int
    merged: Mapping[str, Sequence[str]]
    placeholders: Mapping[str, int]
    empty_baskets: int
    remarks: tuple[str, ...]

    @property
    def layout(self) -> Layout:
        return self.plan.layout

    @property
    def summary(self) -> str:
        sizes = f"{counted(self.transactions, 'transaction')} of {counted(self.items, 'item')}"
        return f"Read {sizes} as {LAYOUT_WORDS[self.layout]}: {self.plan.reason}."

    @property
    def parts(self) -> list[str]:
        """What each column is used for."""
        plan = self.plan
        parts = dict.fromkeys(plan.item_columns(len(self.columns)), "items") | dict.fromkeys(plan.ids, "id")
        named: dict[int | None, str] = {plan.quantity: "quantity", plan.weight: "weight"}
        return [named.get(at) or parts.get(at, "attribute") for at in range(len(self.columns))]

    def columns_used_as(self, part: str) -> list[str]:
        return [name for name, used in zip(self.columns, self.parts, strict=True) if used == part]

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self._format_notes(), *self._column_notes(), *self._row_notes(), *self.remarks, *self._item_notes())

    def _format_notes(self) -> Iterator[str]:
        if (encoding := self.dialect.encoding) and not encoding.startswith("utf"):
            yield f"The text was read as {encoding}; if names look wrong, give its encoding with --encoding."
        if others := self.dialect.other_sheets:
            yield f"Read the sheet {self.dialect.sheet}, and not {_some(others)}; --sheet picks another."
        if self.plan.item_separator == " ":
            yield "Cells were cut into items at their spaces; --item-separator none keeps them whole."

    def _column_notes(self) -> Iterator[str]:
        plan = self.plan
        if plan.ids and plan.layout != "long":
            yield f"The rows are named by {_some(self.columns_used_as('id'))}, which gives no items."
        if plan.fills_down:
            yield "Each id stands on the first line of its basket only, so a line without one takes the id above it."
        if plan.padding:
            yield f"{plan.padding!r} only fills the rows to one length, so it is no item."
        if plan.weight is not None:
            yield f"Each row counts as many times as {self.columns[plan.weight]} says."
        if plan.binned:
            names = _some([self.columns[at] for at in plan.binned])
            yield f"The numbers in {names} were cut into up to {plan.bins} intervals of about equal frequency."
        if attributes := self.columns_used_as("attribute"):
            yield f"Kept beside the items: {_some(attributes)}."

    def _row_notes(self) -> Iterator[str]:
        if titles := self.dialect.titles:
            yield f"Passed over as a title: {_some([repr(title[:60]) for title in titles], 2)}."
        for reason, count in self.dropped.items():
            yield f"Left out {counted(count, 'row')}: {reason}."
        if self.empty_baskets:
            yield f"Counted in the total, though empty: {counted(self.empty_baskets, 'transaction')}."

    def _item_notes(self) -> Iterator[str]:
        if self.repeats:
            yield f"An item counts once in a basket; {counted(self.repeats, 'repeat')} merged."
        if self.merged:
            examples = _some([f"{others[0]!r} into {label!r}" for label, others in self.merged.items()], 3)
            items = counted(len(self.merged), "item")
            yield f"Merged the spellings of {items}: {examples}; --keep-case keeps them apart."
        for label, count in self.placeholders.items():
            yield f"{label!r}, in {counted(count, 'transaction')}, looks like a placeholder; --drop leaves an item out."

    def to_json(self) -> dict[str, object]:
        dialect = self.dialect
        facts = {
            "layout": self.layout,
            "transactions": self.transactions,
            "items": self.items,
            "reason": self.plan.reason,
            "format": dialect.format,
            "sheet": dialect.sheet,
            "encoding": dialect.encoding,
            "separator": dialect.separator and separator_name(dialect.separator),
            "header": bool(dialect.header),
            "rows": self.rows,
            "id": self.columns_used_as("id"),
            "attributes": self.columns_used_as("attribute"),
            "dropped": dict(self.dropped),
            "repeats": self.repeats,
            "merged": dict(self.merged),
            "notes": list(self.notes),
        }
        return {name: value for name, value in facts.items() if value is not None}


def _some(words: Sequence[str], most: int = _NAMED) -> str:
    return listed(words if len(words) <= most + 1 else [*words[:most], f"{len(words) - most:,} more"])
