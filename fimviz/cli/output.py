"""Results go to standard output or a file; notes and progress go to standard error."""

import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option
lazy import pyarrow as pa

from fimviz.io.targets import Format, choose_format, printable
lazy from fimviz.io.writing import write_object, write_table
lazy from fimviz.model.types import Progress

_QUIET_SECONDS = 0.5
_BAR_WIDTH = 24


@dataclass(frozen=True)
class Output:
    format: Annotated[Format | None, Option(help="By default the suffix of -o decides, or else a table.")] = None
    path: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write here instead of standard output.")
    ] = None

    @property
    def chosen_format(self) -> Format:
        return choose_format(self.format, self.path)

    def write(self, table: pa.Table | pa.RecordBatchReader) -> None:
        write_table(table, self.path, self.format)

    def write_object(self, record: Mapping[str, object]) -> None:
        write_object(record, self.path, self.format)


def note(sentence: str) -> None:
    print(printable(sentence), file=sys.stderr)


@contextmanager
def terminal_progress(label: str) -> Iterator[Progress]:
    """A progress line for a job that takes a while, wiped at its end. Nothing is drawn into a pipe or a log."""
    shown_from = time.monotonic() + _QUIET_SECONDS
    on_terminal = sys.stderr.isatty()

    def draw(line: str) -> None:
        if on_terminal and time.monotonic() >= shown_from:
            print(f"\r{line:<{len(label) + _BAR_WIDTH + 8}}\r", end="", file=sys.stderr, flush=True)

    try:
        yield lambda share: draw(f"{label} [{'#' * round(share * _BAR_WIDTH):<{_BAR_WIDTH}}] {share:4.0%}")
    finally:
        draw("")
