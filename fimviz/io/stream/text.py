"""A text file as runs of whole rows."""

import gzip
from collections.abc import Callable, Iterator
from functools import partial
from io import TextIOWrapper
from itertools import chain, pairwise
from pathlib import Path

from fimviz.io.source import decode
from fimviz.model.errors import FimvizError

BLOCK_BYTES = 16_000_000
# Longer than any cell that the reader takes, so a quote that is open at a cut was opened within it.
_WINDOW_BYTES = 1 << 18
_MOST_ROW_BYTES = 1 << 26
_BEFORE_A_CELL = b"\n\r,;|\t "


class TextFile:
    """A plain file is cut by position and read by the workers. A gzip or UTF-16 one is read here, in order."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        self._size = path.stat().st_size
        self._packed = _read_range(path, 0, 2) == b"\x1f\x8b"
        with gzip.open(path) if self._packed else path.open("rb") as stream:
            start = stream.read(4096)
        self._wide = decode(start, encoding)[1] if b"\x00" in start else None
        self.encoding = "utf-8" if self._wide else encoding
        self._seekable = not (self._packed or self._wide)

    @property
    def size_in_blocks(self) -> float:
        return self._size * (4 if self._packed else 1) / BLOCK_BYTES

    def head(self, size: int) -> bytes:
        """The whole rows in about the first `size` bytes, as UTF-8."""
        return self._decoded(next(self._runs(size), b""))

    def samples(self, count: int, size: int) -> list[bytes]:
        """The head and, where the file is large and allows it, further runs of rows from all over it."""
        if not self._seekable or self._size <= 2 * count * size:
            return [self.head(count * size)]
        starts = [self._size * at // count for at in range(count)]
        ranges = ((self._row_start(start), self._row_start(start + size)) for start in starts)
        return [self._decoded(_read_range(self.path, *ends)) for ends in ranges]

    def blocks(self) -> Iterator[tuple[int, Callable[[], bytes], bool]]:
        """Where each block starts, how to fetch it, and whether it is the last."""
        if self._seekable:
            cuts = {*map(self._row_start, range(0, self._size, BLOCK_BYTES)), self._size}
            for start, end in pairwise(sorted(cuts)):
                yield start, partial(_read_range, self.path, start, end), end == self._size
            return
        start = 0
        for run, following in pairwise(chain(self._runs(BLOCK_BYTES), [b""])):
            yield start, partial(bytes, run), not following
            start += len(run)

    def _decoded(self, text: bytes) -> bytes:
        return decode(text, self.encoding)[0].removesuffix(b"\n") + b"\n" if text else b""

    def _row_start(self, near: int) -> int:
        """The last start of a row up to `near`. The window grows until it holds one."""
        window = _WINDOW_BYTES
        while True:
            start = max(0, near - window)
            if (end := last_row_end(_read_range(self.path, start, near))) or not start:
                return start + end
            window = self._within_limit(4 * window)

    def _runs(self, size: int) -> Iterator[bytes]:
        with gzip.open(self.path) if self._packed else self.path.open("rb") as stream:
            text = TextIOWrapper(stream, self._wide) if self._wide else None
            run = b""
            while more := text.read(size).encode() if text else stream.read(size):
                run += more
                if len(more) >= size and (end := last_row_end(run)):
                    yield run[:end]
                    run = run[end:]
                self._within_limit(len(run))
            if run:
                yield run

    def _within_limit(self, row_bytes: int) -> int:
        if row_bytes > _MOST_ROW_BYTES:
            raise FimvizError(
                f"{self.path.name} has a row of over {_MOST_ROW_BYTES >> 20} MB or a quote left open; mend that row."
            )
        return row_bytes


def last_row_end(text: bytes) -> int:
    """Just past the last line end that is not inside a quoted cell, or 0."""
    sign = b"\n" if b"\n" in text else b"\r"
    end = len(text)
    while (end := text.rfind(sign, 0, end)) >= 0:
        opening = _open_quote(text, end)
        if opening is None:
            return end + 1
        end = opening
    return 0


def _open_quote(text: bytes, end: int) -> int | None:
    """Where the quoted cell that is open at `end` starts, if there is one.

    Doubled quotes change nothing. A lone quote inside a cell either closes it or is plain text (12" pizza), so no
    cell is open after it; from there on, each quote at the start of a cell opens or closes one.
    """
    turns = []
    while (last := text.rfind(b'"', 0, end)) >= 0:
        end = last
        while text[end - 1 : end] == b'"':
            end -= 1
        if (last - end) % 2:
            continue
        if end and text[end - 1] not in _BEFORE_A_CELL:
            break
        turns.append(end)
    return turns[0] if len(turns) % 2 else None


def _read_range(path: Path, start: int, end: int) -> bytes:
    with path.open("rb") as stream:
        stream.seek(start)
        return stream.read(end - start)
