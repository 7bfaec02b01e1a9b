"""Fisher's exact test, one-sided: the chance of at least f11 rows with both, given the margins.

The first term comes from the saddle-point form of Loader ("Fast and accurate computation of binomial
probabilities"), because differences of log-factorials have few digits left at counts in the billions.
"""

import math

import numpy as np

from fimviz.measures.contingency import Contingency
from fimviz.measures.information import divergence
from fimviz.model.types import Floats, Ints

_SMALL_REMAINDERS = np.array([0.0, *(math.lgamma(x + 1) - x * math.log(x) + x for x in range(1, 50))])
_TERMS_AT_ONCE = 1 << 18
# From this standard deviation of f11 on, a tail has too many terms to add, and is smooth enough to integrate.
_WIDE = 1_000


def fisher_p(t: Contingency) -> Floats:
    cells = np.stack(np.broadcast_arrays(t.f11, t.f10, t.f01, t.f00))
    distinct, places = _distinct_columns(cells.reshape(4, -1).round().astype(np.int64))
    f11, f10, f01, f00 = distinct
    # Always sum the tail that falls away: at or below the mean, that is the one of fewer than f11.
    above = Contingency.from_cells(*distinct).cross > 0
    below = ~above & (f11 > 0) & (f00 > 0)
    p = np.ones(len(f11))
    p[above] = _upper_tail(Contingency.from_cells(*distinct[:, above]))
    p[below] = 1 - _upper_tail(Contingency.from_cells(f10 + 1, f11 - 1, f00 - 1, f01 + 1)[below])
    return p[places].reshape(cells.shape[1:])


def _distinct_columns(cells: Ints) -> tuple[Ints, Ints]:
    order = np.lexsort(cells)
    ordered = cells[:, order]
    fresh = np.diff(ordered, prepend=-1).any(axis=0)
    places = np.empty(len(order), np.int64)
    places[order] = np.cumsum(fresh) - 1
    return ordered[:, fresh], places


def _stirling_remainder(x: Floats) -> Floats:
    """log(x!) − x·log(x) + x."""
    series = np.log(2 * np.pi * x) / 2 + (1 / 12 - (1 / 360 - 1 / (1260 * x * x)) / (x * x)) / x
    return np.where(x < len(_SMALL_REMAINDERS), _SMALL_REMAINDERS.take(x.astype(np.int64), mode="clip"), series)


def _chance_of_table(t: Contingency) -> Floats:
    margins = sum(map(_stirling_remainder, (t.a, t.not_a, t.b, t.not_b)))
    cells = sum(map(_stirling_remainder, (t.f11, t.f10, t.f01, t.f00, t.n)))
    return np.asarray(np.exp(margins - cells - divergence(t)))


def _spread(t: Contingency) -> Floats:
    return np.asarray(np.sqrt(t.a * t.not_a * t.b * t.not_b / t.n**3))


def _upper_tail(t: Contingency) -> Floats:
    wide = _spread(t) >= _WIDE
    tails = np.empty(len(wide))
    tails[~wide] = _summed_tail(t[~wide])
    if wide.any():
        tails[wide] = _integrated_tail(t[wide])
    return tails


def _integrated_tail(t: Contingency) -> Floats:
    """The midpoint rule read backwards, with its first correction, as far as the terms fall by a factor of e^40."""

    def term(beyond: Floats | float) -> Floats:
        return _chance_of_table(Contingency.from_counts(t.f11 + beyond, t.a, t.b, t.n))

    excess = t.cross / t.n
    reach = np.sqrt(excess**2 + 80 * _spread(t) ** 2) - excess
    nodes, weights = np.polynomial.legendre.leggauss(24)
    area = sum(weight * term(reach * (node + 1) / 2 - 0.5) for node, weight in zip(nodes, weights, strict=True))
    return np.asarray(area * reach / 2 + (term(0) - term(-1)) / 24)


def _summed_tail(t: Contingency) -> Floats:
    """Each term is the last times a ratio of cells. Tables drop out as their terms stop mattering."""
    term = _chance_of_table(t)
    total = term.copy()
    done = 0
    while len(live := np.flatnonzero(term > total * 1e-20)):
        steps = done + np.arange(max(4, min(done, _TERMS_AT_ONCE // len(live))))[:, None]
        falling = np.maximum(t.f10[live] - steps, 0) * (t.f01[live] - steps)
        rising = (t.f11[live] + steps + 1) * (t.f00[live] + steps + 1)
        terms = term[live] * np.cumprod(falling / rising, axis=0)
        total[live] += terms.sum(axis=0)
        term[live] = terms[-1]
        done += len(steps)
    return total
