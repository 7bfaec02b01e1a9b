"""Storyboards and scenes made into films for the player, and a scene's last frame as a still figure."""

import hashlib
import re
import textwrap
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

import plotly.graph_objects as go

from fimviz.figures import looks, theme
from fimviz.figures.drawing import Drawing, ring_path
from fimviz.figures.layouts import Layout
from fimviz.figures.looks import Pen
from fimviz.figures.marks import Marks, Text, canvas, joined_paths, text_trace
from fimviz.figures.packing import Changes, PathChannel, Positions, pack
from fimviz.scenes.scene import Node, Ring, Scene
from fimviz.scenes.storyboard import Channel, Frame, Storyboard

Texts = Positions[tuple[Channel, Text]]

# A longer key would crowd the picture, so the player lists it at the side.
_MOST_KEYS_IN_VIEW = 12
# Text smaller than this many pixels is left out.
_SMALLEST_TEXT = 4.5
# A still figure may be this many times as large as the player's picture.
_LARGEST_STILL = 1.5


@dataclass(frozen=True, eq=False)
class Film:
    """`frames` tell what is said at each step. What changes is in `json`."""

    title: str
    file_name: str
    frames: tuple[Frame, ...]
    json: str
    fingerprint: str

    def frame_at(self, value: float) -> int:
        """In a sweep, the first frame whose value is at least this one, or else the last."""
        reached = (at for at, frame in enumerate(self.frames) if frame.value is not None and frame.value >= value)
        return next(reached, len(self.frames) - 1)


def figure_film(board: Storyboard, figure: go.Figure, chart: go.Figure | None = None) -> Film:
    """A film of any Plotly figure, changed by `board.plot`."""
    changes = [_panel_changes(frame) for frame in board.frames]
    return _film(board, changes, Positions(), chart, figure=figure.to_dict(), key=board.key)


def scene_film(scene: Scene, layout: Layout, chart: go.Figure | None = None) -> Film:
    """A film of nodes and edges. `chart` stands beside it, with each frame's value marked on its x axis."""
    drawing, texts = Drawing(scene, layout), Texts()
    channels: Positions[Channel] = Positions()
    changes = list(_scene_changes(drawing, texts))
    used = (value for changed in changes for value in changed.values() if isinstance(value, Pen))
    fixed = joined_paths([drawing.furniture])
    shapes = {pen: at for at, pen in enumerate(sorted({*used, *fixed, *looks.SELECTION_PENS.values()}))}
    for changed in changes:
        changed |= {channel: shapes[pen] for channel, pen in changed.items() if isinstance(pen, Pen)}
    figure = {
        "data": [text_trace((text, theme.CLEAR) for _, text in texts), text_trace(drawing.furniture.texts)],
        "layout": canvas(drawing.whole_size, {pen: fixed.get(pen, "") for pen in shapes}, drawing.zoom),
    }
    key_in_view = len(scene.key) <= _MOST_KEYS_IN_VIEW
    view = {
        "width": round(drawing.size.width),
        "height": round(drawing.whole_size.height if key_in_view else drawing.legend_end),
        "legendTop": round(drawing.size.height),
        "smallestText": _SMALLEST_TEXT,
        "selection": {name: shapes[pen] for name, pen in looks.SELECTION_PENS.items()},
        "kin": scene.kin,
        "focus": [_focus(drawing, frame) if frame.value is None else None for frame in scene.frames],
        **_pointing(drawing, changes, channels),
    }
    return _film(scene, changes, channels, chart, figure=figure, scene=view, key=() if key_in_view else scene.key)


def scene_figure(scene: Scene, layout: Layout) -> go.Figure:
    """The last frame as a figure of its own. Nodes too small for their labels still name themselves on hover."""
    drawing = Drawing(scene, layout)
    last = {owner: marks for changed in drawing.replay() for owner, marks in changed.items()}
    scale = min(max(1, drawing.zoom), _LARGEST_STILL) / drawing.zoom
    texts = [text for marks in last.values() for text in marks.texts if text[0].size * scale >= _SMALLEST_TEXT]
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
    paths = dict(sorted(joined_paths([drawing.furniture, *last.values()]).items()))
    figure = theme.new_figure(**canvas(drawing.whole_size, paths, drawing.zoom, scale))
    return figure.add_traces([text_trace(texts, scale), text_trace(drawing.furniture.texts, scale), hovers])


