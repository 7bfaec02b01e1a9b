"""Cutting numbers into intervals. An interval holds its lower end and not its upper one."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from fimviz.model.types import Floats, Ints


def equal_frequency_cuts(values: Floats, bins: int, weights: Ints | None = None) -> list[float]:
    """At most `bins - 1` cuts, at values that occur, with about as much weight between each two. NaN is passed over."""
    known = ~np.isnan(values)
    distinct, places = np.unique(values[known], return_inverse=True)
    if len(distinct) < 2:
        return []
    held = np.bincount(places, None if weights is None else weights[known])
    below = np.cumsum(held)[:-1]
    bins = min(bins, len(distinct))
    wanted = held.sum() * np.arange(1, bins) / bins
    after = np.minimum(np.searchsorted(below, wanted), len(below) - 1)
    before = np.maximum(after - 1, 0)
    nearest = np.where(wanted - below[before] <= below[after] - wanted, before, after)
    return [float(cut) for cut in distinct[np.unique(nearest) + 1]]


def equal_width_cuts(values: Floats, bins: int) -> list[float]:
    """`bins - 1` cuts, evenly spaced from the least value to the greatest and rounded to a hundredth of a step."""
    known = values[~np.isnan(values)]
    if not len(known) or known.min() == known.max():
        return []
    digits = 2 - math.floor(math.log10((known.max() - known.min()) / bins))
    return [round(float(cut), digits) for cut in np.linspace(known.min(), known.max(), bins + 1)[1:-1]]


def bin_of(values: Floats, cuts: Sequence[float]) -> Ints:
    """Each value's interval, from 0 to `len(cuts)`, or -1 for NaN."""
    return np.where(np.isnan(values), -1, np.searchsorted(cuts, values, side="right"))


def interval_label(low: float, high: float, closed: bool = False) -> str:
    """ "[30, 50)", or "[50, 90]" for the last interval, which is `closed`."""
    return f"[{low:.12g}, {high:.12g}{']' if closed else ')'}"


def interval_labels(values: Floats, cuts: Sequence[float]) -> list[str]:
    """The label of each interval, the outer two ending at the least and the greatest value."""
    edges = [float(np.nanmin(values)), *cuts, float(np.nanmax(values))]
    return [interval_label(low, high, at == len(cuts)) for at, (low, high) in enumerate(pairwise(edges))]
