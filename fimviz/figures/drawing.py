"""A scene laid out: the marks for each of its nodes, edges and regions."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from fimviz.figures import looks, theme
from fimviz.figures.geometry import Box, Size, connector, outline, text_width
from fimviz.figures.layouts import Layout, shrinkage
from fimviz.figures.legend import key_marks, legend_marks
from fimviz.figures.looks import Pen
from fimviz.figures.marks import NOTE_SIZE, Marks, Text, node_marks, node_size
from fimviz.figures.regions import Regions
from fimviz.model.errors import FimvizError
from fimviz.scenes.scene import Edge, Node, Region, Ring, Scene
from fimviz.scenes.status import Link, Status
from fimviz.scenes.storyboard import Channel

_CAPTION_SIZE = 12


class Drawing:
    """`size` is that of the nodes' area. The legend follows it down to `legend_end`, and then comes the key."""

    def __init__(self, scene: Scene, layout: Layout) -> None:
        if not scene.graph:
            raise FimvizError("No item reaches the minimum support, so there is nothing to draw; lower it.")
        self.scene = scene
        boxes, rooms = _sizes(scene)
        placement = layout(scene.graph, rooms)
        self.zoom = shrinkage(placement.size)
        captions = scene.captions.values()
        self._margin = self.zoom * max((text_width(words, _CAPTION_SIZE) + 12 for words in captions), default=0)
        self.boxes = {
            key: Box(box.x + self._margin, box.y, box.width - rooms[key].width + boxes[key].width, box.height)
            for key, box in placement.boxes.items()
        }
        self.size = Size(placement.size.width + self._margin, placement.size.height)
        self._placement = replace(placement, boxes=self.boxes, size=self.size)
        self._edge_paths: dict[tuple[Hashable, Hashable], str] = {}
        self._legend, self.legend_end = legend_marks(scene.legend, self.size.height + 3, self.size.width, self.zoom)
        self._key, key_end = key_marks(scene.key, self.legend_end, self.size.width, self.zoom)
        self.whole_size = Size(self.size.width, key_end)

    @cached_property
    def _regions(self) -> Regions:
        return Regions(self._placement)

    @property
    def furniture(self) -> Marks:
        """What never changes: the legend, the key and the levels' captions."""
        levels: dict[int, list[float]] = {}
        for key, box in self.boxes.items():
            levels.setdefault(self.scene.graph.nodes[key]["level"], []).append(box.y)
        captions = [
            (Text(words, 6, (min(ys) + max(ys)) / 2, self.zoom * _CAPTION_SIZE, centred=False), theme.MUTED)
            for level, words in self.scene.captions.items()
            if (ys := levels.get(level))
        ]
        if self.scene.corner:
            y = min(box.top for box in self.boxes.values()) + 5 * self.zoom
            corner = Text(self.scene.corner, 10 * self.zoom, y, self.zoom * _CAPTION_SIZE, centred=False)
            captions.append((corner, theme.MUTED))
        return Marks(self._legend.paths, [*captions, *self._legend.texts, *self._key.texts])

    def replay(self) -> Iterator[dict[Channel, Marks]]:
        """For each frame, the new marks of each thing that changed."""
        state: dict[Channel, object] = {}
        shown: dict[Hashable, Node] = {}
        for frame in self.scene.frames:
            state |= frame.changes
            changed = dict(frame.changes)
            for channel, value in frame.changes.items():
                if isinstance(value, Node) and _comes_or_goes(shown, channel[1], value):
                    touching = (*self.scene.graph.in_edges(channel[1]), *self.scene.graph.out_edges(channel[1]))
                    changed |= {("edge", *ends): state.get(("edge", *ends)) for ends in touching}
            yield {
                channel: self._marks(channel, value, shown)
                for channel, value in changed.items()
                if channel[0] in ("node", "edge", "beam", "ring", "region")
            }

    def edge_path(self, upper: Hashable, lower: Hashable) -> str:
        if (upper, lower) not in self._edge_paths:
            self._edge_paths[upper, lower] = connector(self.boxes[upper], self.boxes[lower], self._placement.is_tree)
        return self._edge_paths[upper, lower]

    def _box_of(self, key: Hashable, node: Node) -> Box:
        """In a tree, where a leaf may fill up and then split, a node is only as tall as what it says now."""
        box = self.boxes[key]
        if not self._placement.is_tree:
            return box
        height = node_size(node).height
        return Box(box.x, box.top + height / 2, box.width, height)

    def _marks(self, channel: Channel, value: object, shown: Mapping[Hashable, Node]) -> Marks:
        key = channel[1]
        match value:
            case Node() if key in shown:
                return node_marks(value, self._box_of(key, value), self._placement.scales.get(key, 1))
            case Edge(status) if status is not Link.HIDDEN and key in shown and channel[2] in shown:
                return self._edge_marks(key, channel[2], value)
            case Ring(tone) if key in shown:
                return Marks([(ring_path(self._box_of(key, shown[key])), looks.ring_pen(tone))])
            case Region():
                return Marks(self._region_paths(value))
        return Marks()

    def _edge_marks(self, upper: Hashable, lower: Hashable, edge: Edge) -> Marks:
        pen = looks.EDGES[edge.status]
        line = self.edge_path(upper, lower), pen
        if not edge.label:
            return Marks([line])
        below = self.boxes[lower]
        plate = Box(below.x, below.top - 13, text_width(edge.label, NOTE_SIZE) + 4, 14)
        lit = pen.depth == looks.LIT_EDGE and edge.status is not Link.LIVE
        text = Text(edge.label, round(plate.x, 1), round(plate.y, 1), NOTE_SIZE, bold=lit)
        return Marks([line, (outline(plate, "box"), looks.EDGE_LABEL)], [(text, pen.stroke if lit else theme.MUTED)])

    def _region_paths(self, region: Region) -> list[tuple[str, Pen]]:
        pen = looks.region_pen(region.kind, region.tone)
        if region.kind == "shade":
            return [(self._regions.shade(region.members), pen)]
        if region.kind == "class":
            return self._class_paths(region, pen)
        side, line = self._regions.border(region.members)
        return [(line, pen), *[(side, looks.side_pen(region.tone))] * (region.kind == "border")]

    def _class_paths(self, region: Region, pen: Pen) -> list[tuple[str, Pen]]:
        """A halo round each member, and the edges between members in the halos' colour."""
        members = sorted(region.members, key=self.boxes.__getitem__)
        halos = "".join(outline(self.boxes[key].grown(3), "box") for key in members)
        edges = (self.edge_path(*ends) for ends in self.scene.graph.edges(members) if ends[1] in region.members)
        return [(halos, pen), ("".join(edges), Pen(looks.LIT_EDGE, pen.stroke, pen.width))]


def ring_path(box: Box) -> str:
    return outline(box.grown(4), "box")


def _comes_or_goes(shown: dict[Hashable, Node], key: Hashable, node: Node) -> bool:
    """Bring `shown` up to date with this node."""
    was_shown = shown.pop(key, None) is not None
    if node.status is not Status.HIDDEN:
        shown[key] = node
    return was_shown != (key in shown)


def _sizes(scene: Scene) -> tuple[dict[Hashable, Size], dict[Hashable, Size]]:
    """The box that holds all that a node ever says, and the room it needs with the label of its edge."""
    boxes = dict.fromkeys(scene.graph, Size(30, 26))
    labels = dict.fromkeys(scene.graph, 0.0)
    measured = set()
    for frame in scene.frames:
        for channel, value in frame.changes.items():
            if isinstance(value, Node) and (seen := (channel, value.label, value.note)) not in measured:
                measured.add(seen)
                boxes[channel[1]] = Size(*map(max, boxes[channel[1]], node_size(value), strict=True))
            elif isinstance(value, Edge) and value.label:
                labels[channel[2]] = max(labels[channel[2]], text_width(value.label, NOTE_SIZE))
    return boxes, {key: Size(max(box.width, labels[key]), box.height) for key, box in boxes.items()}
