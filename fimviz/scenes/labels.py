"""Short labels for long item names, with the key that spells them out."""

from __future__ import annotations

import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from fimviz.model.names import Names

# With more items than this, single letters run out or stop reminding anyone of the name.
_MOST_LETTERS = 16


@dataclass(frozen=True)
class ShortNames(Names):
    """Writes sets without braces: "ACW", or "Wm Yo" where a label has several characters."""

    key: tuple[tuple[str, str], ...] = ()

    def itemset(self, items: Iterable[int]) -> str:
        return ("" if self.run_together else " ").join(self.labels[item] for item in items) or "∅"


def short_names(labels: Sequence[str], items: Iterable[int] | None = None) -> ShortNames:
    """Short labels for `items` (all by default), under the same item ids. Earlier items get the better letters.

    >>> short_names(["whole milk", "white bread", "yogurt"]).key
    (('B', 'white bread'), ('W', 'whole milk'), ('Y', 'yogurt'))
    """
    chosen = range(len(labels)) if items is None else list(items)
    full = [labels[item] for item in chosen]
    short = _shortened(full)
    by_id = ["?"] * len(labels)
    for item, label in zip(chosen, short, strict=True):
        by_id[item] = label
    return ShortNames(by_id, () if short == full else tuple(sorted(zip(short, full, strict=True))))


def _shortened(full: list[str]) -> list[str]:
    if all(len(label) == 1 or (len(label) <= 3 and label.isdecimal()) for label in full):
        return full
    if len(full) > 1 and all(label[:-1] == full[0][:-1] and label[-1].isalnum() for label in full):
        return [label[-1] for label in full]
    spellings = _letters if len(full) <= _MOST_LETTERS else _letter_pairs
    taken: dict[str, None] = {}
    for label in full:
        taken[next(short for short in spellings(_words(label)) if short not in taken)] = None
    return list(taken)


def _words(label: str) -> list[str]:
    """The value of `column=value` comes first, as it is what tells such items apart."""
    column, _, value = label.rpartition("=")
    return "".join(char if char.isalnum() else " " for char in f"{value} {column}").split() or ["x"]


def _letters(words: list[str]) -> Iterator[str]:
    for char in (*(word[0] for word in words), *"".join(words), *string.ascii_uppercase):
        yield char.upper()[0]


def _letter_pairs(words: list[str]) -> Iterator[str]:
    first = words[0][0].upper()
    yield from (first + char.lower() for char in (*(word[0] for word in words[1:]), *"".join(words)[1:]))
    yield from (f"{first}{number}" for number in count(1))
