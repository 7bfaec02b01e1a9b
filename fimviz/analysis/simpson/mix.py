"""What the pooled table would be if the two groups were spread differently over the strata.

Rows of X trade places with rows of not-X. The size of each stratum, the size of each group and every rate within
a stratum stay as they are, so whatever moves in the pooled table is the work of the mix alone.
"""

from dataclasses import dataclass, replace

import numpy as np

from fimviz.analysis.simpson.stratified import Stratified, group_rates
from fimviz.model.types import Floats

_STEPS = 100
# The sweep stops short of emptying a group, where its rate would have no rows left to stand on.
_REACH = 0.98


@dataclass(frozen=True)
class MixSweep:
    """Mix `even` spreads both groups alike, and mix `observed` is the data."""

    mixes: tuple[Stratified, ...]
    even: int
    observed: int


def sweep_mix(data: Stratified) -> MixSweep:
    """Strata that lack a group have no rate for it, and take no part."""
    t, moving = data.tables, data.comparable
    if moving.sum() < 2:
        return MixSweep((data,), 0, 0)
    even = np.where(moving, t.n * t.a[moving].sum() / t.n[moving].sum(), t.a)
    already_even = np.allclose(t.a, even, rtol=1e-12)
    tilt = _towards_high_rates(data) if already_even else t.a - even
    tilted = tilt != 0
    if not tilted.any():
        return MixSweep((data,), 0, 0)
    ends = np.stack([-even, t.n - even])[:, tilted] / tilt[tilted]
    seen = 0.0 if already_even else 1.0
    amounts = _amounts(ends.min(axis=0).max() * _REACH, max(seen, ends.max(axis=0).min() * _REACH), seen)
    mixes = tuple(data if amount == seen else _with_sizes(data, even + amount * tilt) for amount in amounts)
    return MixSweep(mixes, amounts.index(0), amounts.index(seen))


def _towards_high_rates(data: Stratified) -> Floats:
    t, sizes = data.tables, data.tables.n * data.comparable
    rates = t.b / np.maximum(t.n, 1)
    return np.asarray(sizes * (rates - np.average(rates, weights=sizes)).round(12))


def _amounts(low: float, high: float, seen: float) -> list[float]:
    """Even steps that pass through 0 and `seen`."""
    step = (high - low) / _STEPS
    grid = np.linspace(low, high, _STEPS + 1).tolist()
    return sorted({0.0, seen, *(amount for amount in grid if min(abs(amount), abs(amount - seen)) > step / 2)})


def _with_sizes(data: Stratified, with_x: Floats) -> Stratified:
    without_x = data.tables.n - with_x
    rate, other_rate = map(np.nan_to_num, group_rates(data.tables))
    cells = [with_x * rate, with_x * (1 - rate), without_x * other_rate, without_x * (1 - other_rate)]
    return replace(data, cells=np.stack(cells, axis=1))
