"""Reading sequences, and mining their patterns."""

from collections.abc import Sequence
from dataclasses import replace

from fimviz.analysis.settings import check_filters
from fimviz.io.options import ReadOptions
from fimviz.io.sequence_reading import Log, read_any
from fimviz.io.source import Source
from fimviz.io.times import DateOrder
from fimviz.model.sequences import Sequences
from fimviz.model.thresholds import Share, resolve_min_count
from fimviz.model.types import DEFAULT_LIMIT, Progress
from fimviz.results.patterns import SequentialPatterns
lazy from fimviz.engine.sequences import mine_patterns


def read_sequences(
    source: Source,
    *,
    customer: str | None = None,
    time: str | Sequence[str] = (),
    item: str | None = None,
    date_order: DateOrder | None = None,
    options: ReadOptions | None = None,
) -> Sequences:
    """Read an SPMF file, a log (a file, a table or `Transactions`), or lists such as `[["a", ["b", "c"]], ...]`.

    A log has a sequence for each `customer`, in the order of `time`, which may be several columns. Columns that are
    not given are found by their names. `date_order` is needed only where a date such as 01/02/2024 leaves it open.
    """
    options = options or ReadOptions()
    options = replace(options, item=(item,)) if item else options
    return read_any(source, Log(customer, [time] if isinstance(time, str) else time, date_order), options)[0]


def mine_sequences(
    source: Source,
    *,
    min_support: Share | None = None,
    min_count: int | None = None,
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> SequentialPatterns:
    """The patterns that enough sequences hold, of at most `max_len` items. A sequence counts once for a pattern."""
    check_filters({"max_len": max_len})
    db = read_sequences(source)
    count = resolve_min_count(len(db), min_support, min_count)
    return mine_patterns(db, count, max_len=max_len, limit=limit, threads=threads, progress=progress)
