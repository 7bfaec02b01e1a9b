"""Where nodes stand. A layout runs once, over every node that a film will ever show."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import fmean
from typing import TypeAlias

import networkx as nx

from fimviz.figures.geometry import Box, Size

Graph: TypeAlias = "nx.DiGraph[Hashable]"
Sizes = Mapping[Hashable, Size]
Rows = list[list[Hashable]]

# The room that a laptop or a projector has for the picture. A layout fills it, and grows past it only when it must.
ROOM = Size(740, 485)
_GAP = 8
_LEAST_LEVEL_GAP = 30
_MOST_LEVEL_GAP = 84
# A wide level wraps into several rows only if the picture would otherwise shrink below this.
_LEAST_SCALE = 0.72


@dataclass(frozen=True)
class Placement:
    """`rows` run down the picture, each from left to right."""

    boxes: dict[Hashable, Box]
    rows: Rows
    size: Size
    curved: bool = False


Layout = Callable[[Graph, Sizes], Placement]


def shrinkage(size: Size) -> float:
    """How many times larger than the room a picture is."""
    return max(size.width / ROOM.width, size.height / ROOM.height, 1)


def layered(graph: Graph, sizes: Sizes) -> Placement:
    """A row for each level, in the nodes' `order`, with few crossings among nodes that tie."""
    levels = _untangled(graph, _levels(graph))
    cells = [_largest(level, sizes) for level in levels]
    widths = [len(level) * (cell.width + _GAP) for level, cell in zip(levels, cells, strict=True)]
    widest = max([ROOM.width, *widths])

    def folds_within(width: float) -> list[int]:
        return [math.ceil(needed / width) for needed in widths]

    def size_with(folds: list[int]) -> Size:
        spans = (
            (math.ceil(len(level) / fold) + (fold == 2) / 2) * (cell.width + _GAP)
            for level, cell, fold in zip(levels, cells, folds, strict=True)
        )
        width = max([ROOM.width, *spans])
        gap = _LEAST_LEVEL_GAP * math.sqrt(width / ROOM.width)
        return Size(width, sum(_heights(cells, folds)) + gap * len(levels))

    options = [folds_within(widest / parts) for parts in range(1, 2 + math.ceil(widest / ROOM.width))]
    folds = options[0] if widest * _LEAST_SCALE <= ROOM.width else min(options, key=lambda f: shrinkage(size_with(f)))
    size = _filling(size_with(folds))
    columns = [math.ceil(len(level) / fold) for level, fold in zip(levels, folds, strict=True)]
    boxes: dict[Hashable, Box] = {}
    rows: Rows = []
    for level, cell, fold, across, top in zip(
        levels, cells, folds, columns, _tops(_heights(cells, folds), size.height), strict=True
    ):
        # Narrow levels spread less than wide ones, which gives a lattice its diamond.
        slots = across + (fold == 2) / 2
        spread = size.width * (len(level) / max(map(len, levels))) ** 0.4
        pitch = max(cell.width + _GAP, min(spread / slots, cell.width + 130 * shrinkage(size)))
        for row in range(fold):
            left = (size.width - pitch * (slots - 1)) / 2 + (pitch / 2 * row if fold == 2 else 0)
            y = top + row * (cell.height + _GAP) + cell.height / 2
            rows.append(level[row::fold])
            boxes |= {key: Box(left + at * pitch, y, *cell) for at, key in enumerate(rows[-1])}
    return Placement(boxes, [row for row in rows if row], size)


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
    return _placed(rows, xs, sizes, most_stretch=1.8, curved=True)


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
    return _placed(rows, {key: column[key] * pitch for key in graph}, sizes, most_stretch=1.8, curved=False)


def _levels(graph: Graph) -> Rows:
    ordered = sorted(graph, key=lambda key: (graph.nodes[key]["level"], graph.nodes[key]["order"]))
    return [list(level) for _, level in groupby(ordered, lambda key: graph.nodes[key]["level"])]


def _untangled(graph: Graph, levels: Rows) -> Rows:
    """The barycentre method: sweep down and up, moving each node towards the middle of its neighbours."""
    place = {key: (at + 0.5) / len(level) for level in levels for at, key in enumerate(level)}
    order = dict(graph.nodes(data="order"))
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


def _placed(rows: Rows, xs: Mapping[Hashable, float], sizes: Sizes, most_stretch: float, curved: bool) -> Placement:
    """Rows at these relative positions, stretched and centred in the room."""
    left = min((x - sizes[key].width / 2 for key, x in xs.items()), default=0) - _GAP
    right = max((x + sizes[key].width / 2 for key, x in xs.items()), default=0) + _GAP
    heights = [_largest(row, sizes).height for row in rows]
    gap = _LEAST_LEVEL_GAP * (1.4 if curved else 0.6)
    size = _filling(Size(right - left, sum(heights) + gap * len(rows)))
    stretch = min(size.width / (right - left), most_stretch)
    boxes = {
        key: Box(size.width / 2 + (xs[key] - (left + right) / 2) * stretch, top + sizes[key].height / 2, *sizes[key])
        for row, top in zip(rows, _tops(heights, size.height), strict=True)
        for key in row
    }
    return Placement(boxes, rows, size, curved)


def _largest(keys: list[Hashable], sizes: Sizes) -> Size:
    return Size(max(sizes[key].width for key in keys), max(sizes[key].height for key in keys))


def _heights(cells: list[Size], folds: list[int]) -> list[float]:
    return [fold * (cell.height + _GAP) - _GAP for cell, fold in zip(cells, folds, strict=True)]


def _filling(size: Size) -> Size:
    """The smallest size in the room's proportions that holds this one."""
    return Size(ROOM.width * shrinkage(size), ROOM.height * shrinkage(size))


def _tops(heights: list[float], height: float) -> list[float]:
    """The top of each level, with even gaps, centred in the height."""
    spare = height - sum(heights)
    gap = min((spare - 3 * _GAP) / max(len(heights) - 1, 1), _MOST_LEVEL_GAP * height / ROOM.height)
    first = (spare - gap * (len(heights) - 1)) / 2
    return [first + sum(heights[:at]) + gap * at for at in range(len(heights))]
