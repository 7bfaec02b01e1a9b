"""The frames of a film: what is said at each, and what changed since the one before."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fimviz.model.names import Names
from fimviz.scenes.status import Status
from fimviz.trace import Cost, Event, Grain, Line

# One thing that can change, such as ("counter", "pruned"). Its first part is its kind; the value None removes it.
Channel = tuple[Hashable, ...]
Cell = str | int | tuple[str, Status]


@dataclass(frozen=True)
class Frame:
    sentence: str
    grain: Grain
    line: str | None
    tags: tuple[str, ...]
    value: float | None
    reading: str | None
    changes: Mapping[Channel, object]


class Row(NamedTuple):
    status: Status
    cells: tuple[Cell, ...]


class Storyboard:
    """Change things, then call `frame` or `narrate`; only the differences are kept.

    `slider` labels the slider. `stops` maps a frame's tag to the words after "Run to", and `costs` names the
    fields of `Cost` that `narrate` keeps as counters. `key` spells out short labels.
    """

    def __init__(
        self,
        title: str,
        *,
        code: Sequence[Line] = (),
        slider: str = "Step",
        stops: Mapping[str, str] | None = None,
        costs: Sequence[str] = (),
        key: Sequence[tuple[str, str]] = (),
    ) -> None:
        self.title = title
        self.code = code
        self.slider = slider
        self.stops = stops or {}
        self.key = key
        self.frames: list[Frame] = []
        self.tables: list[Table] = []
        self.state: dict[Channel, object] = {}
        self._before: dict[Channel, object] = {}
        self._passing: list[Channel] = []
        self._costs = costs
        self._spent = Cost()
        self._show_costs()

    def set(self, channel: Channel, value: object) -> None:
        self._before.setdefault(channel, self.state.get(channel))
        self.state[channel] = value

    def set_for_one_frame(self, channel: Channel, value: object) -> None:
        self.set(channel, value)
        self._passing.append(channel)

    def count(self, name: str, value: int | str, status: Status | None = None) -> None:
        """Set a counter. With a `status` it carries that status's swatch."""
        self.set(("counter", name), (f"{value:,}" if isinstance(value, int) else value, status))

    def plot(self, path: str, value: object) -> None:
        """Set an attribute of the film's own Plotly figure, such as "data.0.y" or "layout.shapes.1.x0"."""
        self.set(("plot", path), value)

    def table(self, title: str, columns: Sequence[str] = ()) -> Table:
        """A working table, shown while it has rows."""
        self.tables.append(Table(self, len(self.tables), title, columns))
        return self.tables[-1]

    def frame(
        self,
        sentence: str,
        *,
        grain: Grain = Grain.DECISION,
        line: str | None = None,
        tags: Iterable[str] = (),
        value: float | None = None,
        reading: str | None = None,
    ) -> None:
        """End a frame. In a sweep, `value` is the slider's number and `reading` the words beside it."""
        changes = {channel: self.state[channel] for channel, old in self._before.items() if self.state[channel] != old}
        self.frames.append(Frame(sentence, grain, line, tuple(tags), value, reading, changes))
        self._before = {}
        while self._passing:
            self.set(self._passing.pop(), None)

    def narrate(self, event: Event, names: Names, tags: Iterable[str] = ()) -> None:
        """End a frame with the event's own sentence, grain, line and cost."""
        self._spent = self._spent.plus(event.cost)
        self._show_costs()
        self.frame(event.narrate(names), grain=event.grain, line=event.line, tags=tags)

    def _show_costs(self) -> None:
        for name in self._costs:
            self.count(name, getattr(self._spent, name))


class Table:
    """Rows stand in the order in which they were added."""

    def __init__(self, board: Storyboard, index: int, title: str, columns: Sequence[str]) -> None:
        self._board = board
        self._index = index
        self._rows: dict[Hashable, tuple[Channel, Row]] = {}
        self._added = 0
        self.head(title, columns)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._rows

    def head(self, title: str, columns: Sequence[str] = ()) -> None:
        self._board.set(("table", self._index), (title, tuple(columns)))

    def put(self, key: Hashable, *cells: Cell, status: Status = Status.PLAIN) -> None:
        """Add a row, or rewrite the one with this key. A cell may bring a status of its own: ("3", Status.MATCHED)."""
        if key in self._rows:
            channel = self._rows[key][0]
        else:
            channel = ("row", self._index, self._added)
            self._added += 1
        row = Row(status, tuple(f"{cell:,}" if isinstance(cell, int) else cell for cell in cells))
        self._rows[key] = channel, row
        self._board.set(channel, row)

    def mark(self, key: Hashable, status: Status) -> None:
        self.put(key, *self._rows[key][1].cells, status=status)

    def drop(self, key: Hashable) -> None:
        self._board.set(self._rows.pop(key)[0], None)

    def clear(self) -> None:
        for key in list(self._rows):
            self.drop(key)

    def channel(self, key: Hashable) -> Channel:
        return self._rows[key][0]