def _hover(scene: Scene, key: Hashable) -> str:
    target = scene.targets[key]
    lines = (*target.hover.splitlines(), *textwrap.wrap(str(scene.state.get(("reason", key), "")), 60))
    return "<br>".join([f"<b>{theme.plain(target.name)}</b>", *map(theme.plain, lines)])


def _focus(drawing: Drawing, frame: Frame) -> tuple[int, int] | None:
    """Where a zoomed picture should look: at a node that this frame rings, or else at one that it changes."""
    for kind in (Ring, Node):
        for channel, value in frame.changes.items():
            if isinstance(value, kind):
                box = drawing.boxes[channel[1]]
                return round(box.x), round(box.y)
    return None


def _panel_changes(frame: Frame) -> Changes:
    kinds = ("counter", "table", "row", "plot")
    return {channel: value for channel, value in frame.changes.items() if channel[0] in kinds}


def _scene_changes(drawing: Drawing, texts: Texts) -> Iterator[Changes]:
    """Where a thing is drawn anew, only the paths and texts that differ from its old ones change."""
    targets = {key: at for at, key in enumerate(drawing.scene.targets)}
    drawn: dict[Channel, Changes] = {}
    for frame, redrawn in zip(drawing.scene.frames, drawing.replay(), strict=True):
        changed = _panel_changes(frame)
        changed |= {("reason", targets[key[1]]): text for key, text in frame.changes.items() if key[0] == "reason"}
        for owner, marks in redrawn.items():
            before, drawn[owner] = drawn.get(owner, {}), _channels_of(owner, marks, texts)
            changed |= {channel: None for channel in before if channel not in drawn[owner]}
            changed |= {channel: value for channel, value in drawn[owner].items() if before.get(channel) != value}
        yield changed


def _channels_of(owner: Channel, marks: Marks, texts: Texts) -> Changes:
    paths: Changes = {PathChannel("path", path, owner, at): pen for at, (path, pen) in enumerate(marks.paths) if path}
    return paths | {("text", texts[owner, text]): ink for text, ink in marks.texts if text.text.strip()}


def _pointing(drawing: Drawing, changes: list[Changes], channels: Positions[Channel]) -> dict[str, object]:
    """What the pointer can hit, and, where nodes can be selected, the edges that lead to their kin."""
    scene = drawing.scene
    outlines: dict[Channel, set[int]] = {("node", key): set() for key in scene.targets}
    for channel in (channel for changed in changes for channel in changed if isinstance(channel, PathChannel)):
        if channel.owner in outlines:
            outlines[channel.owner].add(channels[channel])
    targets = [
        {
            "name": target.name,
            "hover": target.hover,
            "box": [round(side) for side in drawing.boxes[key]],
            "outlines": sorted(outlines["node", key]),
            "ring": ring_path(drawing.boxes[key]),
            "decided": None if target.decided is None else min(target.decided, len(scene.frames) - 1),
            "rows": [channels[row] for row in target.rows],
        }
        for key, target in scene.targets.items()
    ]
    selectable = any(channel[0] == "reason" for channel in scene.state)
    at = {key: at for at, key in enumerate(scene.targets)}
    edges = [
        (at[ends[0]], at[ends[1]], channels[PathChannel("path", drawing.edge_path(*ends), ("edge", *ends), 0)])
        for ends in (scene.graph.edges if selectable else ())
    ]
    return {"targets": targets, "edges": edges, "selectable": selectable}


def _film(
    board: Storyboard, changes: list[Changes], channels: Positions[Channel], chart: go.Figure | None, **parts: object
) -> Film:
    file_name = "-".join(re.findall(r"\w+", board.title.lower()))[:60] or "film"
    text = pack(board, changes, channels, {"fileName": file_name, "chart": chart and chart.to_dict(), **parts})
    summaries = tuple(replace(frame, changes={}) for frame in board.frames)
    return Film(board.title, file_name, summaries, text, hashlib.sha256(text.encode()).hexdigest()[:16])
