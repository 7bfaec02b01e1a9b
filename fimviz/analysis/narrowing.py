"""Answers drawn from a list of itemsets: its commonest few, a higher threshold, another kind."""

from collections.abc import Callable

import numpy as np

from fimviz.analysis.algorithms import Job
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.results.itemsets import Itemsets
from fimviz.results.qualified import caveat_of
lazy from fimviz.engine.family import Family
lazy from fimviz.engine.top import top_itemsets

_GROWTH = 8


def commonest_first(sets: Itemsets, how_many: int | None = None) -> Itemsets:
    """Of sets with one count, the shorter come first."""
    return sets.take(np.lexsort((sets.sets.lengths, -sets.counts))[:how_many])


def top_passing(db: Transactions, top: int, job: Job, narrow: Callable[[Itemsets], Itemsets]) -> Itemsets:
    """The commonest sets that `narrow` keeps. It asks the engine for a longer list until there are enough."""
    asked = top
    while True:
        sets = top_itemsets(
            db, asked, kind=job.kind, max_len=job.max_len, limit=job.limit, threads=job.threads, progress=job.progress
        )
        passing = narrow(sets)
        if len(passing) >= top or len(sets) < asked:
            return commonest_first(passing, top)
        asked *= _GROWTH
        if asked > job.limit:
            raise TooLargeError(
                f"Only {len(passing):,} of the {len(sets):,} commonest sets pass the filters; "
                "ask for fewer, or give --min-support."
            )


def refiltered(sets: Itemsets, min_count: int | None, job: Job) -> Itemsets:
    """What the job would find in the data that these sets came from. With nothing asked, the sets as they are."""
    if min_count is None and job.kind in ("frequent", sets.kind) and job.max_len is None:
        return sets
    if sets.max_len and job.max_len and job.max_len > sets.max_len:
        raise FimvizError(f"These sets were cut at {sets.max_len} items; mine the data again for longer ones.")
    return job.within_limit(Family(complete(sets)).at(min_count or sets.min_count, job.kind, job.max_len))


def complete(sets: Itemsets) -> Itemsets:
    """Refuses sets from which other kinds, thresholds and rules would come out wrong."""
    if sets.kind != "frequent" or caveat_of(sets):
        raise FimvizError(
            "This result does not hold every frequent set with its exact count, so nothing else follows from it; "
            "mine the data again with an exact algorithm, --kind frequent and no filter."
        )
    return sets
