"""Blocks and parts kept on the workers of a Dask cluster.

Nothing is scattered: all is the result of a task, which Dask runs again if the worker that held it is lost.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from operator import call, getitem
from typing import Any

import pyarrow as pa
lazy from distributed import Client, Future

from fimviz.analysis.speedups.threads import TICK_SECONDS
from fimviz.analysis.streaming.stores import Reader, Store
from fimviz.analysis.streaming.tables import Census, Size, cut, merged, size_of
from fimviz.model.errors import FimvizError
from fimviz.model.types import Ints, Progress


class ClusterStore:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._kept: list[Future[pa.Table]] = []

    @property
    def workers(self) -> int:
        return int(self._client.scheduler_info()["total_threads"])

    def read(self, readers: Iterable[Reader], expected: int, progress: Progress) -> list[Census]:
        censuses = []
        for reader in readers:
            both = self._submit(call, reader)
            self._kept.append(self._submit(getitem, both, 0))
            censuses.append(self._submit(getitem, both, 1))
            progress(0)
        return list(_in_order(censuses, progress))

    def regroup(self, cuts: Sequence[Ints], ids: Sequence[Ints], progress: Progress) -> list[Size]:
        blocks = [(table, ends, self._shared(own)) for table, ends, own in zip(self._kept, cuts, ids, strict=True)]
        parts = [
            self._submit(merged, [self._submit(cut, table, *ends[part : part + 2], own) for table, ends, own in blocks])
            for part in range(len(cuts[0]) - 1)
        ]
        self._kept = parts
        del blocks
        sizes = list(_in_order([self._submit(size_of, part) for part in parts], progress))
        self._kept = [part for part, size in zip(parts, sizes, strict=True) if size.rows]
        return sizes

    def map[Result](self, job: Callable[[pa.Table, Progress | None], Result], progress: Progress) -> Iterator[Result]:
        shared = self._shared(job)
        return _in_order([self._submit(call, shared, part, None) for part in self._kept], progress)

    def release(self) -> None:
        self._client.cancel(self._kept)

    def _submit(self, work: Callable[..., Any], *arguments: object) -> Future[Any]:
        future: Future[Any] = self._client.submit(work, *arguments, pure=False)
        return future

    def _shared[Result](self, value: Result) -> Future[Result]:
        """Sent once, for many tasks."""
        return self._submit(lambda: value)


@contextmanager
def cluster_store(scheduler: str | Client) -> Iterator[Store]:
    """A client that is given stays open."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise FimvizError("--scheduler needs Dask; install it with pip install 'fimviz[dask]'.") from None
    with ExitStack() as stack:
        try:
            client = (
                stack.enter_context(Client(scheduler, set_as_default=False))
                if isinstance(scheduler, str)
                else scheduler
            )
        except OSError, ValueError:
            raise FimvizError(
                f"No Dask scheduler answers at {scheduler!r}; give the address that it printed, like tcp://host:8786."
            ) from None
        store = ClusterStore(client)
        try:
            yield store
        except KilledWorker:
            raise FimvizError("Dask workers died again and again on one task; give them more memory.") from None
        except CancelledError:
            raise FimvizError("The Dask scheduler was lost or gave up the run; start the run again.") from None
        finally:
            if client.status == "running":
                store.release()


def _in_order[Result](futures: list[Future[Result]], progress: Progress) -> Iterator[Result]:
    expected = len(futures)
    while futures:
        progress(1 - len(futures) / expected)
        try:
            result = futures[0].result(timeout=TICK_SECONDS)
        except TimeoutError:
            continue
        del futures[0]
        yield result
