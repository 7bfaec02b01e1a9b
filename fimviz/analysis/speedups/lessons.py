"""Every exact algorithm in its narrated form, for small data: no step of it waits for the engine."""

from fimviz.analysis.algorithms import ALGORITHMS
from fimviz.analysis.speedups import partition, sampling
from fimviz.analysis.speedups.miners import TextbookMiner
from fimviz.analysis.speedups.parts import HeldParts, deal
from fimviz.analysis.tuning import Tuning
from fimviz.model.transactions import Transactions
from fimviz.textbook import buckets, catalogue, reduction
from fimviz.textbook.catalogue import Algorithm
from fimviz.textbook.tally import Counts
from fimviz.trace import Steps

LESSON_PARTS = 2


def sample_sizes(total: int) -> list[int]:
    """Every size of small data, and round ones of larger."""
    rounded = (digit * 10**power for power in range(len(str(total))) for digit in (1, 2, 3, 5, 7, 10))
    return sorted({min(size, total) for size in (range(1, total + 1) if total <= 60 else rounded)})


def lessons(tuning: Tuning) -> dict[str, Algorithm]:
    def by_buckets(db: Transactions, min_count: int, max_len: int | None) -> Steps[Counts]:
        return buckets.HashBuckets(db, min_count, tuning.buckets).steps(max_len)

    def by_reduction(db: Transactions, min_count: int, max_len: int | None) -> Steps[Counts]:
        return reduction.Reduction(db, min_count).steps(max_len)

    def by_partition(db: Transactions, min_count: int, max_len: int | None) -> Steps[Counts]:
        parts = HeldParts(deal(db, tuning.parts or LESSON_PARTS, tuning.seed), TextbookMiner())
        return (yield from partition.partition(parts, min_count, max_len)).to_counts()

    def by_sampling(db: Transactions, min_count: int, max_len: int | None) -> Steps[Counts]:
        return (yield from sampling.sampling(HeldParts([db], TextbookMiner()), min_count, tuning, max_len)).to_counts()

    speedups = {
        "hash-buckets": (buckets.PSEUDOCODE, by_buckets),
        "reduction": (reduction.PSEUDOCODE, by_reduction),
        "partition": (partition.PSEUDOCODE, by_partition),
        "sampling": (sampling.PSEUDOCODE, by_sampling),
    }
    return catalogue.ALGORITHMS | {key: Algorithm(key, ALGORITHMS[key].title, *own) for key, own in speedups.items()}
