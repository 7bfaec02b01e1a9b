"""How items, itemsets and rules are written for people. All of it is plain text, escaped by whoever draws it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

_DIGIT_RUNS = re.compile(r"([0-9]+)")


def natural_key(label: str) -> tuple[list[str | tuple[int, str]], str]:
    """Sorts I2 before I10, and ignores letter case."""
    parts = _DIGIT_RUNS.split(label.casefold())
    return [(len(part.lstrip("0")), part.lstrip("0")) if at % 2 else part for at, part in enumerate(parts)], label


@dataclass(frozen=True)
class Names:
    labels: Sequence[str]

    @cached_property
    def run_together(self) -> bool:
        """One-character labels are written as in a lecture: ACW."""
        return all(len(label) == 1 for label in self.labels)

    def item(self, item: int) -> str:
        return self.labels[item]

    def itemset(self, items: Iterable[int]) -> str:
        labels = [self.labels[item] for item in items]
        if not labels:
            return "∅"
        return "".join(labels) if self.run_together else "{" + ", ".join(labels) + "}"

    def rule(self, antecedent: Iterable[int], consequent: Iterable[int]) -> str:
        return f"{self.itemset(antecedent)} → {self.itemset(consequent)}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """ "1 row", "2,500 rows"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
