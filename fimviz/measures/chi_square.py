"""Chi-square against full independence, for tables of 2^k cells.

The last axis holds the cells. Cell c holds item i if bit i of c is set, so 0 is "none" and the last is "all".
"""

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.special import chdtrc

from fimviz.model.types import Floats, Ints


def holds(items: int) -> Ints:
    """1 where a cell (row) holds an item (column)."""
    return np.arange(1 << items)[:, None] >> np.arange(items) & 1


def expected_cells(cells: Ints) -> Floats:
    total = cells.sum(axis=-1, keepdims=True)
    expected: Floats = total.astype(np.float64)
    for holding in holds(cells.shape[-1].bit_length() - 1).T:
        count = (cells @ holding)[..., None]
        expected = np.concatenate([expected * (total - count) / total, expected * count / total], axis=-1)
    return expected


def contributions(cells: Ints) -> Floats:
    """(observed − expected)² / expected. A cell that the margins rule out adds nothing."""
    expected = expected_cells(cells)
    return np.divide((cells - expected) ** 2, expected, out=np.zeros_like(expected), where=expected > 0)


def degrees_of_freedom(items: ArrayLike) -> Ints:
    sizes = np.asarray(items, np.int64)
    return (1 << sizes) - sizes - 1


def p_value(chi_square: ArrayLike, items: ArrayLike = 2) -> Floats:
    return np.asarray(chdtrc(degrees_of_freedom(items), np.asarray(chi_square, np.float64)))
