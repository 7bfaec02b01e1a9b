"""A file's bytes, within the limits on size, and its text."""

import gzip
import os
import sys
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BufferedIOBase, BytesIO
from pathlib import Path, PurePath
from typing import BinaryIO

import numpy as np
lazy from charset_normalizer import from_bytes

from fimviz.model.errors import FimvizError, TooLargeError

# A path, NamedBytes, an open file, a pandas or Arrow table, a matrix, or baskets in a list or dict.
type Source = object

MAX_BYTES = 2_000_000_000
_CHUNK_BYTES = 1 << 24
_RUN_BYTES = 1 << 17
_CR, _LF = b"\r\n"
_GZIP_SIGNATURE = b"\x1f\x8b"
# Left to choose among all code pages, the library takes a short Western file for another script.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# The library's measure of disorder passes this where another script is read as Western text.
_GARBLED = 0.8


@dataclass(frozen=True)
class NamedBytes:
    """A file in memory. The name is never opened; `limit` bounds the size, also after decompression."""

    name: str
    data: bytes = field(repr=False)
    limit: int = MAX_BYTES

    @classmethod
    def pasted(cls, text: str) -> NamedBytes:
        return cls("typed text", text.encode(errors="replace"))

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    def check_size(self, size: int) -> None:
        if size > self.limit:
            raise TooLargeError(
                f"{self.name} holds more than the limit of {self.limit / 1e6:,.0f} MB; take a part of it, "
                "or mine it in blocks with fimviz itemsets --algorithm partition."
            )

    def unpacked(self) -> NamedBytes:
        self.check_size(len(self.data))
        if not self.data.startswith(_GZIP_SIGNATURE):
            return self
        # A gzip file ends with its size (modulo 4 GiB), which refuses most large ones before any work.
        stated = int.from_bytes(self.data[-4:], "little")
        try:
            if stated > self.limit and stated <= 1032 * len(self.data):
                self.check_size(stated)
            return NamedBytes(self.name, self.read_within_limit(gzip.GzipFile(fileobj=BytesIO(self.data))), self.limit)
        except OSError, EOFError, zlib.error:
            raise FimvizError(f"{self.name} is a damaged or incomplete gzip file; fetch or pack it again.") from None

    def read_within_limit(self, stream: BinaryIO | BufferedIOBase) -> bytes:
        whole = BytesIO()
        while chunk := stream.read(_CHUNK_BYTES):
            self.check_size(whole.tell() + len(chunk))
            whole.write(chunk)
        return whole.getvalue()


def load(path: str | os.PathLike[str]) -> NamedBytes:
    """The file at `path`, or standard input for "-", unpacked."""
    if str(path) == "-":
        name = "standard input"
        return NamedBytes(name, NamedBytes(name, b"").read_within_limit(sys.stdin.buffer)).unpacked()
    file = Path(path).expanduser()
    empty = NamedBytes(file.name, b"")
    try:
        empty.check_size(file.stat().st_size)
        with file.open("rb") as stream:
            data = stream.read() if file.is_file() else empty.read_within_limit(stream)
    except OSError as error:
        raise FimvizError(f"Cannot read {str(path)[:200]!r} ({error.strerror}); give the path of a file.") from None
    return NamedBytes(file.name, data).unpacked()


def runs_of(text: bytes | memoryview) -> Iterator[np.ndarray]:
    """The bytes in runs that fit the processor's cache, and that overlap by one."""
    codes = np.frombuffer(text, np.uint8)
    return (codes[start : start + _RUN_BYTES + 1] for start in range(0, len(codes), _RUN_BYTES))


def decode(data: bytes, encoding: str | None = None) -> tuple[bytes, str]:
    """The text as UTF-8 with LF or CRLF at the end of each line, and the name of the encoding that it had."""
    allowed = [encoding] if encoding else _ENCODINGS
    matches = from_bytes(data, cp_isolation=allowed, threshold=100, preemptive_behaviour=False)
    # The library ranks readings as prose, which a list of codes is not; valid UTF-8 is never chance.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    # A till may drop the odd zero byte into its log, but many of them mean that this is no text.
    if (
        match is None
        or str(match).count("\0", 0, 1000) > 3
        or (not encoding and match.encoding == "cp1252" and match.chaos > _GARBLED)
    ):
        raise FimvizError(
            f"The file is not a workbook, Parquet, or text in {encoding or 'Unicode or a Western encoding'}; "
            "save it as CSV in UTF-8, or name its encoding, as in --encoding cp1251."
        )
    text = data.removeprefix(BOM_UTF8) if match.encoding == "utf_8" else str(match).encode()
    text = text.replace(b"\0", b"")
    if b"\r" in text and any(((run[:-1] == _CR) & (run[1:] != _LF)).any() for run in runs_of(text)):
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text, match.encoding.replace("_", "-")
