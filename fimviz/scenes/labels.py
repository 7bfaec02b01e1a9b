"""Short labels for long item names, with the key that spells them out."""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from fimviz.model.names import Names

# With more items than this, single letters run out or stop reminding anyone of the name.
_MOST_LETTERS = 16
_ENDING = re.compile(r"(.*?)([0-9]{1,4}|[^\W_])")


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
    if endings := _endings(full):
        return endings
    spellings = _letters if len(full) <= _MOST_LETTERS else _letter_pairs
    firsts = [next(spellings(_words(label))) for label in full]
    # No label settles for a second choice that is another's first.
    spoken_for = set(firsts)
    taken: dict[str, None] = {}
    for label, first in zip(full, firsts, strict=True):
        others = (short for short in spellings(_words(label)) if short not in taken and short not in spoken_for)
        taken[next(others) if first in taken else first] = None
    return list(taken)


def _endings(full: list[str]) -> list[str]:
    """What tells "I1" from "I2", or "item 24" from "item 142", where the labels differ in nothing else."""
    matches = [match for label in full if (match := _ENDING.fullmatch(label))]
    alike = len(matches) == len(full) > 1 and len({match[1] for match in matches}) == 1
    return [match[2] for match in matches] if alike else []


def _words(label: str) -> list[str]:
    """The value of `column=value` comes first, as it is what tells such items apart."""
    column, _, value = label.rpartition("=")
    return "".join(char if char.isalnum() else " " for char in f"{value} {column}").split() or ["x"]


def _letters(words: list[str]) -> Iterator[str]:
    yield words[0][0].upper()[0]
    # A digit from the middle of a name would read as a count.
    later = (*(word[0] for word in words), *"".join(words), *string.ascii_uppercase)
    yield from (char.upper()[0] for char in later if char.isalpha())


def _letter_pairs(words: list[str]) -> Iterator[str]:
    first = words[0][0].upper()
    yield from (first + char.lower() for char in (*(word[0] for word in words[1:]), *"".join(words)[1:]))
    yield from (f"{first}{number}" for number in count(1))
