"""Mantel and Haenszel's (1959) odds ratio and test. The first axis of the tables runs over the strata."""

import numpy as np

from fimviz.measures.contingency import Contingency
from fimviz.measures.intervals import Z_95
from fimviz.model.types import Floats


def _diagonals(t: Contingency) -> tuple[Floats, Floats]:
    size = np.maximum(t.n, 1)
    return t.f11 * t.f00 / size, t.f10 * t.f01 / size


def adjusted_odds_ratio(t: Contingency) -> Floats:
    agreeing, disagreeing = _diagonals(t)
    with np.errstate(all="ignore"):
        return np.asarray(agreeing.sum(axis=0) / disagreeing.sum(axis=0))


def adjusted_interval(t: Contingency) -> tuple[float, float]:
    """95%, with the variance of Robins, Breslow and Greenland. It is undefined for a ratio of 0 or infinity."""
    r, s = _diagonals(t)
    p = (t.f11 + t.f00) / np.maximum(t.n, 1)
    with np.errstate(all="ignore"):
        weights = r / r.sum() + s / s.sum()
        variance = (weights * (p / r.sum() + (1 - p) / s.sum())).sum() / 2
        low, high = adjusted_odds_ratio(t) * np.exp(np.array([-Z_95, Z_95]) * np.sqrt(variance))
    return float(low), float(high)


def adjusted_z(t: Contingency) -> Floats:
    """How many standard errors the rows with both lie above independence within the strata."""
    size = np.maximum(t.n, 2)
    variance = (t.a * t.not_a * t.b * t.not_b / (size**2 * (size - 1))).sum(axis=0)
    with np.errstate(invalid="ignore"):
        return np.asarray((t.cross / size).sum(axis=0) / np.sqrt(variance))
