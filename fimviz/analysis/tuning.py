"""The settings of the speed-ups. None changes an exact answer; what is left unset follows from the data."""

from dataclasses import dataclass, fields
from fractions import Fraction

from fimviz.model.errors import FimvizError
from fimviz.model.thresholds import Share, exact

MOST = {"buckets": 50_000_000, "parts": 1024, "sample_size": 10**18}


@dataclass(frozen=True)
class Tuning:
    buckets: int | None = None
    parts: int | None = None
    sample_size: int | None = None
    lowering: Share = "0.8"
    epsilon: Share | None = None
    delta: Share = "0.05"
    seed: int = 0

    def __post_init__(self) -> None:
        for name, most in MOST.items():
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int) and 1 <= value <= most):
                raise FimvizError(f"{flag(name)} is {value}, but it must be a whole number from 1 to {most:,}.")
        if not isinstance(self.seed, int) or self.seed < 0:
            raise FimvizError(f"--seed is {self.seed}, but it must be a whole number from 0.")
        if not 0 < self.share("lowering") <= 1:
            raise FimvizError(f"--lowering is {self.lowering}, but it must be above 0 and at most 1, such as 0.8.")
        for name in ("epsilon", "delta"):
            if getattr(self, name) is not None and not 1e-12 <= self.share(name) < 1:
                raise FimvizError(f"{flag(name)} is {getattr(self, name)}, but it must be from 1e-12 and below 1.")

    def share(self, name: str) -> Fraction:
        return exact(getattr(self, name), name)

    def given(self) -> list[str]:
        return [field.name for field in fields(self) if getattr(self, field.name) != field.default]


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
