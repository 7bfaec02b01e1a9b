"""Items and rules as one network: arrows run from a rule's antecedent through its dot to its consequent."""

import networkx as nx
import numpy as np

from fimviz.figures.geometry import clipped, polyline, text_width
from fimviz.figures.rules.common import (
    HEIGHT,
    Drawing,
    Part,
    best_of,
    best_within,
    canvas,
    coloured,
    hover_texts,
    outlines,
    rule_marks,
)
from fimviz.figures.theme import BLUE, FAINT, GREY, INK, ORANGE, plain
from fimviz.model.types import Floats, Ints
from fimviz.results.rules import Rules

MOST_ITEMS = 34
# The room that the layout counts on, in pixels.
_ROOM = np.array([600.0, HEIGHT - 20.0])
_FONT_SIZE = 12


def network(rules: Rules, by: str, most: int, selected: int | None = None) -> Drawing:
    shown = best_within(rules, by, most, MOST_ITEMS)
    drawn = rules.take(shown)
    items = np.unique(drawn.itemsets.items)
    # Nodes are numbered: first the rules, then the items.
    inward, outward = (
        np.column_stack([side.owners, len(drawn) + np.searchsorted(items, side.items)])
        for side in (drawn.antecedents, drawn.consequents)
    )
    labels = [clipped(rules.labels[item], 140, _FONT_SIZE) for item in items]
    diameters = 9 + 10 * np.sqrt(drawn.counts / drawn.counts.max())
    boxes = [(size + 6, size + 6) for size in diameters] + [
        (18 + text_width(label, _FONT_SIZE), 27) for label in labels
    ]
    places = _lay_out(np.vstack([inward, outward]), np.array(boxes, np.float64))

    fills: dict[int, str] = {}
    if selected is not None and selected in shown:
        fills = dict.fromkeys(rules.antecedents[selected], BLUE.soft) | dict.fromkeys(
            rules.consequents[selected], ORANGE.soft
        )
    arrows: list[Part] = []
    for edges, colour in (inward, FAINT), (outward, ORANGE.strong):
        ends, lit = places[edges[:, ::-1] if edges is inward else edges], shown[edges[:, 0]] == selected
        arrows += _arrows(ends[~lit], colour, width=1, opacity=0.55 if len(edges) > 25 else 0.8)
        arrows += _arrows(ends[lit], BLUE.strong if edges is inward else colour, width=2.2, opacity=1)
    marker = {**coloured(drawn.measure(by), by), "size": diameters, "line": outlines((shown == selected).tolist())}
    xs, ys = places[: len(drawn)].T
    figure = canvas(
        [rule_marks(xs, ys, shown, hover_texts(drawn), marker)],
        left=4,
        top=10,
        bottom=10,
        xaxis={"visible": False, "range": [0, _ROOM[0]]},
        yaxis={"visible": False, "range": [0, _ROOM[1]]},
        dragmode="pan",
        shapes=arrows,
        annotations=list(
            map(_item_box, labels, places[len(drawn) :], (fills.get(item, GREY.soft) for item in items), strict=True)
        ),
    )
    key = "A dot is a rule, sized by support; orange arrows go to its consequent."
    return Drawing(figure, f"{best_of(shown, rules, by)}. {key}")


def _lay_out(edges: Ints, boxes: Floats) -> Floats:
    graph: nx.Graph[int] = nx.empty_graph(len(boxes))
    # Edges between busy nodes are longer, which opens up the crowded middle.
    lengths = np.bincount(edges.ravel())[edges].prod(axis=1) ** 0.3
    graph.add_weighted_edges_from(zip(*edges.T.tolist(), lengths.tolist(), strict=True))
    steps = nx.floyd_warshall_numpy(graph)
    # Parts with no path between them are kept near, not flung apart.
    steps = np.minimum(steps, 1.2 * np.quantile(steps[np.isfinite(steps)], 0.9))
    places = _embedded(steps)
    places = places @ np.linalg.svd(places, full_matrices=False)[2].T
    centred = places - (places.min(axis=0) + places.max(axis=0)) / 2
    spread = centred / np.maximum(np.ptp(places, axis=0), 0.5) * (_ROOM - [70, 30]) * min(1.0, 0.4 + len(boxes) / 30)
    # Each box takes a share of the free room as a margin, if there is any.
    margin = np.clip(np.sqrt(_ROOM.prod() * 0.5 / len(boxes)) - np.sqrt(boxes.prod(axis=1).mean()), 0, 22)
    return _separated(_separated(_ROOM / 2 + spread, boxes + margin), boxes)


def _embedded(distances: Floats) -> Floats:
    """Points that keep these distances best, the short ones above all: stress majorisation, from a circle."""
    size = len(distances)
    weights = 1 / (distances + np.eye(size)) ** 2 - np.eye(size)
    # Adding a constant makes the Laplacian invertible, and changes nothing for centred points.
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1)
    points = np.exp(2j * np.pi * np.arange(size) / size)
    for _ in range(150):
        gaps = points[:, None] - points
        pulls = (weights * distances * gaps / (np.abs(gaps) + 1e-9)).sum(axis=1)
        points = solver @ pulls.real + 1j * (solver @ pulls.imag)
    return np.column_stack([points.real, points.imag])


def _separated(places: Floats, boxes: Floats) -> Floats:
    """Push overlapping boxes apart, each pair along the axis on which it overlaps least."""
    # The axis comes first, as NumPy is slow along a short last one.
    points, halves = places.T, boxes.T / 2
    reach = halves[:, :, None] + halves[:, None]
    order = np.arange(len(boxes))
    tie_break, apart = 1e-3 * (order[:, None] - order), order[:, None] != order
    for _ in range(60):
        points = np.ascontiguousarray(points.clip(halves, _ROOM[:, None] - halves))
        gaps = points[:, :, None] - points[:, None] + tie_break
        overlap = reach - np.abs(gaps)
        least = np.minimum(*overlap)
        clash = (least > 1) & apart
        if not clash.any():
            break
        points += 0.55 * (np.sign(gaps) * (least * clash) * (overlap == least)).sum(axis=2)
    return points.T


def _item_box(label: str, place: Floats, fill: str) -> Part:
    return {
        "x": place[0],
        "y": place[1],
        "text": plain(label),
        "font": {"size": _FONT_SIZE, "color": INK},
        "bgcolor": fill,
        "borderpad": 3,
        "showarrow": False,
    }


def _arrows(ends: Floats, colour: str, width: float, opacity: float) -> list[Part]:
    """One shape, where a trace would be a node for each line and head. The heads sit midway, clear of the labels."""
    start, end = (ends @ [1, 1j]).T
    tip, back = (start + end) / 2, np.sign(start - end) * (6 + 2 * width)
    lines = np.column_stack([start, end]).tolist()
    heads = np.column_stack([tip, tip + back * (1 + 0.3j), tip + back * (1 - 0.3j), tip]).tolist()
    path = "".join(polyline([(point.real, point.imag) for point in stroke]) for stroke in lines + heads)
    look = {"line": {"color": colour, "width": width}, "fillcolor": colour, "fillrule": "nonzero", "opacity": opacity}
    return [{"type": "path", "path": path, "layer": "below", **look}] if path else []
