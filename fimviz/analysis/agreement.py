"""How far measures agree on the order of the same patterns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
lazy from scipy.cluster.hierarchy import fcluster, leaves_list, linkage

from fimviz.measures.contingency import Contingency
from fimviz.measures.measure import Measure
from fimviz.measures.ranking import ranks
from fimviz.model.types import Floats, Ints

# Measures form a group when every two of them correlate at least this well.
AGREEING = 0.85


@dataclass(frozen=True, eq=False)
class Rankings:
    """Arrays have a row for each measure and a column for each pattern."""

    measures: Sequence[Measure]
    values: Floats
    ranks: Ints

    @classmethod
    def of(cls, measures: Sequence[Measure], tables: Contingency) -> Self:
        values = np.stack([measure.of(tables) for measure in measures])
        rows = zip(measures, values, strict=True)
        return cls(measures, values, np.stack([ranks(row, measure.higher_is_better) for measure, row in rows]))

    @cached_property
    def correlations(self) -> Floats:
        """Spearman's, with ties at their mean rank. It is undefined for a measure that ties every pattern."""
        mean_ranks = np.stack([row + (np.bincount(row)[row] - 1) / 2 for row in self.ranks])
        centred = mean_ranks - mean_ranks.mean(axis=1, keepdims=True)
        products = centred @ centred.T
        with np.errstate(invalid="ignore"):
            return np.asarray(products / np.sqrt(np.outer(products.diagonal(), products.diagonal())))

    def groups(self) -> list[list[int]]:
        """The rows of the measures that agree, in an order that puts like beside like."""
        if len(self.measures) == 1:
            return [[0]]
        distances = 1 - np.nan_to_num(self.correlations).clip(max=1)[np.triu_indices(len(self.measures), 1)]
        tree = linkage(distances, "complete", optimal_ordering=True)
        group_of = fcluster(tree, 1 - AGREEING, "distance")
        groups: dict[int, list[int]] = {}
        for row in leaves_list(tree).tolist():
            groups.setdefault(group_of[row], []).append(row)
        return list(groups.values())

    def most_disputed(self, one: int, other: int) -> Ints:
        """The patterns whose ranks under two measures lie furthest apart: none if the measures agree on all."""
        gaps = np.abs(self.ranks[one] - self.ranks[other])
        return np.flatnonzero((gaps == gaps.max()) & (gaps > 0))

    def shortlist(self, one: int, other: int, most: int) -> list[int]:
        """The pattern that two measures dispute most, then every measure's first choice, its second, and so on."""
        favourites = self.ranks.argsort(axis=1, kind="stable")[:, :most].T.ravel()
        return list(dict.fromkeys([*self.most_disputed(one, other)[:1].tolist(), *favourites.tolist()]))[:most]
