"""Everything that decides which itemsets and rules are in a result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any, TypedDict, Unpack, cast

from fimviz.analysis.typed import TypedItems, parse_items
from fimviz.model.errors import FimvizError
from fimviz.model.names import listed
from fimviz.model.thresholds import Share, exact, resolve_confidence
from fimviz.model.types import KINDS, Itemset, Kind

DEFAULT_CONFIDENCE = Fraction(4, 5)

Option = bool | int | str | list[str] | None

_TITLES = {
    "min_count": "minimum count",
    "min_confidence": "minimum confidence",
    "min_lift": "minimum lift",
    "min_len": "least length",
    "max_len": "greatest length",
    "max_consequent": "greatest consequent",
    "require": "required items",
    "exclude": "excluded items",
    "non_redundant": "hiding of redundant rules",
}


class Filters(TypedDict, total=False):
    """The filters as a caller gives them. `Settings` says what each means."""

    kind: Kind
    min_len: int | None
    max_len: int | None
    require: TypedItems | None
    exclude: TypedItems | None
    require_antecedent: TypedItems | None
    exclude_antecedent: TypedItems | None
    require_consequent: TypedItems | None
    exclude_consequent: TypedItems | None
    consequent: TypedItems | None
    max_consequent: int | None
    min_lift: Share | None
    non_redundant: bool
    significance: Share | None


@dataclass(frozen=True)
class Settings:
    """Each filter judges a pattern on its own, so none changes what another lets through."""

    min_count: int
    min_confidence: Fraction = DEFAULT_CONFIDENCE
    # These judge an itemset, or both sides of a rule together. All required items must be there, and no excluded one.
    kind: Kind = "frequent"
    min_len: int | None = None
    max_len: int | None = None
    require: Itemset = ()
    exclude: Itemset = ()
    # These judge rules only.
    require_antecedent: Itemset = ()
    exclude_antecedent: Itemset = ()
    require_consequent: Itemset = ()
    exclude_consequent: Itemset = ()
    consequent: Itemset = ()
    max_consequent: int | None = None
    min_lift: Fraction | None = None
    non_redundant: bool = False
    significance: Fraction | None = None

    @classmethod
    def read(
        cls,
        labels: Sequence[str],
        min_count: int,
        min_confidence: Share | None = None,
        **filters: Unpack[Filters],
    ) -> Settings:
        check_filters(filters)

        def items(typed: TypedItems | None) -> Itemset:
            return () if typed is None else parse_items(labels, typed)

        return cls(
            min_count=min_count,
            min_confidence=confidence_or_default(min_confidence),
            kind=filters.get("kind", "frequent"),
            min_len=filters.get("min_len"),
            max_len=filters.get("max_len"),
            require=items(filters.get("require")),
            exclude=items(filters.get("exclude")),
            require_antecedent=items(filters.get("require_antecedent")),
            exclude_antecedent=items(filters.get("exclude_antecedent")),
            require_consequent=items(filters.get("require_consequent")),
            exclude_consequent=items(filters.get("exclude_consequent")),
            consequent=items(filters.get("consequent")),
            max_consequent=filters.get("max_consequent"),
            min_lift=_lift(filters.get("min_lift")),
            non_redundant=filters.get("non_redundant", False),
            significance=_level(filters.get("significance")),
        )

    def for_itemsets(self) -> Settings:
        return Settings(
            self.min_count,
            kind=self.kind,
            min_len=self.min_len,
            max_len=self.max_len,
            require=self.require,
            exclude=self.exclude,
        )

    def filters_in_use(self) -> list[str]:
        named = (field for field in fields(self) if field.name in Filters.__annotations__)
        return [field.name for field in named if getattr(self, field.name) != field.default]

    def differences(self, other: Settings) -> list[str]:
        return [field.name for field in fields(self) if getattr(self, field.name) != getattr(other, field.name)]

    def changes_to(self, other: Settings, labels: Sequence[str]) -> str:
        """In words: "minimum count from 3 to 2"."""
        return listed(
            [
                f"{_TITLES.get(name, name.replace('_', ' '))} from {_spoken(self.option(name, labels))} "
                f"to {_spoken(other.option(name, labels))}"
                for name in self.differences(other)
            ]
        )

    def option(self, name: str, labels: Sequence[str]) -> Option:
        """A setting as a caller would give it."""
        value: bool | int | str | Fraction | Itemset | None = getattr(self, name)
        if isinstance(value, tuple):
            return [labels[item] for item in value]
        return decimal_text(value) if isinstance(value, Fraction) else value


def confidence_or_default(typed: Share | None) -> Fraction:
    return DEFAULT_CONFIDENCE if typed is None else resolve_confidence(typed)


def split_filters(options: Mapping[str, object]) -> tuple[Filters, dict[str, Any]]:
    """The filters among a caller's keywords, checked, and the other keywords."""
    filters = cast(Filters, {name: value for name, value in options.items() if name in Filters.__annotations__})
    check_filters(filters)
    return filters, {name: value for name, value in options.items() if name not in filters}


def check_filters(filters: Filters) -> None:
    """The checks that need no data, so that a slip is refused before any mining."""
    if filters.get("kind", "frequent") not in KINDS:
        raise FimvizError(f"There is no kind {filters['kind']!r}; choose from {', '.join(KINDS)}.")
    least, most = filters.get("min_len"), filters.get("max_len")
    for name, size in ("min-len", least), ("max-len", most), ("max-consequent", filters.get("max_consequent")):
        if size is not None and (size < 1 or size % 1):
            raise FimvizError(f"--{name} is {size}, but it must be a whole number of items from 1.")
    if least and most and least > most:
        raise FimvizError(f"--min-len {least} is above --max-len {most}, so nothing could pass; change one of them.")


def decimal_text(value: Fraction) -> str:
    """Text that reads back as exactly this number: 0.5, or 2/3 where no short decimal does."""
    text = f"{float(value):.12g}"
    return text if Fraction(text) == value else str(value)


def _spoken(value: Option) -> str:
    if isinstance(value, list):
        return "{" + ", ".join(value) + "}" if value else "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    if value is None:
        return "none"
    return f"{value:,}" if isinstance(value, int) else value


def _lift(typed: Share | None) -> Fraction | None:
    lift = None if typed is None else exact(typed, "minimum lift")
    if lift is not None and lift < 0:
        raise FimvizError(f"The minimum lift is {typed}, but a lift is never negative; write it like 1.5.")
    return lift or None


def _level(typed: Share | None) -> Fraction | None:
    level = None if typed is None else exact(typed, "significance level")
    if level is not None and not 0 < level < 1:
        raise FimvizError(f"The significance level is {typed}, but it must lie between 0 and 1; write it like 0.05.")
    return level
