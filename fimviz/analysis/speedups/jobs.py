"""Partition, sampling and the approximation at real work, on the engine."""

from dataclasses import replace

from fimviz.analysis.algorithms import Job
from fimviz.analysis.speedups.miners import EngineMiner, Miner
from fimviz.analysis.speedups.partition import partition
from fimviz.analysis.speedups.parts import HeldParts, Parts, ThreadedParts, deal, steady_parts
from fimviz.analysis.speedups.randomised import randomised
from fimviz.analysis.speedups.sampling import sampling
from fimviz.engine.family import Family
from fimviz.engine.itemsets import mine
from fimviz.engine.workers import usable_cores
from fimviz.model.errors import TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT
from fimviz.results.itemsets import Itemsets
from fimviz.trace import Steps, run


def run_partition(db: Transactions, min_count: int, job: Job) -> Itemsets:
    threads = job.threads or usable_cores()
    parts = job.tuning.parts or steady_parts(min_count, max(2, threads))
    return mine_parts(ThreadedParts(deal(db, parts, job.tuning.seed), threads, job.progress), min_count, job)


def mine_parts(parts: Parts, min_count: int, job: Job) -> Itemsets:
    if len(parts.totals) > 1:
        return _answer(partition(parts, min_count, job.depth, _room(job)), job)
    kind, max_len, limit = job.kind, job.max_len, job.limit

    def mine_whole(db: Transactions, miner: Miner) -> Itemsets:
        assert isinstance(miner, EngineMiner)
        return mine(db, min_count, kind=kind, max_len=max_len, limit=limit, **vars(miner))

    # One part's winners are the answer, so there is nothing to count again.
    (sets,) = parts.map(mine_whole)
    return replace(sets, labels=parts.labels)


def run_sampling(db: Transactions, min_count: int, job: Job) -> Itemsets:
    whole = HeldParts([db], EngineMiner(job.threads, job.progress))
    return _answer(sampling(whole, min_count, job.tuning, job.depth, _room(job)), job)


def run_randomised(db: Transactions, min_count: int, job: Job) -> Itemsets:
    miner = EngineMiner(job.threads, job.progress)
    return run(randomised(db, miner, min_count, job.tuning, job.max_len, job.limit))[0]


def _room(job: Job) -> int:
    """A small limit bounds the answer, not the candidates on the way to it."""
    return max(job.limit, DEFAULT_LIMIT)


def _answer(steps: Steps[Itemsets], job: Job) -> Itemsets:
    if job.kind == "frequent":
        return job.within_limit(run(steps)[0])
    try:
        frequent = run(steps)[0]
    except TooLargeError as error:
        raise TooLargeError(
            f"This algorithm lists every frequent set on its way, and they pass the limit of {_room(job):,}; "
            f"raise the threshold, or find --kind {job.kind} directly with --algorithm auto on one file."
        ) from error
    return job.within_limit(Family(frequent).at(frequent.min_count, job.kind, job.max_len))
