"""Reads the blocks once, gives each item one id, and regroups the baskets into like parts."""

import math
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa

from fimviz.analysis.algorithms import Job
from fimviz.analysis.speedups.miners import EngineMiner, Miner
from fimviz.analysis.speedups.parts import steady_parts
from fimviz.analysis.speedups.threads import Meter
from fimviz.analysis.streaming.stores import Reader, Store
from fimviz.analysis.streaming.tables import LOTS, Census, block_table, transactions_of
from fimviz.io.cells import MAX_ITEMS
from fimviz.io.entries import Entries
from fimviz.io.options import ReadOptions
from fimviz.io.report import LAYOUT_WORDS
from fimviz.io.spelling import merge_spellings
from fimviz.io.stream.blocks import Block, open_stream
from fimviz.io.stream.bundles import bundles, expected_bundles, read_bundle
from fimviz.io.stream.paths import find_files
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.names import counted, natural_key
from fimviz.model.transactions import Transactions, find_items
from fimviz.model.types import Ints, Progress

# The items of all baskets in a part. It may grow to the second size to keep its threshold steady.
PART_ENTRIES = 3_000_000
MOST_PART_ENTRIES = 12_000_000


@dataclass(frozen=True)
class Spread:
    """Parts in a store. `dropped` counts the rows left out by reason, and `merged` has each label's other spellings."""

    labels: tuple[str, ...]
    totals: tuple[int, ...]
    rows: int
    dropped: dict[str, int]
    merged: dict[str, list[str]]
    store: Store
    meter: Meter

    @property
    def total(self) -> int:
        return sum(self.totals)

    def map[Result](self, job: Callable[[Transactions, Miner], Result]) -> Iterator[Result]:
        return self.store.map(partial(_on_part, job, len(self.labels)), self.meter.stage(0.6))


def spread_files(
    source: str | os.PathLike[str],
    options: ReadOptions,
    store: Store,
    job: Job,
    min_count_of: Callable[[int], int],
    tell: Callable[[str], None],
) -> Spread:
    paths = find_files(source)
    reading, blocks, file_sizes = open_stream(paths, options)
    tell(f"Streaming {counted(len(paths), 'file')} as {LAYOUT_WORDS[reading.plan.layout]}: {reading.plan.reason}.")
    keyed = reading.plan.layout == "long"
    readers = (partial(_read, bundle, keyed, (job.tuning.seed, at)) for at, bundle in enumerate(bundles(blocks)))
    parts = _spread(readers, expected_bundles(file_sizes), options, store, job, min_count_of)
    tell(
        f"Read {counted(parts.total, 'transaction')} of {counted(len(parts.labels), 'item')} "
        f"into {counted(len(parts.totals), 'part')}."
    )
    for reason, rows in parts.dropped.items():
        tell(f"Left out {counted(rows, 'row')}: {reason}.")
    if parts.merged:
        tell(f"Merged the spellings of {counted(len(parts.merged), 'item')}; --keep-case keeps them apart.")
    return parts


def spread_transactions(db: Transactions, store: Store, job: Job, min_count_of: Callable[[int], int]) -> Spread:
    """For a cluster, from data that the caller holds."""
    owners, rows = db.rows.owners, np.arange(len(db))
    entries = Entries(owners, db.rows.items, list(db.labels), owners, rows, db.weights, None)
    reader = partial(block_table, entries, False, (job.tuning.seed,))
    return _spread([reader], 1, ReadOptions(keep_case=True), store, job, min_count_of)


def _spread(
    readers: Iterable[Reader],
    expected: int,
    options: ReadOptions,
    store: Store,
    job: Job,
    min_count_of: Callable[[int], int],
) -> Spread:
    meter = Meter(job.progress)
    censuses = store.read(readers, expected, meter.stage(0.45))
    labels, ids, merged = _unite_items(censuses, options)
    entries = sum(int(census.counts.sum()) for census in censuses)
    # In a till log this total counts a straddling basket more than once, which does no harm to a choice of size.
    min_count = min_count_of(sum(census.total for census in censuses))
    steady = job.tuning.parts or steady_parts(min_count, max(math.ceil(entries / PART_ENTRIES), store.workers))
    parts = min(LOTS, max(steady, math.ceil(entries / MOST_PART_ENTRIES)))
    lots = np.arange(parts + 1) * LOTS // parts
    sizes = store.regroup([census.lot_starts[lots] for census in censuses], ids, meter.stage(0.4))
    totals = tuple(size.total for size in sizes if size.rows)
    dropped = sum((Counter(census.dropped) for census in censuses), Counter[str]())
    return Spread(labels, totals, sum(size.rows for size in sizes), dropped, merged, store, meter)


def _read(bundle: Sequence[Block], keyed: bool, seed: Sequence[int]) -> tuple[pa.Table, Census]:
    return block_table(read_bundle(bundle), keyed, seed)


def _on_part[Result](
    job: Callable[[Transactions, Miner], Result], items: int, part: pa.Table, progress: Progress | None
) -> Result:
    return job(transactions_of(part, items), EngineMiner(1, progress))


def _unite_items(
    censuses: Sequence[Census], options: ReadOptions
) -> tuple[tuple[str, ...], list[Ints], dict[str, list[str]]]:
    """The labels in order, each block's ids for its texts, and the spellings that were merged."""
    coded = pa.concat_arrays([census.texts for census in censuses]).dictionary_encode()
    if len(coded.dictionary) > MAX_ITEMS:
        raise TooLargeError(
            f"The data has more than {MAX_ITEMS:,} different items, the limit; check that no id is read as an item."
        )
    codes = coded.indices.to_numpy()
    counts = np.bincount(codes, np.concatenate([census.counts for census in censuses])).astype(np.int64)
    spellings = merge_spellings(coded.dictionary.to_pylist(), counts, options.keep_case)
    kept = set(range(len(spellings.labels))).difference(find_items(spellings.labels, options.drop))
    if not kept:
        raise FimvizError("No items are left when the files are read; check the options, or choose another --layout.")
    order = sorted(kept, key=lambda place: natural_key(spellings.labels[place]))
    # The extra place at the end keeps -1, which is no item, at -1.
    ranks = np.full(len(spellings.labels) + 1, -1, np.int32)
    ranks[order] = np.arange(len(order))
    ids = np.split(ranks[spellings.ids][codes], np.cumsum([len(census.texts) for census in censuses])[:-1])
    return tuple(spellings.labels[place] for place in order), ids, spellings.merged
