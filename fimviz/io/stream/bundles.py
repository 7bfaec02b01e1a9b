"""The blocks of small files read as one, since regrouping takes a step for each block and part."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from fimviz.io.entries import Entries
from fimviz.io.stream.blocks import Block
from fimviz.model.item_lists import offsets_of

# Well short of a block, as the size of a packed file is only a guess.
_ENOUGH = 0.25
_NONE = np.zeros(0, np.int64)
_NO_ENTRIES = Entries(_NONE, _NONE, [], _NONE, _NONE, _NONE, pa.array([], pa.string()))


def bundles(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    bundle, size = [], 0.0
    for block in blocks:
        bundle.append(block)
        size += block.file_size
        if size >= _ENOUGH:
            yield bundle
            bundle, size = [], 0.0
    if bundle:
        yield bundle


def expected_bundles(file_sizes: Iterable[float]) -> int:
    return max(1, math.ceil(sum(min(size / _ENOUGH, math.ceil(size)) for size in file_sizes)))


def read_bundle(bundle: Sequence[Block]) -> Entries:
    """An id that is in several blocks gives a row for each."""
    read = [entries for block in bundle if (entries := block.entries())] or [_NO_ENTRIES]
    if len(read) == 1:
        return read[0]
    codes: dict[str, int] = {}
    recoded = [np.array([codes.setdefault(text, len(codes)) for text in each.texts], np.int32) for each in read]
    starts = offsets_of(np.array([each.row_count for each in read]))
    keys = [each.keys.cast(pa.large_string()) for each in read if each.keys is not None]
    return Entries(
        rows=np.concatenate([each.rows + start for each, start in zip(read, starts, strict=False)]),
        codes=np.concatenate([own[each.codes] for each, own in zip(read, recoded, strict=True)]),
        texts=list(codes),
        lines=np.concatenate([each.lines for each in read]),
        row_lines=np.concatenate([each.row_lines for each in read]),
        weights=np.concatenate([each.weights for each in read]),
        keys=pa.concat_arrays(keys) if keys else None,
        dropped=sum((Counter(each.dropped) for each in read), Counter[str]()),
    )
