"""Itemsets and rules as people type them: `A,C`, `ACW`, `{whole milk, soda} -> {yogurt}`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fimviz.model.errors import FimvizError
from fimviz.model.transactions import find_items, spelling_key
from fimviz.model.types import Itemset

TypedItems = str | Iterable[str]

MAX_TYPED_LENGTH = 2_000
_ARROWS = re.compile(r"-+>|→|=+>|⇒")


class Pattern(NamedTuple):
    """A rule, or an itemset if the consequent is empty."""

    antecedent: Itemset
    consequent: Itemset = ()

    @property
    def items(self) -> Itemset:
        return tuple(sorted(self.antecedent + self.consequent))


def parse_items(labels: Sequence[str], typed: TypedItems) -> Itemset:
    """Each text is one label or several, separated by commas."""
    texts = [typed] if isinstance(typed, str | int) else list(typed)
    if not texts:
        return ()
    known = set(map(spelling_key, labels))
    return find_items(labels, [label for text in texts for label in _split(_bounded(str(text)), known)])


def parse_pattern(labels: Sequence[str], text: str) -> Pattern:
    known = set(map(spelling_key, labels))
    # A label such as `income=>50K` holds an arrow of its own, so every reading is tried.
    cuts = sorted(_ARROWS.finditer(_bounded(text)), key=lambda arrow: "=" in arrow[0])
    readings = [[text], *([text[: arrow.start()], text[arrow.end() :]] for arrow in cuts)]
    split = [[_split(side, known) for side in reading] for reading in readings]
    sides = min(split, key=lambda reading: sum(len(word) for side in reading for word in _unknown(side, known)))
    return pattern_of(labels, *sides)


def pattern_of(labels: Sequence[str], antecedent: TypedItems, consequent: TypedItems | None = None) -> Pattern:
    sides = [parse_items(labels, side) for side in (antecedent, consequent) if side is not None]
    if not all(sides):
        raise FimvizError("Name at least one item, and one on each side of a rule: write A,B or A,B -> C.")
    pattern = Pattern(*sides)
    if shared := set(pattern.antecedent) & set(pattern.consequent):
        raise FimvizError(f"The item {labels[min(shared)]!r} is on both sides of the rule; keep it on one.")
    return pattern


def _bounded(text: str) -> str:
    if len(text) > MAX_TYPED_LENGTH:
        raise FimvizError(f"The typed items run past {MAX_TYPED_LENGTH:,} characters; name fewer.")
    return text


def _unknown(words: Iterable[str], known: set[str]) -> list[str]:
    return [word for word in words if spelling_key(word) not in known]


def _split(text: str, known: set[str]) -> list[str]:
    """Cut at the commas that are not part of a label."""
    text = text.strip()
    if spelling_key(text) in known:
        return [text]
    if text.startswith("{") and text.endswith("}"):
        text = text[1:-1]
    pieces = text.split(",")
    most_pieces = 1 + max((label.count(",") for label in known), default=0)
    words: list[str] = []
    while pieces:
        runs = (",".join(pieces[:size]).strip() for size in range(most_pieces, 0, -1))
        label = next((run for run in runs if spelling_key(run) in known), None)
        words += [label] if label else _spell_out(pieces[0].strip(), known)
        del pieces[: 1 + (label or "").count(",")]
    return words


def _spell_out(piece: str, known: set[str]) -> list[str]:
    """A label in quotes, labels apart by spaces (`1 2 5`), or one-letter labels run together (`ACW`)."""
    readings = [[piece.strip("'\"")], piece.split()]
    if all(len(label) == 1 for label in known):
        readings.append(list(piece))
    return next((words for words in readings if not _unknown(words, known)), [piece])
