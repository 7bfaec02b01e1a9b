"""A film as the player takes it: one Plotly figure, and for each frame the few values that change.

A channel is one thing that can change: a path's pen, a text's colour, an attribute of the figure, a table row.
Channels and values are listed once each, and a frame is a flat list of pairs of their positions.
"""

from __future__ import annotations

import hashlib
import re
import textwrap
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace

import plotly.graph_objects as go
from plotly.io.json import to_json_plotly

from fimviz.figures import looks, theme
from fimviz.figures.drawing import Drawing
from fimviz.figures.geometry import Size
from fimviz.figures.layouts import Layout, shrinkage
from fimviz.figures.looks import Pen
from fimviz.figures.marks import NOTE_SIZE, Marks, Text, canvas, text_trace
from fimviz.scenes.scene import Scene
from fimviz.scenes.storyboard import Channel, Frame, Storyboard

Changes = Mapping[Channel, object]

_PANEL_KINDS = ("counter", "table", "row", "plot")
# A longer key would crowd the picture, so the player lists it at the side.
_MOST_KEYS_IN_VIEW = 12
_SMALLEST_LEGIBLE = 5


@dataclass(frozen=True, eq=False)
class Film:
    title: str
    file_name: str
    frames: tuple[Frame, ...]
    json: str
    fingerprint: str

    def frame_at(self, value: float) -> int:
        """In a sweep, the first frame whose value is at least this one, or else the last."""
        reached = (at for at, frame in enumerate(self.frames) if frame.value is not None and frame.value >= value)
        return next(reached, len(self.frames) - 1)


class _Index(dict[Hashable, int]):
    """Numbers its keys in the order in which they are first asked for."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return self[key]


def figure_film(board: Storyboard, figure: go.Figure, chart: go.Figure | None = None) -> Film:
    """A film of any Plotly figure, changed by `board.plot`."""
    changes = [_panel_changes(frame) for frame in board.frames]
    return _film(board, changes, _Index(), chart, {"figure": figure.to_dict(), "key": board.key})


def scene_film(scene: Scene, layout: Layout, chart: go.Figure | None = None) -> Film:
    """A film of nodes and edges. `chart` stands beside it, with each frame's value marked on its x axis."""
    drawing = Drawing(scene, layout)
    texts, channels, targets = _Index(), _Index(), {key: at for at, key in enumerate(scene.targets)}
    changes = []
    drawn: dict[Channel, Changes] = {}
    for frame, marks in zip(scene.frames, drawing.replay(), strict=True):
        changed = _panel_changes(frame)
        changed |= {("reason", targets[key[1]]): text for key, text in frame.changes.items() if key[0] == "reason"}
        for owner, new in marks.items():
            before, drawn[owner] = drawn.get(owner, {}), _channels_of(owner, new, texts)
            changed |= {channel: None for channel in before if channel not in drawn[owner]}
            changed |= {channel: value for channel, value in drawn[owner].items() if before.get(channel) != value}
        changes.append(changed)

    used = (value for changed in changes for value in changed.values() if isinstance(value, Pen))
    fixed = _joined([drawing.furniture])
    pens = sorted({*used, *fixed, *looks.SELECTION_PENS.values()})
    layers = {pen: at for at, pen in enumerate(pens)}
    changes = [{c: layers[v] if isinstance(v, Pen) else v for c, v in changed.items()} for changed in changes]
    key_in_view = len(scene.key) <= _MOST_KEYS_IN_VIEW
    picture = {
        "figure": {
            "data": [
                text_trace((text, theme.CLEAR) for _, text in _listed(texts)),
                text_trace(drawing.furniture.texts),
            ],
            "layout": canvas(Size(drawing.size.width, drawing.key_end), {pen: fixed.get(pen, "") for pen in pens}),
        },
        "key": () if key_in_view else scene.key,
        "scene": {
            "width": round(drawing.size.width),
            "height": round(drawing.key_end if key_in_view else drawing.legend_end),
            "legendTop": round(drawing.size.height),
            "leastScaleForText": _SMALLEST_LEGIBLE / NOTE_SIZE,
            "selection": {name: layers[pen] for name, pen in looks.SELECTION_PENS.items()},
            "kin": scene.kin,
            **_targets(drawing, changes, channels),
        },
    }
    return _film(scene, changes, channels, chart, picture)


