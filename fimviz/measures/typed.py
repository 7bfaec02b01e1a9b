"""Tables of counts as people type them."""

import re

import numpy as np
from numpy.typing import ArrayLike

from fimviz.model.errors import FimvizError
from fimviz.model.thresholds import exact

Cells = tuple[int, int, int, int]

# Up to here every count, margin and total is exact as a float.
MAX_TOTAL = 10**15


def read_cells(typed: ArrayLike) -> Cells:
    """f11, f10, f01 and f00 from four numbers, a 2x2 array, or text such as "20,5,70,5"."""
    values = re.findall(r"[^\s,;()\[\]]+", typed) if isinstance(typed, str) else np.asarray(typed, object).ravel()
    if len(values) != 4:
        raise FimvizError(
            f"A table has four counts (both, A only, B only, neither), but this one has {len(values)}; "
            "write it like 20,5,70,5, with no separator between thousands."
        )
    f11, f10, f01, f00 = map(_count, values)
    total = f11 + f10 + f01 + f00
    if total == 0:
        raise FimvizError("Every count in the table is 0; give it at least one row.")
    if total > MAX_TOTAL:
        raise FimvizError(f"The table's counts add up to more than the limit of {MAX_TOTAL:,}; scale them down.")
    return f11, f10, f01, f00


def _count(value: object) -> int:
    try:
        number = exact(str(value), "count")
    except FimvizError:
        number = None
    if number is None or number < 0 or number.denominator != 1 or str(value).endswith("%"):
        raise FimvizError(f"The count {str(value)!r} is not a whole number from 0; write a table like 20,5,70,5.")
    return int(number)
