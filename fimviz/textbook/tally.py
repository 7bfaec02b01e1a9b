"""The counts of one pass, and the test of a row against all its candidates at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fimviz.model.types import Ints, Itemset

Counts = dict[Itemset, int]


@dataclass(frozen=True, eq=False, slots=True)
class Hits:
    """The candidates that one row holds, by position, with their counts so far."""

    candidates: Sequence[Itemset]
    positions: Ints
    counts: Ints

    def to_counts(self) -> Counts:
        held = (self.candidates[position] for position in self.positions.tolist())
        return dict(zip(held, self.counts.tolist(), strict=True))


class Tally:
    def __init__(self, candidates: Sequence[Itemset]) -> None:
        self.candidates = candidates
        self._counts = np.zeros(len(candidates), np.int64)

    def add(self, positions: Ints, weight: int) -> Hits:
        self._counts[positions] = counts = self._counts[positions] + weight
        return Hits(self.candidates, positions, counts)

    def to_counts(self) -> Counts:
        return dict(zip(self.candidates, self._counts.tolist(), strict=True))


class SubsetTest:
    """Tests sorted candidates of one size, over ids below `universe`, against a row: one item at a time."""

    def __init__(self, candidates: Sequence[Itemset], universe: int) -> None:
        first, *self._later = np.ascontiguousarray(np.array(candidates, np.intp).T)
        self._sizes = np.bincount(first, minlength=universe)
        self._ends = self._sizes.cumsum()
        self._in_row = np.zeros(universe, np.bool_)

    def held_by(self, row: Ints) -> Ints:
        """The positions of the candidates whose ids are all in `row`."""
        # Candidates with the same first item stand together, so those that pass on it are a few ranges.
        sizes = self._sizes[row]
        held: Ints = (self._ends[row] - sizes.cumsum()).repeat(sizes)
        held += np.arange(len(held))
        self._in_row[row] = True
        for column in self._later:
            held = held[self._in_row[column[held]]]
        self._in_row[row] = False
        return held
