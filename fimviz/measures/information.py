"""Sums of o·log(o/e), written so that they keep their digits near independence."""

import numpy as np

from fimviz.measures.contingency import Contingency
from fimviz.model.types import Floats

# ((1 + x)·log(1 + x) − x) / x², highest power first.
_SERIES = [(-1) ** power / (power * (power - 1)) for power in range(8, 1, -1)]


def _cell_divergence(observed: Floats, expected: Floats, excess: Floats) -> Floats:
    """o·log(o/e) − (o − e), which is never negative. The second term adds up to nothing along a row."""
    ratio = excess / expected
    series = expected * ratio**2 * np.polyval(_SERIES, ratio)
    direct = observed * np.log(observed / expected) - excess
    return np.where(observed == 0, expected, np.where(np.abs(ratio) < 0.01, series, direct))


def row_divergence(t: Contingency, with_b: Floats, without_b: Floats, excess: Floats) -> Floats:
    """The sum of o·log(o/e) along a row that holds `excess` more of B than independence predicts."""
    share = (with_b + without_b) / t.n
    return _cell_divergence(with_b, share * t.b, excess) + _cell_divergence(without_b, share * t.not_b, -excess)


def divergence(t: Contingency) -> Floats:
    """N times the mutual information of A and B."""
    excess = t.cross / t.n
    return row_divergence(t, t.f11, t.f10, excess) + row_divergence(t, t.f01, t.f00, -excess)


def entropy(some: Floats, others: Floats) -> Floats:
    """N times the entropy of a split into two counts."""
    fewer, more = np.minimum(some, others), np.maximum(some, others)
    return np.where(fewer == 0, 0.0, fewer * np.log1p(more / fewer) + more * np.log1p(fewer / more))
