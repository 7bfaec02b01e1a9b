"""What there is to mine: transactions in memory, parts of streamed files, or sets that were mined before."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeAlias

from fimviz.model.errors import FimvizError
from fimviz.model.transactions import Transactions
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules

if TYPE_CHECKING:
    from distributed import Client

    from fimviz.analysis.algorithms import Job
    from fimviz.analysis.streaming.spread import Spread
    from fimviz.io.options import ReadOptions
    from fimviz.io.source import Source

Opened: TypeAlias = "Transactions | Itemsets | Spread"


def holds_result(source: Source) -> bool:
    if isinstance(source, str | os.PathLike):
        from fimviz.io.saved import is_saved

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
    else:
        yield _read(source, options, tell)


def _earlier_sets(source: Source) -> Itemsets:
    from fimviz.io.saved import read_saved

    result = read_saved(source) if isinstance(source, str | os.PathLike) else source
    if not isinstance(result, Itemsets):
        raise FimvizError("These are mined rules, not transactions or itemsets; browse them with fimviz app FILE.")
    return result


def _read(source: Source, options: ReadOptions, tell: Callable[[str], None]) -> Transactions:
    if isinstance(source, Transactions) and not options.given():
        return source
    from fimviz.io.reading import read

    db, report = read(source, options)
    for sentence in (report.summary, *report.notes):
        tell(sentence)
    return db
