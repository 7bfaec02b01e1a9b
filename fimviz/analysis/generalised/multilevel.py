"""Itemsets and rules at one level of a taxonomy, or across its levels (Srikant and Agrawal 1995; Han and Fu 1995)."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations

import numpy as np
import pyarrow as pa

from fimviz.analysis.generalised.mining import Search
from fimviz.model.errors import FimvizError
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import counted
from fimviz.model.taxonomy import Taxonomy
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Ints
from fimviz.results.annotated import Annotated
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """`db` holds the rows with their items' ancestors. `min_counts` has a threshold for each level, the top first.

    With a `level`, the items roll up to it and its threshold applies. Without one, sets mix the levels, and a set
    must reach the threshold of its deepest item.
    """

    db: Transactions
    taxonomy: Taxonomy
    min_counts: tuple[int, ...]
    level: int | None = None

    def __post_init__(self) -> None:
        if len(self.min_counts) != self.taxonomy.depth:
            raise FimvizError(
                f"The taxonomy has {counted(self.taxonomy.depth, 'level')}, with the items, but there are "
                f"{len(self.min_counts)} thresholds; give one for all levels, or one for each from the top down."
            )

    @cached_property
    def node_thresholds(self) -> Ints:
        return np.array(self.min_counts)[self.taxonomy.levels - 1]

    def levels_of(self, sets: ItemLists) -> Ints:
        return np.maximum.reduceat(self.taxonomy.levels[sets.items], sets.offsets[:-1])

    def thresholds_at(self, levels: Ints) -> Ints:
        return np.array(self.min_counts)[levels - 1]

    def unrelated(self, sets: Ints) -> Bools:
        """Which rows hold no node together with an ancestor of it, or twice."""
        clash = np.zeros(len(sets), np.bool_)
        for this, that in combinations(sets.T, 2):
            clash |= self.taxonomy.related(this, that)
        return ~clash


def multilevel_sets(hierarchy: Hierarchy, search: Search) -> Annotated[Itemsets]:
    family = _family(hierarchy, search)
    levels = hierarchy.levels_of(family.sets)
    kept = _reaches(hierarchy, family.counts, levels)
    return Annotated(family.take(kept), {"level": pa.array(levels[kept])})


def multilevel_rules(hierarchy: Hierarchy, search: Search, min_confidence: Fraction) -> Annotated[Rules]:
    rules = search.rules(partial(_family, hierarchy), min_confidence)
    levels = np.maximum(hierarchy.levels_of(rules.antecedents), hierarchy.levels_of(rules.consequents))
    kept = _reaches(hierarchy, rules.counts, levels)
    return Annotated(rules.take(kept), {"level": pa.array(levels[kept])})


def _family(hierarchy: Hierarchy, search: Search) -> Itemsets:
    if hierarchy.level is None:
        return replace(search, min_count=min(hierarchy.min_counts)).admitted(hierarchy.db, hierarchy.unrelated)
    nodes = hierarchy.taxonomy.at_level(hierarchy.level)
    return replace(search, min_count=hierarchy.min_counts[hierarchy.level - 1]).among(hierarchy.db, nodes)


def _reaches(hierarchy: Hierarchy, counts: Ints, levels: Ints) -> Bools:
    return counts >= (hierarchy.thresholds_at(levels) if hierarchy.level is None else 0)
