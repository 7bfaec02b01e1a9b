"""The data cut into parts, wherever they are kept, and the cutting of data that is in memory."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

import numpy as np

from fimviz.analysis.speedups.miners import EngineMiner, Miner
from fimviz.analysis.speedups.threads import Meter, in_threads
from fimviz.model.transactions import Transactions
from fimviz.model.types import Progress

# Below about this count, chance alone makes many sets frequent in a part or a sample.
STEADY_COUNT = 20


class Parts(Protocol):
    """Every part has the same item ids. `totals` are their numbers of transactions."""

    @property
    def labels(self) -> tuple[str, ...]: ...

    @property
    def totals(self) -> tuple[int, ...]: ...

    @property
    def rows(self) -> int: ...

    def map[Result](self, job: Callable[[Transactions, Miner], Result]) -> Iterator[Result]:
        """One pass: the job's result for each part, in order."""


class HeldParts:
    """Parts in memory, mined one after another."""

    def __init__(self, held: Sequence[Transactions], miner: Miner) -> None:
        self.held = held
        self.miner = miner
        self.labels = held[0].labels
        self.totals = tuple(part.total for part in held)
        self.rows = sum(map(len, held))

    def map[Result](self, job: Callable[[Transactions, Miner], Result]) -> Iterator[Result]:
        return (job(part, self.miner) for part in self.held)


class ThreadedParts(HeldParts):
    """Parts in memory, mined side by side by the engine."""

    def __init__(self, held: Sequence[Transactions], threads: int, progress: Progress | None) -> None:
        super().__init__(held, EngineMiner())
        self._threads = threads
        self._meter = Meter(progress)

    def map[Result](self, job: Callable[[Transactions, Miner], Result]) -> Iterator[Result]:
        def on_part(part: Transactions, check: Progress) -> Result:
            return job(part, EngineMiner(max(1, self._threads // len(self.held)), check))

        jobs = (partial(on_part, part) for part in self.held)
        return in_threads(jobs, len(self.held), self._threads, self._meter.stage())


def steady_parts(min_count: int, wanted: int) -> int:
    """As many of the wanted parts as leave each a steady threshold."""
    return max(1, min(wanted, min_count // STEADY_COUNT))


def deal(db: Transactions, parts: int, seed: int) -> list[Transactions]:
    """Shuffles the rows and deals the transactions round like cards, so that sorted data gives like parts.

    A row of weight w is w cards: a heavy row is shared out. No part is empty.
    """
    parts = min(parts, db.total)
    order = np.random.default_rng(seed).permutation(len(db))
    ends = np.empty(len(db), np.int64)
    ends[order] = np.cumsum(db.weights[order])
    starts = ends - db.weights
    dealt = []
    for part in range(parts):
        weights = (part - starts) // parts - (part - ends) // parts
        rows = np.flatnonzero(weights)
        dealt.append(replace(db.take(rows), weights=weights[rows]))
    return dealt
