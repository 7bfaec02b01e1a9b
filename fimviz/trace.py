"""Events, the frozen facts that an algorithm yields, and the recorder that collects them."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, NamedTuple

from fimviz.model.names import Names


class Grain(IntEnum):
    """The size of a step. Stepping at one grain also stops at every coarser one."""

    PHASE = 0
    DECISION = 1
    DETAIL = 2


class Cost(NamedTuple):
    passes: int = 0
    generated: int = 0
    pruned: int = 0
    counted: int = 0
    comparisons: int = 0

    def plus(self, other: Cost) -> Cost:
        return Cost(*map(int.__add__, self, other, strict=True))


@dataclass(frozen=True)
class Event(ABC):
    """One fact with its evidence. It has no colour or position."""

    grain: ClassVar[Grain] = Grain.DECISION
    # The key of the pseudocode line that the event carries out.
    line: ClassVar[str]

    @abstractmethod
    def narrate(self, names: Names) -> str:
        """One plain sentence that says what happened and why, with the real numbers."""

    @property
    def cost(self) -> Cost:
        return Cost()


class Line(NamedTuple):
    """A line of pseudocode."""

    key: str
    indent: int
    text: str


type Steps[Result] = Generator[Event, None, Result]


@dataclass(frozen=True)
class Recording[Result]:
    """A recording that reached its cap has no result."""

    events: tuple[Event, ...]
    result: Result | None
    capped: bool


def record[Result](steps: Steps[Result], cap: int) -> Recording[Result]:
    events: list[Event] = []
    try:
        while len(events) <= cap:
            events.append(next(steps))
    except StopIteration as end:
        return Recording(tuple(events), end.value, capped=False)
    return Recording(tuple(events[:cap]), None, capped=True)


def run[Result](steps: Steps[Result]) -> tuple[Result, Cost]:
    """Play an algorithm to its end, keeping only its result and what it cost."""
    cost = Cost()
    try:
        while True:
            cost = cost.plus(next(steps).cost)
    except StopIteration as end:
        return end.value, cost
