"""Long runs: a progress bar, a stop when a control changes, and fair shares of the machine."""

import ipaddress
import threading
import time
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fimviz.model.errors import TooLargeError
from fimviz.model.types import Progress
from fimviz.ui.cache import remembered
from fimviz.ui.session import kept

BAR_AFTER_SECONDS = 0.3
LONG_AFTER_SECONDS = 1.5
# Short runs never wait. Long ones take turns, so that they cannot crowd the short ones out.
_LONG_RUNS = threading.Semaphore(2)


class Limits(NamedTuple):
    """What one visitor may ask for."""

    rows: int
    seconds: float
    upload_megabytes: int
    unpacked_megabytes: int


ALONE = Limits(rows=5_000_000, seconds=600, upload_megabytes=2_000, unpacked_megabytes=2_000)
IN_A_CLASS = Limits(rows=500_000, seconds=20, upload_megabytes=50, unpacked_megabytes=100)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def limits() -> Limits:
    return ALONE if is_loopback(st.get_option("server.address") or "") else IN_A_CLASS


class _Bar:
    slot: DeltaGenerator | None = None


def place_progress_bar() -> None:
    """A page has one, which floats over it. Each further slot would be work for the browser at every rerun."""
    kept(_Bar).slot = st.empty()


def heavy[**P, R](label: str) -> Callable[[Callable[Concatenate[Progress, P], R]], Callable[P, R]]:
    """Cache a function whose first parameter takes its progress, and watch over it while it runs."""

    def decorate(function: Callable[Concatenate[Progress, P], R]) -> Callable[P, R]:
        @wraps(function)
        def lookup(*args: P.args, **kwargs: P.kwargs) -> R:
            run = _Run(label)
            return remembered(function, (args, kwargs), lambda: run.watch(lambda: function(run.tick, *args, **kwargs)))

        return lookup

    return decorate


class _NoTurnError(Exception):
    """The run has proved long while others hold every turn."""


class _Run:
    def __init__(self, label: str) -> None:
        self._label, self._slot = label, kept(_Bar).slot
        self._started: float | None = None
        self._drawn = self._has_turn = False

    def watch[R](self, job: Callable[[], R]) -> R:
        try:
            try:
                return job()
            except _NoTurnError:
                self._wait_for_turn()
                return job()
        finally:
            if self._has_turn:
                _LONG_RUNS.release()
            if self._slot and self._drawn:
                self._slot.empty()

    def tick(self, share: float) -> None:
        # The clock starts at the first report, so that compiling a kernel is not held against the visitor.
        self._started = self._started or time.monotonic()
        elapsed = time.monotonic() - self._started
        if elapsed > limits().seconds:
            raise TooLargeError(
                f"{self._label} was stopped after {limits().seconds:g} seconds, the most that this server gives "
                "one request; raise the threshold or use the fimviz command."
            )
        if elapsed > LONG_AFTER_SECONDS and not self._has_turn:
            self._has_turn = _LONG_RUNS.acquire(blocking=False)
            if not self._has_turn:
                raise _NoTurnError
        if elapsed > BAR_AFTER_SECONDS:
            self._draw(share, f"{self._label}…")

    def _wait_for_turn(self) -> None:
        while not self._has_turn:
            self._draw(0, f"{self._label}: waiting for other visitors' long runs…")
            self._has_turn = _LONG_RUNS.acquire(timeout=0.2)
        self._started = None

    def _draw(self, share: float, text: str) -> None:
        """Drawing is also where Streamlit ends a run whose controls have changed."""
        self._drawn = True
        if self._slot:
            self._slot.progress(min(max(share, 0.0), 1.0), text)
