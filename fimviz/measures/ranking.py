"""Ranks that rounding noise cannot disturb. Infinities rank at the ends, and undefined values after all others."""

import numpy as np

from fimviz.model.types import Bools, Floats, Ints

# The formulas are good to a few units in the last place, or about a thousand where they sum logarithms.
_NOISE = 1e-12


def ranks(values: Floats, higher_is_better: bool = True) -> Ints:
    """1 is best. Ties share the best rank of their run: 1, 2, 2, 4."""
    keys = -values if higher_is_better else values
    order = np.argsort(keys)
    ordered = keys[order]
    starts = np.arange(1, len(order) + 1)
    starts[1:][same(ordered[1:], ordered[:-1])] = 0
    result = np.empty_like(starts)
    result[order] = np.maximum.accumulate(starts)
    return result


def best_first(values: Floats, higher_is_better: bool = True) -> Ints:
    """The positions of the values from best to worst. Ties keep their order."""
    return np.argsort(ranks(values, higher_is_better), kind="stable")


def same(some: Floats, others: Floats) -> Bools:
    """Equal but for rounding. Undefined equals undefined."""
    return np.isclose(some, others, rtol=_NOISE, atol=0, equal_nan=True)
