"""Frequent itemsets, from data of any size and by any algorithm."""

from __future__ import annotations  # so that a signature can be read without Dask

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
lazy import pandas as pd
lazy from distributed import Client

from fimviz.analysis.algorithms import Job
from fimviz.analysis.filters import filter_itemsets
from fimviz.analysis.narrowing import commonest_first, complete, refiltered, top_passing
from fimviz.analysis.settings import Filters, Settings, check_filters
from fimviz.analysis.tuning import Tuning
from fimviz.api.sources import Opened, holds_result, opened
from fimviz.io.options import ReadOptions
from fimviz.io.stream.paths import names_several
from fimviz.model.errors import FimvizError
from fimviz.model.thresholds import Share, resolve_min_count
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Kind, Progress
from fimviz.results.frames import to_frame
from fimviz.results.itemsets import Itemsets
from fimviz.results.qualified import Estimate, Selection
lazy from fimviz.analysis.speedups.jobs import mine_parts
lazy from fimviz.analysis.typed import TypedItems
lazy from fimviz.engine.family import Family
lazy from fimviz.engine.sizes import family_profile, size_profile
lazy from fimviz.io.source import Source


def mine_itemsets(
    source: Source,
    *,
    min_support: Share | None = None,
    min_count: int | None = None,
    kind: Kind = "frequent",
    max_len: int | None = None,
    min_len: int | None = None,
    require: TypedItems | None = None,
    exclude: TypedItems | None = None,
    top: int | None = None,
    algorithm: str = "auto",
    scheduler: str | Client | None = None,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
    on_note: Callable[[str], None] | None = None,
    **settings: Any,
) -> Itemsets:
    """The sets of one `kind` held by at least `min_support` (0.01, "1%") or `min_count` of the transactions.

    `source` is anything that `read_transactions` takes, a folder or glob to stream, or frequent sets that were mined
    or saved before. `top` keeps the commonest, and needs no threshold. The kind is judged on the whole data, before
    `max_len`, `min_len`, `require` and `exclude` narrow the list. A result past `limit` is refused.

    `scheduler` is a Dask client or address for `algorithm="partition"`. `settings` are options of `read_transactions`
    and of the algorithm: `buckets`, `parts`, `sample_size`, `lowering`, `epsilon`, `delta`, `seed`.
    `on_note` is told how the data was read.
    """
    filters = Filters(min_len=min_len, require=require, exclude=exclude)
    check_filters(filters | Filters(kind=kind, max_len=max_len))
    tuning, options = _sorted_out(settings)
    job = Job(algorithm, kind, max_len, limit, threads, progress, tuning)
    if top is not None and (top < 1 or top % 1):
        raise FimvizError(f"--top is {top}, but it must be a whole number from 1.")
    threshold = _Threshold(min_support, min_count)
    threshold.check(source, optional=top is not None and algorithm == "auto" and not names_several(source))
    with opened(source, options, job, scheduler, threshold.count, on_note) as data:
        narrow = partial(filter_itemsets, settings=Settings.read(data.labels, 1, **filters))
        if top and not threshold.given and isinstance(data, Transactions):
            return _selection(top_passing(data, top, job, narrow))
        sets = _mine(data, threshold, job)
    chosen = commonest_first(narrow(sets), top) if top else narrow(sets)
    return chosen if len(chosen) == len(sets) else _selection(chosen)


def count_itemsets(
    source: Source,
    *,
    min_support: Share | None = None,
    min_count: int | None = None,
    kind: Kind = "frequent",
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
    on_note: Callable[[str], None] | None = None,
    **reading: Any,
) -> pd.DataFrame:
    """How many sets there are at this threshold and at each higher one where the number changes, without building them.

    The columns are `min_count`, `min_support` and `itemsets`. The first row is the threshold that was given.
    """
    check_filters(Filters(kind=kind, max_len=max_len))
    job = Job("auto", kind, max_len, limit, threads, progress)
    threshold = _Threshold(min_support, min_count)
    threshold.check(source)
    with opened(source, _sorted_out(reading)[1], job, None, threshold.count, on_note) as data:
        if isinstance(data, Transactions):
            least = threshold.count(data.total)
            profile = size_profile(data, least, kind, max_len, limit=limit, threads=threads, progress=progress)
        else:
            frequent = _mine(data, threshold, replace(job, kind="frequent", max_len=job.depth))
            profile = family_profile(Family(complete(frequent)), kind, max_len)
    counts = np.r_[profile.min_count, profile.counts + 1]
    sizes = np.r_[profile.sizes, 0]
    changed = np.diff(sizes, prepend=-1) != 0
    # Past 2^53 a float is no longer a whole number.
    sizes = sizes.astype(np.int64) if sizes.max() <= 2**53 else sizes
    return to_frame(
        pa.table({"min_count": counts, "min_support": counts / data.total, "itemsets": sizes}).filter(changed)
    )


@dataclass(frozen=True)
class _Threshold:
    min_support: Share | None
    min_count: int | None

    @property
    def given(self) -> bool:
        return self.min_support is not None or self.min_count is not None

    def count(self, total: int) -> int:
        return resolve_min_count(total, self.min_support, self.min_count)

    def check(self, source: Source, optional: bool = False) -> None:
        """Refuses a slip before a large file is read. A result that was mined before has a threshold of its own."""
        if self.given or not (optional or holds_result(source)):
            self.count(1)


def _sorted_out(settings: dict[str, Any]) -> tuple[Tuning, ReadOptions]:
    tuning, reading = ({field.name for field in fields(group)} for group in (Tuning, ReadOptions))
    if unknown := sorted(settings.keys() - tuning - reading):
        raise FimvizError(f"There is no option {unknown[0]!r}; see help(fimviz.mine_itemsets) for those there are.")
    return (
        Tuning(**{name: settings[name] for name in settings.keys() & tuning}),
        ReadOptions(**{name: settings[name] for name in settings.keys() & reading}),
    )


def _mine(data: Opened, threshold: _Threshold, job: Job) -> Itemsets:
    if isinstance(data, Transactions):
        return job.run(data, threshold.count(data.total))
    if isinstance(data, Itemsets):
        return refiltered(data, threshold.count(data.total) if threshold.given else None, job)
    return mine_parts(data, threshold.count(data.total), job)


def _selection(sets: Itemsets) -> Itemsets:
    return sets if isinstance(sets, Estimate) else Selection(**vars(sets))
