"""Families of sets as people type them: `145 124`, `I1,I2 I1,I3`, `{whole milk, soda}`, `ABC:3 CE:6`."""

import re
from collections.abc import Iterable
from itertools import permutations

from fimviz.model.errors import FimvizError
from fimviz.model.names import Names, natural_key
from fimviz.model.types import Itemset
from fimviz.textbook.tally import Counts

MAX_TYPED_SETS = 120
MAX_TYPED_ITEMS = 20

_BRACKETED = re.compile(r"[{(\[]([^{}()\[\]]*)[})\]](?:\s*:\s*([^\s,;{(\[]*))?")


def typed_set(text: str, run_together: bool) -> list[str]:
    """The labels of one set. A lone word is one item a character if `run_together`."""
    text = text.strip().strip("{}()[]")
    labels = [label.strip() for label in text.split("," if "," in text else None)]
    if len(labels) == 1 and run_together:
        labels = list(labels[0])
    labels = list(dict.fromkeys(filter(None, labels)))
    if len(labels) > MAX_TYPED_ITEMS:
        raise FimvizError(f"A typed set has {len(labels):,} items; keep to {MAX_TYPED_ITEMS}.")
    return labels


def typed_sets(text: str) -> list[tuple[list[str], str]]:
    """Each set's labels, with what follows its colon. If no set has a separator, each character is an item."""
    parts = _bracketed(text) or [(items, count) for items, _, count in (word.partition(":") for word in _words(text))]
    run_together = not any(re.search(r"[,\s]", items.strip()) for items, _ in parts)
    sets = [(typed_set(items, run_together), count) for items, count in parts]
    if not sets or not all(labels for labels, _ in sets):
        raise FimvizError("A set is missing or empty; write sets like ABC ACD, or like {bread, milk} {bread, jam}.")
    if len(sets) > MAX_TYPED_SETS:
        raise FimvizError(f"{len(sets):,} sets were typed; keep to {MAX_TYPED_SETS}.")
    return sets


def _bracketed(text: str) -> list[tuple[str, str]]:
    found = _BRACKETED.findall(text)
    if found and (stray := re.findall(r"[^\s,;]+", _BRACKETED.sub(" ", text))):
        raise FimvizError(f"{stray[0][:40]!r} stands outside the brackets; put every set in brackets, or none.")
    return found


def _words(text: str) -> list[str]:
    """Cut at the first of these that the text has: the end of a count, a semicolon, a line break, a space, a comma."""
    text = ":".join(part.strip() for part in text.strip().split(":"))
    text = re.sub(r"(:[^\s,;]*)[\s,;]+", r"\1;", text)
    sign = next((sign for sign in (";", ":", "\n", " ") if sign in text), ",")
    # A lone set of single characters, such as 1,4,5, is not three sets.
    if sign == ":" or re.fullmatch(r"\w(, ?\w)*|\w( \w)*", text):
        return [text]
    return [word for word in (word.strip(", \t\r\n") for word in text.split(sign)) if word]


def numbered(sets: Iterable[Iterable[str]]) -> tuple[Names, list[Itemset]]:
    """The sets over item ids that follow the natural order of their labels."""
    listed = [set(labels) for labels in sets]
    labels = sorted(set().union(*listed), key=natural_key)
    ids = {label: item for item, label in enumerate(labels)}
    return Names(tuple(labels)), [tuple(sorted(ids[label] for label in each)) for each in listed]


def typed_closed_sets(text: str) -> tuple[Names, Counts]:
    """A family of closed sets with their counts, such as `ABC:3 ACD:4`."""
    sets = typed_sets(text)
    names, itemsets = numbered(labels for labels, _ in sets)
    closed: Counts = {}
    for itemset, (_, count) in zip(itemsets, sets, strict=True):
        name = names.itemset(itemset)
        if not re.fullmatch(r"0*[1-9][0-9]{0,17}", count):
            raise FimvizError(f"{name} needs a count that is a whole number from 1; write it like {name}:3.")
        if closed.setdefault(itemset, int(count)) != int(count):
            raise FimvizError(f"{name} is given two different counts; keep one.")
    for small, large in permutations(closed, 2):
        if set(small) < set(large) and closed[small] <= closed[large]:
            raise FimvizError(
                f"{names.itemset(small)}:{closed[small]} cannot be closed beside "
                f"{names.itemset(large)}:{closed[large]}; a closed set's count must be above that of each superset."
            )
    return names, closed
