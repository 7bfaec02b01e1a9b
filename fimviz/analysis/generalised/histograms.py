"""Histograms with round bin edges."""

import math
from typing import NamedTuple

import numpy as np

from fimviz.model.names import counted
from fimviz.model.types import Bools, Floats, Ints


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


def split_histogram(values: Floats, weights: Ints, inside: Bools, tail: float = 0) -> Split:
    """With a `tail`, that share of the rows at each end may fall off the axis, if they would crush the rest."""
    low, high = np.quantile(values, [tail, 1 - tail])
    reach = high - low or np.inf
    low = low if values.min() < low - reach else values.min()
    high = high if values.max() > high + reach else values.max()
    bins = min(40, 5 + math.isqrt(int(weights[inside].sum())))
    edges = round_steps(low, high, bins, least=float((values % 1 == 0).all()))
    within, rest = (
        np.histogram(values, edges, weights=weights * side)[0].astype(np.float64) for side in (inside, ~inside)
    )
    return Split(edges, within, rest, int(weights.sum() - within.sum() - rest.sum()))
