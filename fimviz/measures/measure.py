"""What is known about one measure."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fimviz.measures.contingency import Contingency
from fimviz.model.types import Floats


@dataclass(frozen=True)
class Measure:
    """`neutral` is the value at independence, where that is the same for all margins."""

    key: str
    name: str
    formula: Callable[[Contingency], Floats]
    latex: str
    meaning: str
    bounds: tuple[float, float]
    neutral: float | None = None
    higher_is_better: bool = True
    aliases: tuple[str, ...] = ()

    def of(self, table: Contingency) -> Floats:
        """x/0 is a true infinity, and 0/0 is NaN: undefined."""
        with np.errstate(all="ignore"):
            return np.asarray(self.formula(table), np.float64)

    def at_independence(self, table: Contingency) -> Floats:
        """The value for an independent A and B with these margins."""
        return self.of(table.independent()) if self.neutral is None else np.full(table.both.shape, self.neutral, float)
