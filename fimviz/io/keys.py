"""Grouping the lines of a sheet by one or more columns."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.column import Column
from fimviz.io.sheet import Sheet
from fimviz.model.types import Ints


def group_codes(columns: Sequence[Column]) -> tuple[Ints, int]:
    """Each line's group, numbered in order of first appearance, and the number of groups."""
    codes, count = columns[0].codes, len(columns[0].texts)
    for column in columns[1:]:
        coded = pa.array(codes.astype(np.int64) * len(column.texts) + column.codes).dictionary_encode()
        codes, count = coded.indices.to_numpy(), len(coded.dictionary)
    return codes, count


def key_columns(sheet: Sheet, key: Sequence[int], fills_down: bool) -> list[Column]:
    columns = [sheet.column(at) for at in key]
    return [column.filled_down(column.blank) for column in columns] if fills_down else columns


def first_lines(groups: Ints, count: int) -> Ints:
    """The first line of each group, or `len(groups)` for a group with none."""
    first = np.full(count, len(groups), np.int64)
    starts = np.flatnonzero(np.append(True, groups[1:] != groups[:-1])[: len(groups)])
    np.minimum.at(first, groups[starts], starts)
    return first


def share_varying(values: Ints, groups: Ints, count: int) -> float:
    """Among the lines that follow another of their group, the share whose value differs from the group's first."""
    first = first_lines(groups, count)
    later = len(groups) - int((first < len(groups)).sum())
    return int((values != values[first[groups]]).sum()) / later if later else 0.0


def key_texts(columns: Sequence[Column], lines: Ints) -> pa.Array:
    parts = [column.texts.take(column.codes[lines]) for column in columns]
    return parts[0] if len(parts) == 1 else pc.binary_join_element_wise(*parts, " · ")
