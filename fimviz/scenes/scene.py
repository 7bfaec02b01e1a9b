"""A storyboard with a picture of nodes, edges and regions. It knows no colour and no position."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import networkx as nx

from fimviz.scenes.status import Link, Status, Tone
from fimviz.scenes.storyboard import Channel, Storyboard

RegionKind = Literal["shade", "border", "dashed border", "class"]

# A noncharacter, so no item name can begin with it.
STRUCK = "\ufdd0"


def struck(line: str) -> str:
    """A line of a node's label or note that is drawn struck through."""
    return STRUCK + line


class Node(NamedTuple):
    label: str
    note: str
    status: Status


class Edge(NamedTuple):
    status: Link
    label: str


class Ring(NamedTuple):
    tone: Tone


class Region(NamedTuple):
    members: frozenset[Hashable]
    kind: RegionKind
    tone: Tone


@dataclass
class Target:
    """What the player knows of a node apart from its look: its full name, deciding frame, and the rows it lights."""

    name: str
    hover: str = ""
    decided: int | None = None
    rows: tuple[Channel, ...] = ()


class Scene(Storyboard):
    """A node's key is any hashable, and is never shown: a node can be renamed and keep its edges."""

    # What the nodes above and below a selected one are called.
    kin = ("above it", "below it")
    # A few words for the picture's top left corner.
    corner = ""

    @cached_property
    def graph(self) -> nx.DiGraph[Hashable]:
        """Every node and edge that ever appears, in the order of first mention."""
        return nx.DiGraph()

    @cached_property
    def targets(self) -> dict[Hashable, Target]:
        return {}

    @cached_property
    def legend(self) -> dict[Status | tuple[RegionKind, Tone], str]:
        """The words for each status or kind of region that the legend should list."""
        return {}

    @cached_property
    def captions(self) -> dict[int, str]:
        """Words in the margin of each level."""
        return {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self.targets

    def add(
        self,
        key: Hashable,
        label: str,
        status: Status = Status.PLAIN,
        *,
        note: str = "",
        name: str | None = None,
        hover: str = "",
        parent: Hashable | None = None,
        level: int = 0,
        order: float = 0,
    ) -> None:
        """Add a node. `label` and `note` may hold line breaks; `name` is its label in full.

        Layouts read `level` (lattices and grids) or `parent` (trees), and put a lower `order` further left.
        """
        self.graph.add_node(key, level=level, order=order)
        self.targets[key] = Target(name or label, hover)
        self.set(("node", key), Node(label, note, status))
        if parent is not None:
            self.link(parent, key)

    def node(self, key: Hashable) -> Node:
        node = self.state["node", key]
        assert isinstance(node, Node)
        return node

    def update(
        self, key: Hashable, status: Status | None = None, *, label: str | None = None, note: str | None = None
    ) -> None:
        old = self.node(key)
        new = Node(old.label if label is None else label, old.note if note is None else note, status or old.status)
        self.set(("node", key), new)

    def decide(self, key: Hashable, status: Status | None = None, *, note: str | None = None) -> None:
        """Update a node, and make the coming frame the one that a click on it jumps to."""
        self.update(key, status, note=note)
        self.targets[key].decided = len(self.frames)

    def link(self, upper: Hashable, lower: Hashable, status: Link = Link.PLAIN, label: str = "") -> None:
        """Add an edge, or change it."""
        self.graph.add_edge(upper, lower)
        self.set(("edge", upper, lower), Edge(status, label))

    def ring(self, *keys: Hashable, tone: Tone = "blue") -> None:
        """Ring nodes, for the coming frame only."""
        for key in keys:
            self.set_for_one_frame(("ring", key), Ring(tone))

    def beam(self, upper: Hashable, lower: Hashable, status: Link = Link.ACTIVE) -> None:
        """Draw a line between any two nodes, for the coming frame only."""
        self.set_for_one_frame(("beam", upper, lower), Edge(status, ""))

    def region(
        self, name: Hashable, members: Iterable[Hashable], kind: RegionKind = "shade", tone: Tone = "orange"
    ) -> None:
        """Shade these nodes, draw the border between them and the rest, or outline them as a class."""
        inside = frozenset(members)
        self.set(("region", name), Region(inside, kind, tone) if inside else None)

    def explain(self, key: Hashable, reason: str) -> None:
        """What is said of a node, from the coming frame on, while it is selected."""
        self.set(("reason", key), reason)
