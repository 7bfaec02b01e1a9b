"""Sums, means and the like of decimal values, and bounds on them, exact for the decimals as they are written."""

import math
import operator
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

import numpy as np

from fimviz.model.errors import FimvizError
from fimviz.model.item_lists import ItemLists
from fimviz.model.thresholds import exact
from fimviz.model.types import Bools, Floats, Ints

Aggregate = Literal["sum", "min", "max", "mean", "variance"]
AGGREGATES: tuple[Aggregate, ...] = get_args(Aggregate)
RELATIONS = {"≤": operator.le, "<": operator.lt, "≥": operator.ge, ">": operator.gt}

_SPELLINGS: dict[str, Aggregate] = {"avg": "mean", "average": "mean", "var": "variance", "total": "sum"}
_SPELLINGS |= {"minimum": "min", "maximum": "max"}
_SPELLINGS |= zip(AGGREGATES, AGGREGATES, strict=True)
_COMPARISON = re.compile(r"(.+)([≤≥<>])([^≤≥<>]+)", re.DOTALL)
_CALL = re.compile(r"(\w+)\s*\((.+)\)", re.DOTALL)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_MACHINE_RANGE = 2**62
_SHORT_DECIMALS = range(7)


class Ratios(NamedTuple):
    """Exact fractions. The arrays hold Python integers where 64 bits would overflow."""

    numerators: Ints
    denominators: Ints

    @classmethod
    def of(cls, values: Floats) -> Ratios:
        """0.1 is 1/10, not the nearest float. All share one denominator."""
        for places in _SHORT_DECIMALS:
            scaled = np.rint(values * 10**places)
            if np.abs(scaled).max(initial=0) < 10**15 and np.array_equal(scaled / 10**places, values):
                return cls(scaled.astype(np.int64), np.full(len(values), 10**places))
        fractions = [Fraction(repr(value)) for value in values.tolist()]
        scale = math.lcm(*{fraction.denominator for fraction in fractions})
        whole = [fraction.numerator * (scale // fraction.denominator) for fraction in fractions]
        return cls(np.array(whole, object), np.full(len(values), scale, object))

    def to_floats(self) -> Floats:
        return (self.numerators / self.denominators).astype(np.float64)


def aggregate_over(lists: ItemLists, values: Floats, aggregate: Aggregate) -> Ratios:
    """The aggregate of `values[item]` over each list. No list is empty. The variance divides by the length."""
    whole, scales = Ratios.of(values)
    scale = int(scales.max(initial=1))
    reach = int(lists.lengths.max(initial=1)) * max(_largest(whole), scale)
    kind = np.int64 if (reach**2 if aggregate == "variance" else reach) < _MACHINE_RANGE else object
    entries, lengths, starts = whole.astype(kind)[lists.items], lists.lengths.astype(kind), lists.offsets[:-1]
    if aggregate == "mean":
        return Ratios(np.add.reduceat(entries, starts), lengths * scale)
    if aggregate == "variance":
        spread = lengths * np.add.reduceat(entries**2, starts) - np.add.reduceat(entries, starts) ** 2
        return Ratios(spread, (lengths * scale) ** 2)
    combine = {"sum": np.add, "min": np.minimum, "max": np.maximum}[aggregate]
    return Ratios(combine.reduceat(entries, starts), np.full(len(lists), scale, kind))


@dataclass(frozen=True)
class Bound:
    relation: str
    limit: Fraction

    def __str__(self) -> str:
        return f"{self.relation} {float(self.limit):.15g}"

    @property
    def is_upper(self) -> bool:
        return self.relation in "≤<"

    def admits(self, ratios: Ratios) -> Bools:
        above, below = self.limit.as_integer_ratio()
        reach = max(_largest(ratios.numerators) * below, _largest(ratios.denominators) * abs(above))
        kind = np.int64 if reach < _MACHINE_RANGE else object
        passes = RELATIONS[self.relation](
            ratios.numerators.astype(kind) * below, ratios.denominators.astype(kind) * above
        )
        return np.asarray(passes, np.bool_)


def split_comparison(text: str) -> tuple[str, Bound]:
    """ "sum(price) <= 10" is "sum(price)" and the bound."""
    parts = _COMPARISON.fullmatch(text.replace("<=", "≤").replace(">=", "≥").strip())
    if not parts:
        raise FimvizError(f"{text!r} is not a comparison; write it like 'sum(price) <= 10', with <, <=, > or >=.")
    subject, relation, number = (part.strip() for part in parts.groups())
    if _THOUSANDS.fullmatch(number):
        raise FimvizError(f"The comma in {number!r} can be read in two ways; leave it out, or write a decimal point.")
    return subject, Bound(relation, exact(number, "bound"))


def split_call(text: str) -> tuple[Aggregate, str] | None:
    """ "sum(price)" is "sum" and "price"; None for text of any other form."""
    parts = _CALL.fullmatch(text.strip())
    if not parts or parts[1].casefold() not in _SPELLINGS:
        return None
    return _SPELLINGS[parts[1].casefold()], parts[2].strip()


def _largest(whole: Ints) -> int:
    return int(np.abs(whole).max(initial=1))
