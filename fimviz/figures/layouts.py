"""Where nodes stand. A layout runs once, over every node that a film will ever show."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise
from statistics import fmean
from typing import NamedTuple

import networkx as nx

from fimviz.figures.geometry import Box, Size

type Graph = nx.DiGraph[Hashable]
Sizes = Mapping[Hashable, Size]
Rows = list[list[Hashable]]

# The room that a laptop or a projector has for the picture. A layout fills it, and grows past it only when it must.
ROOM = Size(740, 485)
_GAP = 8
_LEAST_LEVEL_GAP = 30
_MOST_LEVEL_GAP = 84
_COST_OF_A_WRAP = 0.12
_MOST_FOLDS = 40
_MOST_SCALE = 1.25
_HANDSOME_WIDTH = 50
# In a picture that is shrunk further than this, the top levels keep this scale, in up to this share of the room.
_LEGIBLE_SCALE = 0.72
_SHARE_OF_THE_TOP = 0.25


@dataclass(frozen=True)
class Placement:
    """`rows` run down the picture, each from left to right. `scales` says how far a node is enlarged."""

    boxes: dict[Hashable, Box]
    rows: Rows
    size: Size
    is_tree: bool = False
    scales: dict[Hashable, float] = field(default_factory=dict)


Layout = Callable[[Graph, Sizes], Placement]


def shrinkage(size: Size) -> float:
    """How many times larger than the room a picture is."""
    return max(size.width / ROOM.width, size.height / ROOM.height)


class _Level(NamedTuple):
    """Nodes of one size, dealt out over `folds` rows. Two rows are staggered like bricks."""

    keys: list[Hashable]
    node: Size
    folds: int = 1
    scale: float = 1

    @property
    def cell(self) -> Size:
        return Size(self.node.width * self.scale, self.node.height * self.scale)

    @property
    def gap(self) -> float:
        return _GAP * math.sqrt(self.scale)

    @property
    def slots(self) -> float:
        return math.ceil(len(self.keys) / self.folds) + (self.folds == 2) / 2

    @property
    def size(self) -> Size:
        return Size(self.slots * (self.cell.width + self.gap), self.folds * (self.cell.height + self.gap) - self.gap)


def layered(graph: Graph, sizes: Sizes) -> Placement:
    """A row for each level, in the nodes' `order`, with few crossings among nodes that tie."""
    levels = _legible_at_the_top([_Level(keys, _largest(keys, sizes)) for keys in _untangled(graph, _levels(graph))])
    size = _filling(_size_of(levels))
    most_nodes = max(len(level.keys) for level in levels)
    boxes: dict[Hashable, Box] = {}
    rows: Rows = []
    for level, top in zip(levels, _tops([level.size.height for level in levels], size.height), strict=True):
        # Narrow levels spread less than wide ones, which gives a lattice its diamond.
        spread = (size.width - _GAP) * (len(level.keys) / most_nodes) ** 0.4
        pitch = max(level.cell.width + level.gap, min(spread / level.slots, level.cell.width + 130 * shrinkage(size)))
        width = max(level.cell.width, min(pitch - 2 * _GAP, _HANDSOME_WIDTH))
        for row in range(level.folds):
            left = (size.width - pitch * (level.slots - 1)) / 2 + (pitch / 2 * row if level.folds == 2 else 0)
            y = top + row * (level.cell.height + level.gap) + level.cell.height / 2
            rows.append(level.keys[row :: level.folds])
            boxes |= {key: Box(left + at * pitch, y, width, level.cell.height) for at, key in enumerate(rows[-1])}
    return Placement(boxes, rows, size, scales={key: level.scale for level in levels for key in level.keys})


def _legible_at_the_top(levels: list[_Level]) -> list[_Level]:
    """Real data has its frequent sets in the first levels, so these stay readable however many sets lie below."""
    room = _SHARE_OF_THE_TOP * ROOM.width * ROOM.height / _LEGIBLE_SCALE**2
    top = sum(area <= room for area in accumulate(math.prod(level.size) for level in levels))
    folded = _folded(levels)
    # Enlarging them shrinks the whole a little more, which a second round makes up for.
    for _ in range(2):
        if (scale := _LEGIBLE_SCALE * shrinkage(_size_of(folded))) > 1:
            folded = _folded([level._replace(scale=round(scale, 2)) for level in levels[:top]] + levels[top:])
    return folded


def _size_of(levels: list[_Level]) -> Size:
    width = max(level.size.width for level in levels) + _GAP
    gap = _LEAST_LEVEL_GAP * math.sqrt(max(width / ROOM.width, 1))
    return Size(width, sum(level.size.height + gap for level in levels))


def _folded(levels: list[_Level]) -> list[_Level]:
    """Wrap the wide levels, as far as the larger labels are worth the harder reading."""

    def within(width: float) -> list[_Level]:
        return [level._replace(folds=min(math.ceil(level.size.width / width), len(level.keys))) for level in levels]

    def cost(option: list[_Level]) -> float:
        return max(shrinkage(_size_of(option)), 1) + _COST_OF_A_WRAP * sum(level.folds > 1 for level in option)

    widths = {level.size.width / parts for level in levels for parts in range(1, _MOST_FOLDS)}
    return min((within(width + 1) for width in sorted(widths, reverse=True)), key=cost)


