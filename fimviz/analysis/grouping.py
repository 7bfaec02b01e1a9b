"""Antecedents grouped by how they act on the commonest consequents, after Hahsler and Karpienko's grouped matrix."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from fimviz.model.item_lists import ItemLists
from fimviz.model.types import Bools, Floats, Ints, Itemset
from fimviz.results.rules import Rules

_SAMPLE = 2_000
_ROUNDS = 8


@dataclass(frozen=True)
class Grouping:
    """For each rule, its group of antecedents and its place in `consequents`. Both are -1 for a rule left out."""

    groups: Ints
    columns: Ints
    consequents: list[Itemset]

    def beside(self, rule: int) -> Bools:
        """The rules of the same group and consequent as this one."""
        return np.asarray((self.groups == self.groups[rule]) & (self.columns == self.columns[rule]))


def group_rules(rules: Rules, most_groups: int, most_consequents: int) -> Grouping:
    consequent_ids, examples = _distinct(rules.consequents)
    commonest = np.argsort(-np.bincount(consequent_ids), kind="stable")[:most_consequents]
    column_of = np.full(len(examples), -1)
    column_of[commonest] = np.arange(len(commonest))
    columns = column_of[consequent_ids]
    inside = np.flatnonzero(columns >= 0)

    antecedent_ids, antecedents = _distinct(rules.antecedents.take(inside))
    profiles = np.zeros((len(antecedents), len(commonest)))
    profiles[antecedent_ids, columns[inside]] = np.log1p(rules.measure("lift")[inside])
    groups = np.full(len(rules), -1)
    groups[inside] = _k_means(profiles, most_groups)[antecedent_ids]
    return Grouping(groups, columns, [rules.consequents[rule] for rule in examples[commonest]])


def _distinct(lists: ItemLists) -> tuple[Ints, Ints]:
    """An id for each list, by a 64-bit hash of its items, and where each id first occurs."""
    codes = np.random.default_rng(0).integers(2**63, size=int(lists.items.max()) + 1)
    hashes = np.add.reduceat(codes[lists.items], lists.offsets[:-1])
    _, firsts, ids = np.unique(hashes, return_index=True, return_inverse=True)
    return ids, firsts


def _k_means(points: Floats, most: int) -> Ints:
    """Fitted on an even sample, from centres that lie far apart, so that the same rules give the same picture."""
    if len(points) <= most:
        return np.arange(len(points))
    sample = points[:: -(-len(points) // _SAMPLE)]
    centres = sample[[np.argmax(sample.sum(axis=1))]]
    while len(centres) < most:
        centres = np.vstack([centres, sample[np.argmax(_distances(sample, centres).min(axis=1))]])
    for _ in range(_ROUNDS):
        nearest = _distances(sample, centres).argmin(axis=1)
        centres = np.array([sample[nearest == centre].mean(axis=0) for centre in np.unique(nearest)])
    return np.asarray(_distances(points, centres).argmin(axis=1))


def _distances(points: Floats, centres: Floats) -> Floats:
    return cdist(points, centres, "sqeuclidean")
