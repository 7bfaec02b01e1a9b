"""Where blocks and parts are kept and worked on: here, in scratch files and on local threads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol, TypeVar

import pyarrow as pa

from fimviz.analysis.speedups.threads import in_threads
from fimviz.analysis.streaming.tables import Census, Size, cut, merged, size_of
from fimviz.engine.workers import usable_cores
from fimviz.model.errors import FimvizError
from fimviz.model.types import Ints, Progress

Result = TypeVar("Result")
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

    def map(self, job: Callable[[pa.Table, Progress | None], Result], progress: Progress) -> Iterator[Result]:
        """The job's result for each part that has rows, in order."""


class DiskStore:
    def __init__(self, folder: Path, workers: int) -> None:
        self._folder = folder
        self.workers = workers
        self._parts: list[Path] = []

    def read(self, readers: Iterable[Reader], expected: int, progress: Progress) -> list[Census]:
        def keep(block: int, reader: Reader, _: Progress) -> Census:
            table, census = reader()
            _save(table, self._block(block))
            return census

        jobs = (partial(keep, block, reader) for block, reader in enumerate(readers))
        return list(in_threads(jobs, expected, self.workers, progress))

    def regroup(self, cuts: Sequence[Ints], ids: Sequence[Ints], progress: Progress) -> list[Size]:
        def keep(part: int, _: Progress) -> Size:
            table = merged(
                [cut(_load(self._block(at)), ends[part], ends[part + 1], ids[at]) for at, ends in enumerate(cuts)]
            )
            _save(table, paths[part])
            return size_of(table)

        paths = [self._folder / f"part-{part}.arrow" for part in range(len(cuts[0]) - 1)]
        jobs = (partial(keep, part) for part in range(len(paths)))
        sizes = list(in_threads(jobs, len(paths), self.workers, progress))
        for block in range(len(cuts)):
            self._block(block).unlink()
        self._parts = [path for path, size in zip(paths, sizes, strict=True) if size.rows]
        return sizes

    def map(self, job: Callable[[pa.Table, Progress | None], Result], progress: Progress) -> Iterator[Result]:
        def on_part(path: Path, check: Progress) -> Result:
            return job(_load(path), check)

        return in_threads((partial(on_part, path) for path in self._parts), len(self._parts), self.workers, progress)

    def _block(self, block: int) -> Path:
        return self._folder / f"block-{block}.arrow"


@contextmanager
def disk_store(threads: int | None) -> Iterator[Store]:
    with TemporaryDirectory(prefix="fimviz-", ignore_cleanup_errors=True) as folder:
        yield DiskStore(Path(folder), threads or min(usable_cores(), MOST_DEFAULT_THREADS))


def _save(table: pa.Table, path: Path) -> None:
    try:
        with pa.OSFile(str(path), "wb") as sink, pa.ipc.new_file(sink, table.schema) as writer:
            writer.write_table(table)
    except OSError as error:
        raise FimvizError(
            f"Cannot write scratch files in {path.parent.parent} ({error.strerror or error}); "
            "free some room there, or set TMPDIR to another folder."
        ) from None


def _load(path: Path) -> pa.Table:
    """Mapped, so that only the rows that are used are read."""
    with pa.memory_map(str(path)) as source:
        return pa.ipc.open_file(source).read_all()