def tree(graph: Graph, sizes: Sizes) -> Placement:
    """Each parent over the middle of its children, and subtrees packed as closely as their outlines allow."""
    parents = {key: next(iter(graph.predecessors(key)), None) for key in graph}
    children: dict[Hashable, list[Hashable]] = {key: [] for key in (None, *graph)}
    for key in sorted(graph, key=lambda key: graph.nodes[key]["order"]):
        children[parents[key]].append(key)
    xs, _ = _packed(None, children, sizes)
    rows: Rows = []
    row = children[None]
    while row:
        rows.append(row)
        row = [child for key in row for child in children[key]]
    return _placed(rows, xs, sizes, most_stretch=1.8, is_tree=True)


def grid(graph: Graph, sizes: Sizes) -> Placement:
    """`level` is the row and `order` the column."""
    rows = _levels(graph)
    column = {key: graph.nodes[key]["order"] for key in graph}
    pitch = max(
        (
            ((sizes[left].width + sizes[right].width) / 2 + _GAP) / ((column[right] - column[left]) or 1)
            for row in rows
            for left, right in pairwise(row)
        ),
        default=100,
    )
    return _placed(rows, {key: column[key] * pitch for key in graph}, sizes, most_stretch=1.8, is_tree=False)


def _levels(graph: Graph) -> Rows:
    ordered = sorted(graph, key=lambda key: (graph.nodes[key]["level"], graph.nodes[key]["order"]))
    return [list(level) for _, level in groupby(ordered, lambda key: graph.nodes[key]["level"])]


def _untangled(graph: Graph, levels: Rows) -> Rows:
    """The barycentre method: sweep down and up, moving each node towards the middle of its neighbours."""
    place = {key: (at + 0.5) / len(level) for level in levels for at, key in enumerate(level)}
    order = {key: graph.nodes[key]["order"] for key in graph}
    for neighbours, sweep in ((graph.pred, levels), (graph.succ, levels[::-1]), (graph.pred, levels)):
        for level in sweep:
            pull = {key: fmean([place[other] for other in neighbours[key]] or [place[key]]) for key in level}
            level.sort(key=lambda key: (order[key], round(pull[key], 9)))
            place |= {key: (at + 0.5) / len(level) for at, key in enumerate(level)}
    return levels


def _packed(
    root: Hashable, children: Mapping[Hashable, list[Hashable]], sizes: Sizes
) -> tuple[dict[Hashable, float], list[tuple[float, float]]]:
    """The x of each node under `root`, and the subtree's left and right edge at each depth, all relative to it."""
    xs: dict[Hashable, float] = {}
    edges: list[tuple[float, float]] = []
    for child in children[root]:
        inner, inner_edges = _packed(child, children, sizes)
        if root is None and edges:
            shift = max(right for _, right in edges) - min(left for left, _ in inner_edges) + 4 * _GAP
        else:
            shift = max((ours[1] - its[0] + _GAP for ours, its in zip(edges, inner_edges, strict=False)), default=0)
        xs |= {key: x + shift for key, x in inner.items()}
        for depth, (left, right) in enumerate(inner_edges):
            edges[depth : depth + 1] = [(edges[depth][0] if depth < len(edges) else left + shift, right + shift)]
    if root is None:
        return xs, edges
    middle = (xs[children[root][0]] + xs[children[root][-1]]) / 2 if xs else 0
    half = sizes[root].width / 2
    return (
        {root: 0, **{key: x - middle for key, x in xs.items()}},
        [(-half, half), *((left - middle, right - middle) for left, right in edges)],
    )


def _placed(rows: Rows, xs: Mapping[Hashable, float], sizes: Sizes, most_stretch: float, is_tree: bool) -> Placement:
    """Rows at these relative positions, stretched and centred in the room."""
    left = min((x - sizes[key].width / 2 for key, x in xs.items()), default=0) - _GAP
    right = max((x + sizes[key].width / 2 for key, x in xs.items()), default=0) + _GAP
    heights = [_largest(row, sizes).height for row in rows]
    gap = _LEAST_LEVEL_GAP * (1.4 if is_tree else 0.6)
    size = _filling(Size(right - left, sum(heights) + gap * len(rows)))
    stretch = min(size.width / (right - left), most_stretch)
    boxes = {
        key: Box(size.width / 2 + (xs[key] - (left + right) / 2) * stretch, top + sizes[key].height / 2, *sizes[key])
        for row, top in zip(rows, _tops(heights, size.height), strict=True)
        for key in row
    }
    return Placement(boxes, rows, size, is_tree)


def _largest(keys: list[Hashable], sizes: Sizes) -> Size:
    return Size(max(sizes[key].width for key in keys), max(sizes[key].height for key in keys))


def _filling(size: Size) -> Size:
    """A size in the room's proportions that holds this one. A small picture gets some air, and is then enlarged."""
    needed = shrinkage(size)
    factor = needed if needed > 1 else min(max(needed * 1.3, 1 / _MOST_SCALE), 1)
    return Size(ROOM.width * factor, ROOM.height * factor)


def _tops(heights: list[float], height: float) -> list[float]:
    """The top of each level, with even gaps, centred in the height."""
    spare = height - sum(heights)
    gap = min((spare - 3 * _GAP) / max(len(heights) - 1, 1), _MOST_LEVEL_GAP * height / ROOM.height)
    first = (spare - gap * (len(heights) - 1)) / 2
    return [first + sum(heights[:at]) + gap * at for at in range(len(heights))]
