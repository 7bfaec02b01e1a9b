"""The workloads that miners are compared on: public FIMI data, and generated data of other shapes."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("FIMVIZ_DATA", ROOT.parent / "shared" / "data"))
SCRATCH = ROOT / "build" / "benchmarks"


class Workload(NamedTuple):
    file: str
    kind: str
    min_count: int
    min_confidence: float = 0.0

    @property
    def path(self) -> Path:
        return _generated(self.file) if self.file in SHAPES else DATA / "benchmark" / self.file

    @property
    def title(self) -> str:
        confidence = f", {self.min_confidence}" if self.kind == "rules" else ""
        return f"{self.file.split('.')[0]}, {self.kind} at {self.min_count:,}{confidence}"


PUBLIC = [
    Workload("chess.dat", "frequent", 1598),
    Workload("mushroom.dat", "frequent", 407),
    Workload("connect.dat.gz", "frequent", 54046),
    Workload("retail.dat", "frequent", 9),
    Workload("T10I4D100K.dat", "frequent", 10),
    Workload("BMS1.dat", "frequent", 36),
    Workload("chess.dat", "closed", 1598),
    Workload("connect.dat.gz", "closed", 20268),
    Workload("retail.dat", "closed", 9),
    Workload("T10I4D100K.dat", "closed", 10),
    Workload("chess.dat", "maximal", 1119),
    Workload("connect.dat.gz", "maximal", 13512),
    Workload("retail.dat", "maximal", 9),
    Workload("T10I4D100K.dat", "maximal", 10),
    Workload("chess.dat", "rules", 2398, 0.9),
    Workload("retail.dat", "rules", 9, 0.5),
    Workload("T10I4D100K.dat", "rules", 50, 0.9),
]

GENERATED = [
    Workload("very-sparse", "frequent", 3),
    Workload("100k-items", "frequent", 10),
    Workload("100k-items", "closed", 10),
    Workload("long-rows", "frequent", 300),
    Workload("long-rows", "maximal", 300),
    Workload("dense-150-items", "frequent", 1200),
    Workload("dense-150-items", "closed", 1200),
    Workload("dense-150-items", "maximal", 1200),
    Workload("10m-rows", "frequent", 2000),
]


def _skewed(rows: int, items: int, length: int, skew: float) -> list[list[int]]:
    """Items of falling popularity. Half of each row follows from its other half, so that there are real patterns."""
    chance = np.random.default_rng(0)
    popularity = np.arange(1, items + 1) ** -skew
    drawn = chance.choice(items, (rows, (length + 1) // 2), p=popularity / popularity.sum())
    companions = np.where(chance.random(drawn.shape) < 0.5, chance.permutation(items)[drawn], drawn)
    return [sorted(set(row)) for row in np.hstack([drawn, companions]).tolist()]


def _dense(rows: int, items: int) -> list[list[int]]:
    """Noisy copies of a few profiles."""
    chance = np.random.default_rng(0)
    profiles = chance.random((12, items)) < 0.2
    held = profiles[chance.integers(12, size=rows)] ^ (chance.random((rows, items)) < 0.1)
    return [np.flatnonzero(row).tolist() for row in held]


SHAPES: dict[str, Callable[[], list[list[int]]]] = {
    "very-sparse": lambda: _skewed(500_000, 50_000, 4, 0.3),
    "100k-items": lambda: _skewed(300_000, 100_000, 16, 0.8),
    "long-rows": lambda: _skewed(5_000, 10_000, 600, 0.4),
    "dense-150-items": lambda: _dense(20_000, 150),
    "10m-rows": lambda: _skewed(10_000_000, 2_000, 6, 0.8),
}


def _generated(shape: str) -> Path:
    path = SCRATCH / f"{shape}.dat"
    if not path.exists():
        SCRATCH.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(" ".join(map(str, row)) + "\n" for row in SHAPES[shape]()))
    return path
