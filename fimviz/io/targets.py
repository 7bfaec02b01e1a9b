"""Where results go, and in which format."""

import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

from fimviz.model.errors import FimvizError

Format = Literal["table", "csv", "json", "jsonl", "parquet"]

MIME_TYPES: dict[Format, str] = {
    "table": "text/plain",
    "csv": "text/csv",
    "json": "application/json",
    "jsonl": "application/jsonl",
    "parquet": "application/vnd.apache.parquet",
}
_SUFFIXES: dict[str, Format] = {
    "": "table",
    ".txt": "table",
    ".csv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
}
CONTROL_SIGNS = r"[\x00-\x09\x0b-\x1f\x7f-\x9f]"


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return re.sub(CONTROL_SIGNS, "\ufffd", text)


def choose_format(asked: Format | None, target: Path | None) -> Format:
    suffix = "" if target is None else target.suffix.lower()
    if asked is None and suffix not in _SUFFIXES:
        raise FimvizError(f"Results cannot be written as {suffix}; use .csv, .json, .jsonl or .parquet, or --format.")
    return asked or _SUFFIXES[suffix]


@contextmanager
def open_target(target: Path | None) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all, or standard output."""
    try:
        with _standard_output() if target is None or str(target) == "-" else _whole_file(target) as sink:
            yield sink
    except OSError as error:
        cause = error.strerror or error
        raise FimvizError(f"Cannot write {target or 'the output'} ({cause}); choose another place with -o.") from None


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    try:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python flushes once more at exit, which must not fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _whole_file(target: Path) -> Iterator[BinaryIO]:
    if target.exists() and not target.is_file():
        # A device or a pipe cannot be swapped for a finished file.
        with target.open("wb") as sink:
            yield sink
        return
    final = target.resolve()
    draft = final.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as sink:
            if final.exists():
                draft.chmod(final.stat().st_mode)
            yield sink
        draft.replace(final)
    finally:
        draft.unlink(missing_ok=True)
