"""Runs the tasks of one job on threads, while the caller's thread reports progress and can stop them."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from itertools import pairwise

import numpy as np

from fimviz.model.errors import FimvizError
from fimviz.model.types import Progress

_REPORT_SECONDS = 0.1


def usable_cores() -> int:
    return os.process_cpu_count() or 1


def spans(length: int, least: int, most_spans: int = 64) -> list[tuple[int, int]]:
    """Cut `range(length)` into even (start, end) pairs of at least `least` where it can. There is always one."""
    pieces = min(most_spans, max(1, length // least))
    return list(pairwise(length * piece // pieces for piece in range(pieces + 1)))


class Workers:
    """A kernel that may run long takes `stop`, and returns soon after `stop[0]` is set."""

    def __init__(self, threads: int | None = None, progress: Progress | None = None) -> None:
        if threads is not None and threads < 1:
            raise FimvizError(f"The number of threads is {threads}; give 1 or more.")
        self.threads = threads or usable_cores()
        self.progress = progress
        self.stop = np.zeros(1, np.bool_)

    def map[Task, Outcome](
        self, work: Callable[[Task], Outcome], tasks: Sequence[Task], enough: Callable[[], bool] | None = None
    ) -> list[Outcome]:
        """Outcomes in the order of the tasks. An exception in a task or in `progress`, or Ctrl-C, stops them all.

        So does `enough`, which is asked ten times a second, but then each task returns what it has.
        """
        self.stop[0] = False
        with ThreadPoolExecutor(self.threads) as pool:
            try:
                futures = [pool.submit(work, task) for task in tasks]
                pending = set(futures)
                while pending:
                    done, pending = wait(pending, _REPORT_SECONDS, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
                    if enough and enough():
                        self.stop[0] = True
                    if pending and self.progress:
                        self.progress(1 - len(pending) / len(futures))
            except BaseException:
                self.stop[0] = True
                pool.shutdown(cancel_futures=True)
                raise
        return [future.result() for future in futures]
