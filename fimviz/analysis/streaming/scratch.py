"""Tables set aside in a file that has no name, so that the system removes it however the run ends."""

import mmap
import os
from tempfile import TemporaryFile, gettempdir
from threading import Lock
from typing import NamedTuple

import pyarrow as pa

from fimviz.model.errors import FimvizError


class Span(NamedTuple):
    start: int
    length: int


class Scratch:
    """Several threads may use it at once."""

    def __init__(self) -> None:
        self._file = TemporaryFile(prefix="fimviz-")  # noqa: SIM115
        self._lock = Lock()

    def put(self, table: pa.Table) -> Span:
        with self._lock:
            end = self._file.seek(0, os.SEEK_END)
            # A mapping can only start at such a multiple.
            start = self._file.seek(end + -end % mmap.ALLOCATIONGRANULARITY)
            try:
                with pa.ipc.new_stream(self._file, table.schema) as writer:
                    writer.write_table(table)
                self._file.flush()
            except OSError as error:
                raise FimvizError(
                    f"Cannot write scratch files in {gettempdir()} ({error.strerror or error}); "
                    "free some room there, or set TMPDIR to another folder."
                ) from None
            return Span(start, self._file.tell() - start)

    def get(self, span: Span) -> pa.Table:
        """Mapped, so that only the rows that are used are read."""
        mapped = mmap.mmap(self._file.fileno(), span.length, access=mmap.ACCESS_READ, offset=span.start)
        return pa.ipc.open_stream(pa.py_buffer(mapped)).read_all()

    def close(self) -> None:
        # Bytes that a full disk refused are still in the buffer, and are of no use any more.
        self._file.raw.close()
