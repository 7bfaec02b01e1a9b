"""What a student's miner claims, in the item ids of the data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from fimviz.analysis.practice.listings import Record, read_records
from fimviz.analysis.typed import Pattern, parse_items
from fimviz.model.errors import FimvizError
from fimviz.model.transactions import Transactions, spelling_key
from fimviz.model.types import Itemset

_LABEL = re.compile(r"""\s*(?:'([^']*)'|"((?:[^"\\]|\\.)*)"|([^,]*?))\s*(?:,|$)""")


class Printed(NamedTuple):
    """A share as it was printed, and how far rounding can have moved it."""

    text: str
    value: float
    slack: float

    def __str__(self) -> str:
        return self.text

    def fits(self, share: float) -> bool:
        return abs(self.value - share) <= self.slack


@dataclass(frozen=True, slots=True)
class Claim:
    count: int | None = None
    support: Printed | None = None
    confidence: Printed | None = None

    def fits(self, count: int, total: int, confidence: float) -> bool:
        return (
            self.count in (None, count)
            and (self.support is None or self.support.fits(count / total))
            and (self.confidence is None or self.confidence.fits(confidence))
        )


@dataclass(frozen=True, eq=False)
class Claims:
    """`repeated` are listed more than once. `empty` counts the results with an empty side, which are passed over."""

    of: dict[Pattern, Claim]
    are_rules: bool
    repeated: tuple[Pattern, ...]
    empty: int


def read_claims(name: str, content: bytes, db: Transactions) -> Claims:
    records = read_records(name, content)
    finder = _ItemFinder(db.labels)
    _settle_last_numbers(records, db.labels)
    _settle_supports(records)
    are_rules = "consequent" in records[0]
    if any(("consequent" in record) != are_rules for record in records):
        raise FimvizError("The output mixes itemsets and rules; check one kind at a time.")
    supports, confidences = _shares(records, "support"), _shares(records, "confidence")
    claims: dict[Pattern, Claim] = {}
    repeated, empty = [], 0
    for record, support, confidence in zip(records, supports, confidences, strict=True):
        pattern = Pattern(finder.items(record["set"]), finder.items(record.get("consequent", "")))
        if not pattern.antecedent or (are_rules and not pattern.consequent):
            empty += 1
        elif pattern in claims:
            repeated.append(pattern)
        else:
            claims[pattern] = Claim(int(_number(record["count"])) if "count" in record else None, support, confidence)
    return Claims(claims, are_rules, tuple(repeated), empty)


class _ItemFinder:
    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self._ids = {spelling_key(label): item for item, label in enumerate(labels)}
        self._ids |= {label: item for item, label in enumerate(labels)}

    def items(self, text: str) -> Itemset:
        labels = [single or re.sub(r"\\(.)", r"\1", double) or bare for single, double, bare in _LABEL.findall(text)]
        for words in (labels, text.split()):
            found = [self._ids.get(word, self._ids.get(spelling_key(word), -1)) for word in words if word]
            if -1 not in found:
                return tuple(sorted(set(found)))
        try:
            return parse_items(self._labels, text)
        except FimvizError as error:
            raise FimvizError(f"{error} Choose, in the sidebar, the data that your program read.") from None


def _settle_last_numbers(records: list[Record], labels: Sequence[str]) -> None:
    """In `1 2 4` the last number is an item if some line is a lone item; in `A C 4` it is the count."""
    numbered = any(label.isdecimal() for label in labels)
    lone_item = any(record.keys() == {"set"} for record in records)
    for record in records:
        if last := record.pop("last", None):
            record |= (
                {"set": f"{record['set']} {last}".replace(",", " ")} if numbered and lone_item else {"support": last}
            )


def _settle_supports(records: list[Record]) -> None:
    """Many programs call a count the support."""
    supports = [record["support"] for record in records if "support" in record]
    if all(text.strip().isdecimal() for text in supports) and not any("count" in record for record in records):
        for record in records:
            if "support" in record:
                record["count"] = record.pop("support")


def _shares(records: list[Record], column: str) -> list[Printed | None]:
    texts = [record.get(column, "").strip() for record in records]
    numbers = {text: _number(text) for text in texts if text}
    half_units = {text: 0.5 * 10.0 ** int(number.as_tuple().exponent) for text, number in numbers.items()}
    # 0.5 in a column that also holds 0.667 is not a rounded 0.54.
    widest = max(min(half_units.values(), default=0), 5e-5)
    in_percent = any("%" in text for text in numbers) or (bool(numbers) and min(numbers.values()) > 1)
    scale = 100 if in_percent else 1
    return [
        Printed(text, float(numbers[text]) / scale, min(half_units[text], widest) / scale + 1e-9) if text else None
        for text in texts
    ]


def _number(text: str) -> Decimal:
    try:
        number = Decimal(text.strip().removesuffix("%").replace(",", "."))
        if number.is_finite() and abs(number.adjusted()) < 30:
            return number
    except InvalidOperation:
        pass
    raise FimvizError(f"{text[:40]!r} stands where a count or a share should; write it like 4 or 0.67.")
