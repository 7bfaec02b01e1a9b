"""Mines one kind of itemset: whole, or refused with a threshold that fits."""

from fimviz.engine.family import Family
from fimviz.engine.search.driver import Search, search
from fimviz.engine.search.expand import expand
from fimviz.engine.search.subsumed import not_subsumed
from fimviz.engine.sizes import fitting_count
from fimviz.engine.workers import Workers
from fimviz.model.errors import TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Kind, Progress
from fimviz.results.itemsets import Itemsets

# Arrow's list offsets are 32 bits wide.
MOST_ENTRIES = 2**31 - 1
# Maximal sets and generators are sifted from candidates. This many are always sifted, whatever the limit.
_LEAST_SIFTED = 2_000_000


def mine(
    db: Transactions,
    min_count: int,
    *,
    kind: Kind = "frequent",
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Itemsets:
    workers = Workers(threads, progress)
    is_sifted = kind in ("maximal", "generators")
    allowed = max(limit, _LEAST_SIFTED) if is_sifted else limit
    if found := search(db, min_count, kind, None if kind == "maximal" else max_len, workers, allowed, allowed):
        result = _tabulate(found, db, min_count, kind, max_len, workers)
        if len(result) <= limit:
            return result
    fits = fitting_count(db, limit, kind, max_len, above=min_count, roughly=True, threads=threads, progress=progress)
    raise _refusal(min_count, kind, limit, fits, unsifted=is_sifted and not found)


def _tabulate(
    found: Search, db: Transactions, min_count: int, kind: Kind, max_len: int | None, workers: Workers
) -> Itemsets:
    if sum(part.entries for part in found.parts) > MOST_ENTRIES:
        raise TooLargeError(
            f"The sets hold over {MOST_ENTRIES:,} items in all, which is the limit of one table; "
            "raise the minimum count or set --max-len."
        )
    kept = not_subsumed(found, db.item_counts, workers) if kind == "maximal" and len(found.parts) > 1 else None
    result = Itemsets(*expand(found, len(db.labels), workers), db.labels, db.total, min_count, kind, max_len)
    if kind == "generators":
        return Family(result, workers).at(min_count, kind)
    if kept is not None:
        result = result.take(kept)
    return result.take(result.sets.lengths <= max_len) if kind == "maximal" and max_len else result


def _refusal(min_count: int, kind: Kind, limit: int, fits: int, unsifted: bool) -> TooLargeError:
    what = "generators" if kind == "generators" else f"{kind} itemsets"
    fewer = {
        "frequent": "--kind closed, --kind maximal, --max-len",
        "closed": "--kind maximal, --max-len",
        "maximal": "fewer items",
        "generators": "--kind closed, --max-len",
    }[kind]
    return TooLargeError(
        f"At count {min_count:,} the {'candidates for ' * unsifted}{what} pass the limit of {limit:,}; "
        f"--min-count {fits} fits, or try {fewer} or a higher --limit.",
        fits,
    )
