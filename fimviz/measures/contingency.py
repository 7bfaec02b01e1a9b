"""The 2x2 table of a rule A → B. One object holds one table, or arrays of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fimviz.model.types import Floats

# Whole numbers, but for tables that are worked out and not counted, such as the one that independence predicts.
Counts = NDArray[Any]


@dataclass(frozen=True, eq=False, kw_only=True)
class Contingency:
    """Kept as the four counts that a miner has. Cells and margins are worked out on first use.

    They are floats, so that their products cannot overflow: `f11` is both, `f10` A only, `f01` B only and `f00`
    neither; `a`, `not_a`, `b` and `not_b` are the margins, and `n` the total.
    """

    both: Counts
    left: Counts
    right: Counts
    total: Counts

    @classmethod
    def from_counts(cls, both: ArrayLike, left: ArrayLike, right: ArrayLike, total: ArrayLike) -> Contingency:
        return cls(both=np.asarray(both), left=np.asarray(left), right=np.asarray(right), total=np.asarray(total))

    @classmethod
    def from_cells(cls, f11: ArrayLike, f10: ArrayLike, f01: ArrayLike, f00: ArrayLike) -> Contingency:
        both, a_only, b_only, neither = np.broadcast_arrays(f11, f10, f01, f00)
        return cls.from_counts(both, both + a_only, both + b_only, both + a_only + b_only + neither)

    @classmethod
    def from_rows(cls, rows: ArrayLike) -> Contingency:
        """The last axis holds f11, f10, f01 and f00."""
        return cls.from_cells(*np.moveaxis(np.asarray(rows), -1, 0))

    def __getitem__(self, which: int | slice | NDArray[Any]) -> Contingency:
        counts = np.broadcast_arrays(self.both, self.left, self.right, self.total)
        return Contingency.from_counts(*(count[which] for count in counts))

    @cached_property
    def cells(self) -> tuple[Counts, Counts, Counts, Counts]:
        """f11, f10, f01 and f00 as exact counts."""
        b_only = self.right - self.both
        return self.both, self.left - self.both, b_only, self.total - self.left - b_only

    @cached_property
    def f11(self) -> Floats:
        return _floats(self.both)

    @cached_property
    def f10(self) -> Floats:
        return _floats(self.cells[1])

    @cached_property
    def f01(self) -> Floats:
        return _floats(self.cells[2])

    @cached_property
    def f00(self) -> Floats:
        return _floats(self.cells[3])

    @cached_property
    def a(self) -> Floats:
        return _floats(self.left)

    @cached_property
    def b(self) -> Floats:
        return _floats(self.right)

    @cached_property
    def n(self) -> Floats:
        return _floats(self.total)

    @cached_property
    def not_a(self) -> Floats:
        return self.n - self.a

    @cached_property
    def not_b(self) -> Floats:
        return self.n - self.b

    @cached_property
    def cross(self) -> Floats:
        """f11·f00 − f10·f01, which is N² times the covariance. It is 0 at independence, not rounding noise."""
        rough = self.f11 * self.f00 - self.f10 * self.f01
        if not np.issubdtype(self.total.dtype, np.integer):
            return np.where(np.abs(rough) <= 1e-12 * self.f11 * self.f00, 0.0, rough)
        # Near independence the floats cancel. The integers wrap around, but their difference is right if it fits.
        f11, f10, f01, f00 = self.cells
        exact = np.subtract(np.multiply(f11, f00, dtype=np.int64), np.multiply(f10, f01, dtype=np.int64))
        return np.where(np.abs(rough) < 2.0**62, exact, rough)

    def independent(self) -> Contingency:
        """The table with these margins that independence predicts."""
        with np.errstate(invalid="ignore"):
            return Contingency.from_counts(self.a * self.b / self.n, self.a, self.b, self.n)


def _floats(counts: Counts) -> Floats:
    return np.asarray(counts, np.float64)
