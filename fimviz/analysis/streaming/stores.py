"""Where blocks and parts are kept and worked on: here, in scratch files and on local threads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import Protocol

import pyarrow as pa

from fimviz.analysis.speedups.threads import in_threads
from fimviz.analysis.streaming.scratch import Scratch, Span
from fimviz.analysis.streaming.tables import Census, Size, cut, merged, size_of
from fimviz.engine.workers import usable_cores
from fimviz.model.types import Ints, Progress

Reader = Callable[[], tuple[pa.Table, Census]]

# Each thread holds a block or a part, so memory grows with their number.
MOST_DEFAULT_THREADS = 8


class Store(Protocol):
    @property
    def workers(self) -> int: ...

    def read(self, readers: Iterable[Reader], expected: int, progress: Progress) -> list[Census]:
        """Keeps the table of each block."""

    def regroup(self, cuts: Sequence[Ints], ids: Sequence[Ints], progress: Progress) -> list[Size]:
        """Swaps the blocks for parts. Block b gives its rows `cuts[b][p]:cuts[b][p + 1]` to part p."""

    def map[Result](self, job: Callable[[pa.Table, Progress | None], Result], progress: Progress) -> Iterator[Result]:
        """The job's result for each part that has rows, in order."""


class DiskStore:
    def __init__(self, blocks: Scratch, parts: Scratch, workers: int) -> None:
        self._block_file, self._part_file = blocks, parts
        self._blocks: list[Span] = []
        self._parts: list[Span] = []
        self.workers = workers

    def read(self, readers: Iterable[Reader], expected: int, progress: Progress) -> list[Census]:
        def keep(reader: Reader, _: Progress) -> tuple[Span, Census]:
            table, census = reader()
            return self._block_file.put(table), census

        kept = list(in_threads((partial(keep, reader) for reader in readers), expected, self.workers, progress))
        self._blocks = [span for span, _ in kept]
        return [census for _, census in kept]

    def regroup(self, cuts: Sequence[Ints], ids: Sequence[Ints], progress: Progress) -> list[Size]:
        def keep(part: int, _: Progress) -> tuple[Span, Size]:
            blocks = zip(map(self._block_file.get, self._blocks), cuts, ids, strict=True)
            table = merged([cut(block, ends[part], ends[part + 1], own) for block, ends, own in blocks])
            return self._part_file.put(table), size_of(table)

        parts = len(cuts[0]) - 1
        kept = list(in_threads((partial(keep, part) for part in range(parts)), parts, self.workers, progress))
        self._block_file.close()
        self._parts = [span for span, size in kept if size.rows]
        return [size for _, size in kept]

    def map[Result](self, job: Callable[[pa.Table, Progress | None], Result], progress: Progress) -> Iterator[Result]:
        def on_part(span: Span, check: Progress) -> Result:
            return job(self._part_file.get(span), check)

        return in_threads((partial(on_part, span) for span in self._parts), len(self._parts), self.workers, progress)


@contextmanager
def disk_store(threads: int | None) -> Iterator[Store]:
    with closing(Scratch()) as blocks, closing(Scratch()) as parts:
        yield DiskStore(blocks, parts, threads or min(usable_cores(), MOST_DEFAULT_THREADS))
