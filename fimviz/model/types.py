"""Aliases and constants that every layer shares."""

from collections.abc import Callable
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

# Item ids in rising order. An id is a position in `Transactions.labels`.
Itemset = tuple[int, ...]

Kind = Literal["frequent", "closed", "maximal", "generators"]
KINDS: tuple[Kind, ...] = get_args(Kind)

# Called on the caller's thread about ten times a second with the share done. Raising from it stops the run.
Progress = Callable[[float], None]

DEFAULT_LIMIT = 10_000_000
