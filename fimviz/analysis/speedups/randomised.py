"""The randomised approximation: mine a sample whose size follows from Hoeffding's bound, and stop."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

import numpy as np

from fimviz.analysis.speedups.miners import Miner, local_threshold
from fimviz.analysis.speedups.sampling import Drawn, SampleMined, draw_sample
from fimviz.analysis.tuning import Tuning
from fimviz.model.errors import FimvizError
from fimviz.model.names import Names, counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT
from fimviz.results.qualified import Estimate
from fimviz.trace import Event, Grain, Line, Steps

PSEUDOCODE = (
    Line("size", 0, "n ← ln(2/δ) / (2ε²)"),
    Line("draw", 0, "draw n rows at random"),
    Line("mine", 0, "mine them at the support less ε"),
    Line("done", 0, "scale the counts up; check nothing"),
)


@dataclass(frozen=True)
class Sized(Event):
    grain: ClassVar[Grain] = Grain.PHASE
    line: ClassVar[str] = "size"
    epsilon: float
    delta: float
    size: int

    def narrate(self, names: Names) -> str:
        return (
            f"To be within {self.epsilon:g} of a set's support, failing with a chance of at most {self.delta:g}, "
            f"takes a sample of {self.size:,}, however large the data is."
        )


@dataclass(frozen=True)
class Estimated(Event):
    grain: ClassVar[Grain] = Grain.PHASE
    line: ClassVar[str] = "done"
    estimate: Estimate

    def narrate(self, names: Names) -> str:
        return f"It stops here, with {counted(len(self.estimate), 'set')}. {self.estimate.caveat}"


def sample_size(epsilon: float, delta: float) -> int:
    """
    >>> sample_size(0.01, 0.01)
    26492
    """
    return math.ceil(math.log(2 / delta) / (2 * epsilon**2))


def failure_bound(size: int, epsilon: float) -> float:
    """The most that the chance can be of one set's support in a sample of this size being off by over epsilon."""
    return min(1.0, 2 * math.exp(-2 * size * epsilon**2))


def default_epsilon(min_count: int, total: int) -> Fraction:
    """About a fifth of the support, as a round number."""
    return Fraction(f"{min(min_count, total) / total / 5:.1g}")


def randomised(
    db: Transactions,
    miner: Miner,
    min_count: int,
    tuning: Tuning,
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
) -> Steps[Estimate]:
    epsilon = default_epsilon(min_count, db.total) if tuning.epsilon is None else tuning.share("epsilon")
    delta = tuning.share("delta")
    size = sample_size(float(epsilon), float(delta))
    yield Sized(float(epsilon), float(delta), size)
    sample = draw_sample(db, size, tuning.seed)
    yield Drawn(sample, db.total)
    lowered = min_count if sample is db else lowered_count(min_count, db.total, epsilon)
    found, work = miner.mine(sample, local_threshold(lowered, sample.total, db.total), max_len, limit)
    yield SampleMined(found, min_count * sample.total / db.total, work)
    counts = np.rint(found.counts * (db.total / sample.total)).astype(np.int64)
    bound = {"epsilon": float(epsilon), "delta": float(delta)}
    estimate = Estimate(
        found.sets, counts, db.labels, db.total, min_count, "frequent", max_len, sample_size=sample.total, **bound
    )
    yield Estimated(estimate)
    return estimate


def lowered_count(min_count: int, total: int, epsilon: Fraction) -> Fraction:
    """Lowered by the error, so that a frequent set is lost only where the bound fails."""
    if epsilon * total >= min_count:
        raise FimvizError(
            f"The error ε is {float(epsilon):g}, but it must be below the minimum support, {min_count / total:.3g}; "
            "lower --epsilon or raise the support."
        )
    return min_count - epsilon * total
