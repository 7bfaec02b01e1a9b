"""Decides once how the files are to be read, on rows from all over them, and lists their blocks."""

import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from fimviz.io.entries import Entries, extract
from fimviz.io.formats.delimited import after_lines, read_delimited
from fimviz.io.options import ReadOptions
from fimviz.io.sheet import Dialect, Sheet
from fimviz.io.sheets import open_block, open_sheet
from fimviz.io.source import NamedBytes
from fimviz.io.stream.parquet import ParquetFile
from fimviz.io.stream.paths import suffix_of
from fimviz.io.stream.plans import Reading, agree_on
from fimviz.io.stream.text import TextFile
from fimviz.model.errors import FimvizError
from fimviz.model.transactions import spelling_key

# These cannot be cut, so each file is one block.
_WHOLE_SUFFIXES = (".xlsx", ".xls", ".xlsm", ".ods", ".json", ".jsonl", ".ndjson", ".arff", ".tab")
_SAMPLED_RUNS = 64
_SAMPLE_BYTES = 6_400_000
_SAMPLE_VALUES = 1_280_000
_HEADER_BYTES = 1 << 16
_PARQUET = Dialect("Parquet")


@dataclass(frozen=True)
class Block:
    """Small enough to send to a worker, unless it carries its rows. `place` names it in a message."""

    place: str
    file_size: float
    open: Callable[[], Sheet]
    reading: Reading

    def entries(self) -> Entries | None:
        """None for a block with no rows."""
        with _named(self.place):
            sheet = self.open()
            if not sheet.height:
                return None
            entries = extract(sheet, self.reading.plan_for(sheet))
            return replace(entries, dropped={**sheet.dropped, **entries.dropped})


class Stream(NamedTuple):
    """Sizes of files are in blocks, here and in a `Block`."""

    reading: Reading
    blocks: Iterator[Block]
    file_sizes: list[float]


def open_stream(paths: Sequence[Path], options: ReadOptions) -> Stream:
    if suffix_of(paths[0]) in _WHOLE_SUFFIXES:
        return _whole_files(paths, options)
    return (_parquet_files if _is_parquet(paths[0]) else _text_files)(paths, options)


def worth_streaming(source: object, options: ReadOptions) -> bool:
    """A single file of several blocks. A smaller one is simply read."""
    if not isinstance(source, str | os.PathLike) or not os.path.isfile(path := Path(source).expanduser()):  # noqa: PTH113
        return False
    if suffix_of(path) in _WHOLE_SUFFIXES:
        return False
    is_parquet = _is_parquet(path)
    with _named(path):
        file = ParquetFile(path, path.parent) if is_parquet else TextFile(path, options.encoding)
    return file.size_in_blocks >= 2


def _is_parquet(path: Path) -> bool:
    with _named(path), path.open("rb") as file:
        return file.read(4) == b"PAR1"


def _whole_files(paths: Sequence[Path], options: ReadOptions) -> Stream:
    reading = agree_on(open_sheet(max(paths, key=os.path.getsize), options), None, options, len(paths))
    blocks = (Block(str(path), 1, partial(open_sheet, path, options), reading) for path in paths)
    return Stream(reading, blocks, [1] * len(paths))


def _parquet_files(paths: Sequence[Path], options: ReadOptions) -> Stream:
    root = Path(os.path.commonpath([path.parent for path in paths]))
    files = _each(paths, lambda path: ParquetFile(path, root))
    chosen, count, size = _spread(files, _SAMPLE_VALUES)
    runs = []
    for file in chosen:
        with _named(file.path):
            runs += file.samples(count, size)
    if not runs:
        raise FimvizError("The Parquet files are empty; they need at least one row of items.")
    try:
        sample = pa.concat_tables(runs, promote_options="permissive")
    except pa.ArrowException:
        sample = max(runs, key=len)
    reading = agree_on(open_sheet(sample, options), None, options, len(paths))

    def blocks() -> Iterator[Block]:
        for file in files:
            with _named(file.path):
                for row, fetch in file.blocks(reading.needed_names):
                    place = f"{file.path} after row {row:,}" if row else str(file.path)
                    yield Block(place, file.size_in_blocks, partial(_opened, fetch, _PARQUET, False, False), reading)

    return Stream(reading, blocks(), [file.size_in_blocks for file in files])


