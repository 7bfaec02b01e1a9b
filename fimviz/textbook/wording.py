"""Phrases that the narration of several algorithms shares."""

from collections.abc import Sequence

from fimviz.model.names import Names, listed
from fimviz.model.types import Itemset

MOST_NAMED = 6


def some(words: Sequence[str], of: int) -> str:
    """The first few of `of` things, and how many more there are."""
    named = list(words[:MOST_NAMED])
    return listed([*named, f"{of - len(named):,} more"] if of > len(named) else named)


def some_sets(itemsets: Sequence[Itemset], names: Names) -> str:
    return some([names.itemset(itemset) for itemset in itemsets[:MOST_NAMED]], len(itemsets))


def agreeing(how_many: int, one: str, many: str) -> str:
    return one if how_many == 1 else many
