"""A textbook miner run for its result, unless that would take too long."""

from itertools import islice
from time import monotonic

from fimviz.model.errors import TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Kind, Progress
from fimviz.results.itemsets import Itemsets
from fimviz.textbook import forecast
from fimviz.textbook.catalogue import Algorithm
from fimviz.textbook.tally import Counts
from fimviz.trace import Cost, Steps, run

# A few minutes' work, and the candidates that fit in about 2 GB.
MAX_EFFORT = 300_000_000
MAX_CANDIDATES = 6_000_000


def run_algorithm(
    algorithm: Algorithm,
    db: Transactions,
    min_count: int,
    *,
    kind: Kind = "frequent",
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
    progress: Progress | None = None,
    max_effort: float = MAX_EFFORT,
) -> tuple[Itemsets, Cost]:
    expected = check_size(algorithm, db, min_count, kind, max_len, max_effort)
    found, cost = run(_watched(algorithm, algorithm.steps(db, min_count, kind, max_len), expected, progress))
    if len(found) > limit:
        raise TooLargeError(
            f"There are {len(found):,} itemsets, more than the limit of {limit:,}; "
            "raise the minimum support, or raise --limit."
        )
    return Itemsets.from_counts(found, db, min_count, kind, max_len), cost


def check_size(
    algorithm: Algorithm,
    db: Transactions,
    min_count: int,
    kind: Kind = "frequent",
    max_len: int | None = None,
    max_effort: float = MAX_EFFORT,
) -> float:
    """The number of candidates to expect. Refuses as soon as the forecast passes a limit."""
    forecasts = [algorithm.levels]
    if algorithm.finds == "closed" and kind != "closed":
        forecasts.append(forecast.frequent_sets)
    candidates = effort = 0.0
    for levels in forecasts:
        for level in islice(levels(db, min_count), algorithm.depth(kind, max_len)):
            candidates += level.candidates
            effort += algorithm.effort(level, len(db))
            if effort > max_effort or (candidates > MAX_CANDIDATES and algorithm.finds == "frequent"):
                raise _too_slow(algorithm, candidates)
    return candidates


def _watched(algorithm: Algorithm, steps: Steps[Counts], expected: float, progress: Progress | None) -> Steps[Counts]:
    """The same steps, with progress reports, and a stop if the forecast proves far too low."""
    most = max(MAX_CANDIDATES, 2 * expected)
    generated = 0
    reported = monotonic()
    try:
        while True:
            for _ in range(1000):
                event = next(steps)
                generated += event.cost.generated
                yield event
            if generated > most:
                raise _too_slow(algorithm, generated)
            if progress and monotonic() - reported > 0.1:
                progress(min(generated / expected, 0.99))
                reported = monotonic()
    except StopIteration as end:
        found: Counts = end.value
        return found


def _too_slow(algorithm: Algorithm, candidates: float) -> TooLargeError:
    mend = "set --max-len" if algorithm.levels is forecast.every_set else "raise the minimum support"
    rounded = float(f"{candidates:.2g}")
    return TooLargeError(
        f"{algorithm.title} is written for teaching and would take too long here, with {rounded:,.0f} "
        f"candidates or more; {mend}, or use --algorithm auto."
    )
