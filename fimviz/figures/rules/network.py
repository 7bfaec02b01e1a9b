"""Items and rules as one network: arrows run from a rule's antecedent through its dot to its consequent."""

import networkx as nx
import numpy as np
import plotly.graph_objects as go

from fimviz.figures.rules.common import HEIGHT, Drawing, best_of, best_within, coloured, hover_texts, outlines
from fimviz.figures.theme import FAINT, INK, LINE, ORANGE, PANEL, new_figure, plain
from fimviz.measures.wording import clipped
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
    labels = [clipped(rules.labels[item], 22) for item in items]
    diameters = 11 + 13 * np.sqrt(drawn.counts / drawn.counts.max())
    boxes = [(size + 6, size + 6) for size in diameters] + [(_width(label), 27) for label in labels]
    places = _lay_out(np.vstack([inward, outward]), np.array(boxes, np.float64))

    hidden = {"visible": False}
    figure = new_figure(
        height=HEIGHT,
        xaxis={**hidden, "range": [0, _ROOM[0]]},
        yaxis={**hidden, "range": [0, _ROOM[1]]},
        margin={"l": 4, "t": 10, "b": 10},
        showlegend=False,
        dragmode="pan",
        annotations=[_item_box(label, place) for label, place in zip(labels, places[len(drawn) :], strict=True)],
    )
    _add_arrows(figure, places[inward[:, ::-1]], FAINT)
    _add_arrows(figure, places[outward], ORANGE.strong)
    figure.add_scatter(
        x=places[: len(drawn), 0],
        y=places[: len(drawn), 1],
        customdata=shown.tolist(),
        hovertext=hover_texts(drawn),
        hoverinfo="text",
        mode="markers",
        marker={
            **coloured(drawn.measure(by), by),
            "size": diameters,
            "opacity": 1,
            "line": outlines((shown == selected).tolist()),
        },
        unselected={"marker": {"opacity": 1}},
    )
    key = "A dot is a rule, sized by support: grey arrows come from its antecedent, orange ones go to its consequent."
    return Drawing(figure, f"{best_of(shown, rules, by)}. {key}")


def _width(label: str) -> float:
    """Room for a label in its box. Characters of East Asian scripts are about twice as wide."""
    return 18 + _FONT_SIZE * sum(1.0 if char >= "\u2e80" else 0.68 if char.isupper() else 0.52 for char in label)


def _lay_out(edges: Ints, boxes: Floats) -> Floats:
    graph: nx.Graph[int] = nx.empty_graph(len(boxes))
    graph.add_edges_from(edges.tolist())
    steps = dict(nx.all_pairs_shortest_path_length(graph))
    # Parts with no path between them are kept as near as the far ends of one part, not flung apart.
    far = min(max(max(row.values()) for row in steps.values()) + 1, 5)
    distances = {node: {other: row.get(other, far) for other in graph} for node, row in steps.items()}
    places = np.array(list(nx.kamada_kawai_layout(graph, dist=distances).values()))
    places = places - places.mean(axis=0)
    places = places @ np.linalg.svd(places, full_matrices=False)[2].T
    spans = np.maximum(np.ptp(places, axis=0), 0.5)
    fill = min(1.0, 0.4 + len(boxes) / 30)
    centred = places - (places.min(axis=0) + places.max(axis=0)) / 2
    return _separated(_ROOM / 2 + centred / spans * (_ROOM - [70, 30]) * fill, boxes)


def _separated(places: Floats, boxes: Floats) -> Floats:
    """Push overlapping boxes apart, each pair along the axis on which it overlaps least."""
    reach = (boxes[:, None] + boxes) / 2
    order = np.arange(len(boxes))
    tie_break = 1e-3 * (order[:, None] - order)[..., None]
    for _ in range(200):
        places = np.clip(places, boxes / 2, _ROOM - boxes / 2)
        gaps = places[:, None] - places + tie_break
        overlap = reach - np.abs(gaps)
        clash = (overlap > 1).all(axis=2) & (order[:, None] != order)
        if not clash.any():
            break
        least = overlap == overlap.min(axis=2, keepdims=True)
        places = places + 0.55 * (np.sign(gaps) * overlap * least * clash[..., None]).sum(axis=1)
    return places


def _item_box(label: str, place: Floats) -> dict[str, object]:
    return {
        "x": place[0],
        "y": place[1],
        "text": plain(label),
        "font": {"size": _FONT_SIZE, "color": INK},
        "bgcolor": PANEL,
        "bordercolor": LINE,
        "borderpad": 2,
        "showarrow": False,
    }


def _add_arrows(figure: go.Figure, ends: Floats, colour: str) -> None:
    """The heads sit midway, where no label covers them."""
    start, end = ends[:, 0], ends[:, 1]
    path = np.stack([start, (start + end) / 2, end, np.full_like(end, np.nan)], axis=1).reshape(-1, 2)
    figure.add_scatter(
        x=path[:, 0],
        y=path[:, 1],
        mode="lines+markers",
        line={"color": colour, "width": 1.1},
        marker={"symbol": "arrow", "angleref": "previous", "size": [0, 9, 0, 0] * len(ends), "line": {"width": 0}},
        opacity=0.75,
        hoverinfo="skip",
    )
