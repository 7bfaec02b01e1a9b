"""Confidence intervals."""

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from fimviz.model.types import Floats

Z_95 = NormalDist().inv_cdf(0.975)


def proportion_interval(hits: ArrayLike, trials: ArrayLike) -> tuple[Floats, Floats]:
    """Wilson's 95% interval, which stays inside 0 to 1 for few trials. It is undefined for none."""
    k, n = np.asarray(hits, np.float64), np.asarray(trials, np.float64)
    with np.errstate(invalid="ignore"):
        centre = (k + Z_95**2 / 2) / (n + Z_95**2)
        reach = Z_95 * np.sqrt(k * (n - k) / n + Z_95**2 / 4) / (n + Z_95**2)
        # Rounding must not leave the share itself outside.
        return np.clip(centre - reach, 0, k / n), np.clip(centre + reach, k / n, 1)
