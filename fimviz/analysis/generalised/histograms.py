"""Histograms with round bin edges."""

import math
from typing import NamedTuple

import numpy as np

from fimviz.model.names import counted
from fimviz.model.types import Bools, Floats, Ints

_TAIL = 0.05


class Split(NamedTuple):
    """One histogram for the rows `inside` a group and one for the `rest`. `left_out` transactions lie off the axis."""

    edges: Floats
    inside: Floats
    rest: Floats
    left_out: int

    def axis_title(self, quantity: str) -> str:
        return f"{quantity} ({counted(self.left_out, 'far value')} not drawn)" if self.left_out else quantity


def round_steps(low: float, high: float, about: int, least: float = 0) -> Floats:
    """Values 1, 2 or 5 times a power of ten apart, from at or below `low` to above `high`."""
    rough = max((high - low) / about, least) or 1
    places = -math.floor(math.log10(rough))
    step = next(size for size in (1, 2, 5, 10) if size >= 0.75 * rough * 10.0**places) / 10.0**places
    return np.round(np.arange(math.floor(low / step), math.floor(high / step + 1e-9) + 2) * step, places)


def bulk(*groups: Floats) -> tuple[float, float]:
    """The range of the values, less a tail so far out that it would crush the rest. Most of each group stays in."""
    ends = np.array([np.quantile(group, [0, _TAIL, 1 - _TAIL, 1]) for group in groups if len(group)])
    (least, low), (high, most) = ends[:, :2].min(axis=0).tolist(), ends[:, 2:].max(axis=0).tolist()
    reach = high - low or math.inf
    return low if least < low - reach else least, high if most > high + reach else most


def split_histogram(values: Floats, weights: Ints, inside: Bools, low: float, high: float) -> Split:
    bins = min(40, max(5 + math.isqrt(int(weights[inside].sum())), math.isqrt(int(weights.sum()) // 2)))
    edges = round_steps(low, high, bins, least=float((values % 1 == 0).all()))
    within, rest = (
        np.histogram(values, edges, weights=weights * side)[0].astype(np.float64) for side in (inside, ~inside)
    )
    return Split(edges, within, rest, int(weights.sum() - within.sum() - rest.sum()))