def _text_files(paths: Sequence[Path], options: ReadOptions) -> Stream:
    files = _each(paths, lambda path: TextFile(path, options.encoding))
    chosen, count, size = _spread(files, _SAMPLE_BYTES)
    samples = {}
    for file in chosen:
        with _named(file.path):
            samples[file] = file.samples(count, size)

    def sheet_of(runs: Sequence[bytes]) -> Sheet:
        return open_sheet(NamedBytes(paths[0].name, b"".join(runs)), replace(options, encoding="utf-8"))

    first, *later = [run for runs in samples.values() for run in runs]
    lead = read_delimited(first, options).dialect
    if lead.header:
        later = samples[files[0]][1:]
        for file in chosen[1:]:
            own = _own_dialect(file, lead, options)
            if own.header == lead.header and own.separator == lead.separator:
                later += [bytes(after_lines(samples[file][0], own.head_lines)), *samples[file][1:]]
    sample = sheet_of([first, *later])
    reading = agree_on(sample, lambda: sheet_of([first]), options, len(paths))

    def blocks() -> Iterator[Block]:
        for file in files:
            with _named(file.path):
                own = sample.dialect if file is files[0] else _own_dialect(file, sample.dialect, options)
                dialect = replace(own, encoding=file.encoding)
                for start, fetch, last in file.blocks():
                    if start and reading.plan.fills_down:
                        raise FimvizError("A log this large needs its id on every line; fill the ids down first.")
                    place = f"{file.path} after byte {start:,}" if start else str(file.path)
                    yield Block(place, file.size_in_blocks, partial(_opened, fetch, dialect, not start, last), reading)

    return Stream(reading, blocks(), [file.size_in_blocks for file in files])


def _own_dialect(file: TextFile, lead: Dialect, options: ReadOptions) -> Dialect:
    """A later file has a header of its own, or else carries on from the one before, as `split` leaves it."""
    if lead.item_names:
        own = open_sheet(NamedBytes(file.path.name, file.head(_SAMPLE_BYTES))).dialect
        return replace(lead, item_names=own.item_names or lead.item_names)
    if lead.header and (head := file.head(_HEADER_BYTES)).strip():
        own = read_delimited(head, replace(options, header=True)).dialect
        if set(map(spelling_key, filter(None, own.header))) & set(map(spelling_key, lead.header)):
            return own
    return replace(lead, head_lines=lead.head_lines if options.skip_rows else 0)


def _opened(fetch: Callable[[], bytes | pa.Table], dialect: Dialect, first: bool, last: bool) -> Sheet:
    return open_block(fetch(), dialect, first, last)


def _each[File](paths: Sequence[Path], open_file: Callable[[Path], File]) -> list[File]:
    files = []
    for path in paths:
        with _named(path):
            files.append(open_file(path))
    return files


def _spread[File](files: Sequence[File], room: int) -> tuple[Sequence[File], int, int]:
    """The files to sample, the runs to take from each, and the size of a run."""
    chosen = files[:: -(-len(files) // _SAMPLED_RUNS)]
    return chosen, _SAMPLED_RUNS // len(chosen), room // _SAMPLED_RUNS


@contextmanager
def _named(place: object) -> Iterator[None]:
    try:
        yield
    except FimvizError as error:
        raise FimvizError(f"In {place}: {error}") from None
    except FileNotFoundError:
        raise FimvizError(f"{place} cannot be found; every worker must see the files at the same path.") from None
    except (OSError, EOFError, UnicodeError, zlib.error, pa.ArrowException) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or incomplete"
        raise FimvizError(f"Cannot read {place} ({cause}); mend the file, or leave it out.") from None
