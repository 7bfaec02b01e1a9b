"""What every fold does: apply an event to the scene, then narrate it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from fimviz.model.errors import TooLargeError
from fimviz.model.names import Names
from fimviz.scenes.labels import short_names
from fimviz.scenes.scene import Scene
from fimviz.textbook.capping import capped
from fimviz.trace import Event, Line, Steps

MAX_STEPS = 4_000
MAX_NODES = 520
# What two lines of the player hold on a laptop.
_LONGEST_SENTENCE = 220


def check_drawable(nodes: int) -> None:
    if nodes > MAX_NODES:
        raise TooLargeError(
            f"This lesson would draw more than {MAX_NODES} nodes; choose fewer items, or raise the minimum support."
        )


def fitting_names(event: Event, names: Names, short: Names) -> Names:
    """The full names, unless they make this event's sentence too long to take in; then the picture's labels."""
    return names if len(event.narrate(names)) <= _LONGEST_SENTENCE else short


class Fold(ABC):
    # A breakpoint's key is a pseudocode line, or "prune" for any event that prunes.
    stops: ClassVar[Mapping[str, str]] = {"prune": "next prune"}
    costs: ClassVar[Sequence[str]] = ("generated", "pruned", "counted", "comparisons")

    def __init__(self, title: str, code: Sequence[Line], names: Names, items: Iterable[int] | None = None) -> None:
        self.names = names
        self.short = short_names(names.labels, items)
        self.scene = Scene(title, code=code, stops=self.stops, costs=self.costs, key=self.short.key)

    def play(self, steps: Steps[object], cap: int = MAX_STEPS) -> Scene:
        events = list(capped(steps, cap))
        self.prepare(events)
        for event in events:
            self.apply(event)
            tags = {event.line, "prune" if self.prunes(event) else event.line}
            self.scene.narrate(event, fitting_names(event, self.names, self.short), sorted(tags & set(self.stops)))
        return self.scene

    def prunes(self, event: Event) -> bool:
        return event.cost.pruned > 0

    @abstractmethod
    def prepare(self, events: Sequence[Event]) -> None:
        """Set the stage, knowing all that will happen."""

    @abstractmethod
    def apply(self, event: Event) -> None:
        """Change the scene as the event says. An event that a fold does not know is only narrated."""
