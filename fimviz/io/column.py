"""A column of cells, as codes into its distinct texts, so that each text is cleaned and parsed once."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.numbers import parse_numbers, parse_quantities
from fimviz.model.errors import FimvizError
from fimviz.model.types import Bools, Floats, Ints

# White space, the invisible marks that come with copied text, and the end-of-file sign of DOS.
BLANKS = " \t\n\r\v\f\x1a\u00a0\u2002\u2003\u2007\u2009\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"
_SAMPLE_RUNS, _RUN_LENGTH = 8, 250
_CELLS_A_THREAD = 200_000


class Column:
    """Cells of any Arrow type, seen as trimmed text. A missing cell is blank: ""."""

    def __init__(self, cells: pa.Array | pa.ChunkedArray) -> None:
        self.cells = cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def holds_lists(self) -> bool:
        return is_list(self.cells.type)

    @property
    def codes(self) -> Ints:
        return self._coded[0]

    @property
    def texts(self) -> pa.Array:
        return self._coded[1]

    @cached_property
    def _coded(self) -> tuple[Ints, pa.Array]:
        cells = self.cells
        if pa.types.is_dictionary(cells.type):
            cells = cells.cast(cells.type.value_type)
        if pa.types.is_nested(cells.type) or pa.types.is_null(cells.type):
            cells = pa.chunked_array([_as_text(cells.combine_chunks())])
        coded = _dictionary_encoded(cells)
        clean = pc.utf8_trim(_as_text(coded.dictionary), BLANKS)
        if clean.equals(coded.dictionary):
            return coded.indices.to_numpy(), clean
        again = clean.dictionary_encode()
        return again.indices.to_numpy()[coded.indices.to_numpy()], again.dictionary

    @property
    def blank(self) -> Bools:
        return self.where(pc.equal(self.texts, ""))

    @cached_property
    def numbers(self) -> Floats:
        """Each cell's number, or NaN."""
        return parse_numbers(self.texts)[self.codes]

    @cached_property
    def quantities(self) -> Floats:
        """Each cell's number whatever its unit, or NaN."""
        return parse_quantities(self.texts).take(self.codes)

    def where(self, wanted: pa.Array) -> Bools:
        """For each cell, the truth that `wanted` gives for its text."""
        truths: Bools = wanted.to_numpy(zero_copy_only=False)
        return truths.take(self.codes) if truths.any() else np.zeros(len(self), np.bool_)

    def is_among(self, words: Collection[str]) -> Bools:
        """Whether each cell is one of these lower-case words, in any case."""
        return self.where(pc.is_in(pc.utf8_lower(self.texts), pa.array(list(words), pa.string())))

    def text(self, row: int) -> str:
        return str(self.texts[self.codes[row]].as_py())

    def take(self, rows: Ints) -> Column:
        return Column(self.cells.take(rows))

    def filled_down(self, gaps: Bools) -> Column:
        """Each cell of the `gaps` takes the text above it."""
        return self.take(np.maximum.accumulate(np.where(gaps, 0, np.arange(len(self)))))

    def sample(self) -> Column:
        """A few runs of cells from all over the column."""
        return self if len(self) <= _SAMPLE_RUNS * _RUN_LENGTH else self._runs

    @cached_property
    def _runs(self) -> Column:
        starts = np.linspace(0, len(self) - _RUN_LENGTH, _SAMPLE_RUNS).astype(int)
        return Column(pa.concat_arrays([run for at in starts for run in self.cells.slice(at, _RUN_LENGTH).chunks]))

    def to_arrow(self) -> pa.Array:
        return self.texts.take(self.codes)


def _dictionary_encoded(cells: pa.ChunkedArray) -> pa.DictionaryArray:
    """Arrow hashes on one thread, so a long column is shared out. Joining keeps the order of first appearance."""
    encode = partial(pc.dictionary_encode, null_encoding="encode")
    threads = min(pa.cpu_count(), len(cells) // _CELLS_A_THREAD)
    # Arrow cannot join dictionaries that hold a null.
    if threads < 2 or cells.null_count:
        return encode(cells).combine_chunks()
    # A key stays the same for the lines of a basket, so only the first of each run is hashed.
    if cells.type == pa.string() and _changes(cells[:_RUN_LENGTH]).mean() < 0.5:
        starts = _changes(cells)
        firsts = encode(cells.filter(starts)).combine_chunks()
        codes = np.repeat(firsts.indices.to_numpy(), np.diff(np.flatnonzero(starts), append=len(cells)))
        return pa.DictionaryArray.from_arrays(codes, firsts.dictionary, safe=False)
    step = -(-len(cells) // threads)
    with ThreadPoolExecutor(threads) as pool:
        parts = pool.map(lambda start: encode(cells.slice(start, step)).combine_chunks(), range(0, len(cells), step))
        return pa.chunked_array(list(parts)).unify_dictionaries().combine_chunks()


def _changes(cells: pa.ChunkedArray) -> Bools:
    return np.append(True, pc.not_equal(cells[1:], cells[:-1]).to_numpy())


def is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind))


def _as_text(values: pa.Array) -> pa.Array:
    kind = values.type
    if is_list(kind):
        lists = values.cast(pa.large_list(kind.value_type))
        return pc.binary_join(pa.LargeListArray.from_arrays(lists.offsets, _as_text(lists.values)), ", ")
    if pa.types.is_nested(kind):
        return pa.array(["" if value is None else str(value) for value in values.to_pylist()], pa.string())
    if pa.types.is_floating(kind):
        return _floats_as_text(values)
    if pa.types.is_timestamp(kind):
        return pc.replace_substring_regex(values.cast(pa.string()), r"( 00:00:00)?\.0+$", "").fill_null("")
    try:
        return values.cast(pa.string()).fill_null("")
    except pa.ArrowInvalid, pa.ArrowNotImplementedError:
        raise FimvizError(f"A column of type {kind} cannot be read as text; leave it out of the data.") from None


def _floats_as_text(values: pa.Array) -> pa.Array:
    """A spreadsheet holds a barcode as a float, which must not turn into 4.0e+12."""
    whole = pc.and_(pc.equal(values, pc.floor(values)), pc.less(pc.abs(values), 2.0**62))
    text = pc.if_else(whole, values.cast(pa.int64(), safe=False).cast(pa.string()), values.cast(pa.string()))
    return pc.if_else(pc.is_nan(values), "", text).fill_null("")
