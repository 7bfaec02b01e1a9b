"""A stream of jobs on local threads, a few at a time, with progress on the caller's thread."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from itertools import islice
from threading import Event

from fimviz.model.types import Progress

TICK_SECONDS = 0.1


class Meter:
    """The progress of a run in stages. Each stage fills half of what is left, since their number is not known."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._left = 1.0

    def stage(self, share: float = 0.5) -> Progress:
        """The progress of the next stage, which takes `share` of what is left."""
        start, span = 1 - self._left, self._left * share
        self._left -= span
        return lambda done: self._progress(start + span * min(done, 1)) if self._progress else None


def in_threads[Result](
    jobs: Iterable[Callable[[Progress], Result]], expected: int, threads: int, progress: Progress
) -> Iterator[Result]:
    """The results in order. A job is handed a progress function, which raises once the run is given up."""
    stopped = Event()

    def check(_: float) -> None:
        if stopped.is_set():
            raise CancelledError

    waiting = iter(jobs)
    running: deque[Future[Result]] = deque()
    done = 0
    pool = ThreadPoolExecutor(threads)
    try:
        while True:
            running.extend(pool.submit(job, check) for job in islice(waiting, threads + 1 - len(running)))
            if not running:
                return
            progress(done / expected)
            if wait([running[0]], TICK_SECONDS).done:
                done += 1
                yield running.popleft().result()
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
