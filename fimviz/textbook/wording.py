"""Phrases that the narration of several algorithms shares."""

from collections.abc import Sequence
from itertools import accumulate

from fimviz.model.names import Names, listed
from fimviz.model.types import Itemset

MOST_NAMED = 6
ROOM_FOR_NAMES = 90


def some(words: Sequence[str], of: int, most: int = MOST_NAMED) -> str:
    """The first few of `of` things, and how many more there are."""
    named = list(words[:most])
    return listed([*named, f"{of - len(named):,} more"] if of > len(named) else named)


def some_sets(itemsets: Sequence[Itemset], names: Names, of: int | None = None) -> str:
    """Fewer are named where the names are long, so that a sentence stays short."""
    words = [names.itemset(itemset) for itemset in itemsets[:MOST_NAMED]]
    fitting = sum(length <= ROOM_FOR_NAMES for length in accumulate(map(len, words)))
    return some(words, of or len(itemsets), max(fitting, 1))


def agreeing(how_many: int, one: str, many: str) -> str:
    return one if how_many == 1 else many
