"""What there is to mine: transactions in memory, parts of streamed files, or sets that were mined before."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeGuard

lazy from distributed import Client

from fimviz.model.errors import FimvizError
from fimviz.model.transactions import Transactions
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules
lazy from fimviz.analysis.algorithms import Job
lazy from fimviz.analysis.streaming.cluster import cluster_store
lazy from fimviz.analysis.streaming.spread import Spread, spread_files, spread_transactions
lazy from fimviz.analysis.streaming.stores import Store, disk_store
lazy from fimviz.api.reading import read_transactions
lazy from fimviz.io.options import ReadOptions
lazy from fimviz.io.saved import is_saved, read_saved
lazy from fimviz.io.source import Source
lazy from fimviz.io.stream.blocks import worth_streaming
lazy from fimviz.io.stream.paths import names_several

type Opened = Transactions | Itemsets | Spread


def holds_result(source: Source) -> bool:
    if isinstance(source, str | os.PathLike):
        return is_saved(source)
    return isinstance(source, Itemsets | Rules)


@contextmanager
def opened(
    source: Source,
    options: ReadOptions,
    job: Job,
    scheduler: str | Client | None,
    min_count_of: Callable[[int], int],
    on_note: Callable[[str], None] | None,
) -> Iterator[Opened]:
    tell = on_note or (lambda _: None)
    if scheduler is not None and job.algorithm != "partition":
        raise FimvizError("Only partition runs on a cluster; add --algorithm partition, or drop --scheduler.")
    if holds_result(source):
        yield _earlier_sets(source)
    elif _needs_streaming(source, options, job):
        with _store(scheduler, job, tell) as store:
            yield spread_files(source, options, store, job, min_count_of, tell)
    elif scheduler is not None:
        db = _read(source, options, tell)
        with _store(scheduler, job, tell) as store:
            yield spread_transactions(db, store, job, min_count_of)
    else:
        yield _read(source, options, tell)


def _needs_streaming(source: Source, options: ReadOptions, job: Job) -> TypeGuard[str | os.PathLike[str]]:
    if not isinstance(source, str | os.PathLike):
        return False
    if names_several(source):
        if job.algorithm not in ("auto", "partition"):
            raise FimvizError(f"--algorithm {job.algorithm} takes one file; for a folder or glob use partition.")
        return True
    if job.algorithm != "partition":
        return False
    return worth_streaming(source, options)


@contextmanager
def _store(scheduler: str | Client | None, job: Job, tell: Callable[[str], None]) -> Iterator[Store]:
    with disk_store(job.threads) if scheduler is None else cluster_store(scheduler) as store:
        if not store.workers:
            tell("The Dask cluster has no workers yet; the run starts when one joins.")
        yield store


def _earlier_sets(source: Source) -> Itemsets:
    result = read_saved(source) if isinstance(source, str | os.PathLike) else source
    if not isinstance(result, Itemsets):
        raise FimvizError("These are mined rules, not transactions or itemsets; browse them with fimviz app FILE.")
    return result


def _read(source: Source, options: ReadOptions, tell: Callable[[str], None]) -> Transactions:
    if isinstance(source, Transactions) and not options.given():
        return source
    db = read_transactions(source, **options.given())
    for sentence in db.notes:
        tell(sentence)
    return db