def scene_figure(scene: Scene, layout: Layout) -> go.Figure:
    """The last frame as a figure of its own. Nodes too small for their labels still name themselves on hover."""
    drawing = Drawing(scene, layout)
    last = {owner: marks for changed in drawing.replay() for owner, marks in changed.items()}
    scale = min(1.0, 1.5 / shrinkage(drawing.size))
    texts = [text for marks in last.values() for text in marks.texts if NOTE_SIZE * scale >= _SMALLEST_LEGIBLE]
    boxes = {owner[1]: drawing.boxes[owner[1]] for owner, marks in last.items() if owner[0] == "node" and marks.paths}
    hovers = {
        "type": "scatter",
        "mode": "markers",
        "x": [box.x for box in boxes.values()],
        "y": [box.y for box in boxes.values()],
        "marker": {"size": 30 * scale, "color": theme.CLEAR},
        "hovertext": [_hover(scene, key) for key in boxes],
        "hoverinfo": "text",
    }
    paths = dict(sorted(_joined([drawing.furniture, *last.values()]).items()))
    figure = theme.new_figure(**canvas(Size(drawing.size.width, drawing.key_end), paths, scale))
    return figure.add_traces([text_trace(texts, scale), text_trace(drawing.furniture.texts, scale), hovers])


def _hover(scene: Scene, key: Hashable) -> str:
    target = scene.targets[key]
    lines = (*target.hover.splitlines(), *textwrap.wrap(str(scene.state.get(("reason", key), "")), 60))
    return "<br>".join([f"<b>{theme.plain(target.name)}</b>", *map(theme.plain, lines)])


def _joined(all_marks: Iterable[Marks]) -> dict[Pen, str]:
    paths: dict[Pen, list[str]] = {}
    for marks in all_marks:
        for path, pen in marks.paths:
            paths.setdefault(pen, []).append(path)
    return {pen: "".join(parts) for pen, parts in paths.items()}


def _listed(texts: _Index) -> list[tuple[Channel, Text]]:
    return [key for key in texts if isinstance(key, tuple)]


def _panel_changes(frame: Frame) -> dict[Channel, object]:
    return {channel: value for channel, value in frame.changes.items() if channel[0] in _PANEL_KINDS}


def _channels_of(owner: Channel, marks: Marks, texts: _Index) -> Changes:
    paths = {("path", path, at, owner): pen for at, (path, pen) in enumerate(marks.paths) if path}
    return {**paths, **{("text", texts[owner, text]): ink for text, ink in marks.texts if text.text.strip()}}


def _targets(drawing: Drawing, changes: list[Changes], channels: _Index) -> dict[str, object]:
    """What the pointer can hit, and, where nodes can be selected, the edges that lead to their kin."""
    scene = drawing.scene
    selectable = any(channel[0] == "reason" for channel in scene.state)
    at = {key: at for at, key in enumerate(scene.targets)}
    outlines: dict[Channel, set[int]] = {("node", key): set() for key in at}
    for channel in (channel for changed in changes for channel in changed if channel[0] == "path"):
        if channel[3] in outlines:
            outlines[channel[3]].add(channels[channel])
    targets = [
        {
            "outlines": sorted(outlines["node", key]),
            "name": target.name,
            "hover": target.hover,
            "box": [round(side) for side in drawing.boxes[key]],
            "ring": drawing.ring_path(key),
            "decided": None if target.decided is None else min(target.decided, len(scene.frames) - 1),
            "rows": [channels[row] for row in target.rows],
        }
        for key, target in scene.targets.items()
    ]
    edges = [
        (at[upper], at[lower], channels["path", drawing.edge_path(upper, lower), 0, ("edge", upper, lower)])
        for upper, lower in (scene.graph.edges if selectable else ())
    ]
    return {"targets": targets, "edges": edges, "selectable": selectable}


def _film(
    board: Storyboard, changes: Iterable[Changes], channels: _Index, chart: go.Figure | None, picture: dict[str, object]
) -> Film:
    values: list[object] = [None]
    known: dict[object, int] = {None: 0}

    def position(value: object) -> int:
        key = value if value is None or type(value) in (str, int) else (repr(value),)
        if key not in known:
            known[key] = len(values)
            values.append(value)
        return known[key]

    frames = [
        {
            "sentence": frame.sentence,
            "grain": frame.grain,
            "line": frame.line,
            "tags": frame.tags,
            "value": frame.value,
            "reading": frame.reading,
            "changes": [
                number for channel, value in changed.items() for number in (channels[channel], position(value))
            ],
        }
        for frame, changed in zip(board.frames, changes, strict=True)
    ]
    file_name = "-".join(re.findall(r"\w+", board.title.lower()))[:60] or "film"
    text = to_json_plotly(
        {
            "fileName": file_name,
            "title": board.title,
            "slider": board.slider,
            "code": board.code,
            "stops": board.stops,
            "frames": frames,
            "channels": [channel[:2] if channel[0] == "path" else channel for channel in channels],
            "values": values,
            "chart": chart and chart.to_dict(),
            "template": theme.TEMPLATE.to_plotly_json(),
            "palette": looks.PALETTE,
            "looks": looks.CHIPS,
            "dark": theme.DARK,
            **picture,
        }
    )
    summaries = tuple(replace(frame, changes={}) for frame in board.frames)
    return Film(board.title, file_name, summaries, text, hashlib.sha256(text.encode()).hexdigest()[:16])
