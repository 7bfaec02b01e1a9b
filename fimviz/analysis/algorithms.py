"""The one table behind `--algorithm`. A miner is imported when it runs, so the table is light."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from fimviz.analysis.tuning import Tuning, flag
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.names import listed
from fimviz.model.types import DEFAULT_LIMIT, KINDS, Kind, Progress
lazy from fimviz.analysis.speedups.jobs import run_partition, run_randomised, run_sampling
lazy from fimviz.analysis.speedups.lessons import lessons
lazy from fimviz.engine.itemsets import mine
lazy from fimviz.model.transactions import Transactions
lazy from fimviz.results.itemsets import Itemsets
lazy from fimviz.textbook.running import run_algorithm

# Behind an alias, these names are not loaded when the table is defined.
type _Run = Callable[[Transactions, int, Job], Itemsets]


@dataclass(frozen=True)
class Job:
    """What is asked of a miner, apart from the data and the threshold."""

    algorithm: str = "auto"
    kind: Kind = "frequent"
    max_len: int | None = None
    limit: int = DEFAULT_LIMIT
    threads: int | None = None
    progress: Progress | None = None
    tuning: Tuning = field(default_factory=Tuning)

    def __post_init__(self) -> None:
        if self.algorithm not in ALGORITHMS:
            raise FimvizError(f"There is no algorithm {self.algorithm!r}; choose {listed([*ALGORITHMS], 'or')}.")
        entry = ALGORITHMS[self.algorithm]
        if self.kind not in entry.kinds:
            raise FimvizError(
                f"--algorithm {self.algorithm} gives no {self.kind!r} sets; its kinds are {listed(entry.kinds)}."
            )
        for name in self.tuning.given():
            if name not in entry.settings:
                users = [key for key, other in ALGORITHMS.items() if name in other.settings]
                raise FimvizError(
                    f"{flag(name)} is a setting of --algorithm {listed(users, 'or')}; add that or drop it."
                )
        for name, value in ("limit", self.limit), ("threads", self.threads):
            if value is not None and value < 1:
                raise FimvizError(f"--{name} is {value}, but it must be 1 or more.")

    @property
    def depth(self) -> int | None:
        """How long the frequent sets must get: closed and maximal are judged before the length cut."""
        return self.max_len and self.max_len + (self.kind in ("closed", "maximal"))

    def run(self, db: Transactions, min_count: int) -> Itemsets:
        return ALGORITHMS[self.algorithm].mine(db, min_count, self)

    def within_limit(self, sets: Itemsets) -> Itemsets:
        if len(sets) > self.limit:
            raise TooLargeError(
                f"There are {len(sets):,} itemsets, more than the limit of {self.limit:,}; "
                "raise the minimum support, try --kind closed, or raise --limit."
            )
        return sets


class Entry(NamedTuple):
    """`settings` names the fields of `Tuning` that it reads."""

    title: str
    mine: _Run
    settings: tuple[str, ...] = ()
    kinds: tuple[Kind, ...] = KINDS


def _by_engine(db: Transactions, min_count: int, job: Job) -> Itemsets:
    return mine(
        db, min_count, kind=job.kind, max_len=job.max_len, limit=job.limit, threads=job.threads, progress=job.progress
    )


def _by_textbook(db: Transactions, min_count: int, job: Job) -> Itemsets:
    algorithm = lessons(job.tuning)[job.algorithm]
    return run_algorithm(
        algorithm, db, min_count, kind=job.kind, max_len=job.max_len, limit=job.limit, progress=job.progress
    )[0]


def _by_partition(db: Transactions, min_count: int, job: Job) -> Itemsets:
    return run_partition(db, min_count, job)


def _by_sampling(db: Transactions, min_count: int, job: Job) -> Itemsets:
    return run_sampling(db, min_count, job)


def _by_chance(db: Transactions, min_count: int, job: Job) -> Itemsets:
    return run_randomised(db, min_count, job)


ALGORITHMS = {
    "auto": Entry("The engine", _by_engine),
    "naive": Entry("Naive", _by_textbook),
    "apriori": Entry("Apriori", _by_textbook),
    "apriori-tid": Entry("AprioriTID", _by_textbook),
    "hash-tree": Entry("Hash tree", _by_textbook),
    "charm": Entry("CHARM", _by_textbook),
    "hash-buckets": Entry("Hash buckets", _by_textbook, ("buckets",)),
    "reduction": Entry("Reduction", _by_textbook),
    "partition": Entry("Partition", _by_partition, ("parts", "seed")),
    "sampling": Entry("Sampling", _by_sampling, ("sample_size", "lowering", "seed")),
    "randomised": Entry("Randomised", _by_chance, ("epsilon", "delta", "seed"), kinds=("frequent",)),
}
