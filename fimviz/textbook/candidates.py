"""Candidate generation by join and subset prune (Agrawal and Srikant 1994)."""

from collections.abc import Container, Iterable, Iterator
from itertools import combinations, groupby
from typing import NamedTuple

from fimviz.model.types import Itemset


class Join(NamedTuple):
    candidate: Itemset
    left: Itemset
    right: Itemset


def join(level: Iterable[Itemset]) -> Iterator[Join]:
    """Unite each two sets of one size that differ in their last item only. Candidates come in sorted order.

    >>> [joined.candidate for joined in join([(1, 2), (1, 3), (1, 5), (2, 3)])]
    [(1, 2, 3), (1, 2, 5), (1, 3, 5)]
    """
    for _, siblings in groupby(sorted(level), key=lambda itemset: itemset[:-1]):
        for left, right in combinations(siblings, 2):
            yield Join(left + right[-1:], left, right)


def immediate_subsets(itemset: Itemset) -> Iterator[Itemset]:
    """The subsets that lack one item, in sorted order."""
    return combinations(itemset, len(itemset) - 1)


def missing_subsets(candidate: Itemset, level: Container[Itemset]) -> tuple[Itemset, ...]:
    """The immediate subsets that are not in `level`. Any one of them prunes the candidate.

    >>> missing_subsets((1, 2, 3, 5), {(1, 2, 3), (1, 2, 5)})
    ((1, 3, 5), (2, 3, 5))
    """
    return tuple(subset for subset in immediate_subsets(candidate) if subset not in level)


def next_candidates(level: Iterable[Itemset]) -> Iterator[Itemset]:
    """The sets, one item longer, whose immediate subsets are all in `level`."""
    known = set(level)
    return (candidate for candidate, _, _ in join(known) if not missing_subsets(candidate, known))


def negative_border(frequent: Iterable[Itemset], items: Iterable[int]) -> list[Itemset]:
    """The sets over `items` that are not frequent although all their subsets are, shortest first."""
    known = set(frequent)
    border: list[Itemset] = [(item,) for item in items if (item,) not in known]
    for _, level in groupby(sorted(known, key=len), key=len):
        border += [candidate for candidate in next_candidates(level) if candidate not in known]
    return border
