"""A trace that is cut short says so."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fimviz.model.names import Names
from fimviz.trace import Event, Grain


@dataclass(frozen=True)
class Capped(Event):
    grain = Grain.PHASE
    line = "cap"
    cap: int

    def narrate(self, names: Names) -> str:
        return (
            f"The trace stops at its cap of {self.cap:,} steps, unfinished, and claims no result; "
            "choose fewer items, or raise the minimum support."
        )


def capped(events: Iterable[Event], cap: int) -> Iterator[Event]:
    for done, event in enumerate(events):
        if done == cap:
            yield Capped(cap)
            return
        yield event
