"""The two things that a scene is drawn with, paths and lines of text, and the Plotly figure that holds them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from fimviz.figures import theme
from fimviz.figures.geometry import Box, Size, outline, polyline, text_width
from fimviz.figures.looks import BORDER, EDGE, LIT_EDGE, NODES, SELECTION, STRIKE, Pen
from fimviz.scenes.scene import STRUCK, Node

LABEL_SIZE = 15
NOTE_SIZE = 11.5
_LEADING = 1.12


class Text(NamedTuple):
    """A line of plain text, centred on a point or starting at it."""

    text: str
    x: float
    y: float
    size: float
    bold: bool = False
    centred: bool = True


class Marks(NamedTuple):
    """Each path with its pen, and each text with its colour."""

    paths: Sequence[tuple[str, Pen]] = ()
    texts: Sequence[tuple[Text, str]] = ()


def _lines(node: Node) -> list[tuple[str, bool]]:
    """Each line of a node's text, and whether it belongs to the label."""
    return [
        (line, is_label) for text, is_label in ((node.label, True), (node.note, False)) for line in text.splitlines()
    ]


def _font_size(is_label: bool) -> float:
    return LABEL_SIZE if is_label else NOTE_SIZE


def node_size(node: Node) -> Size:
    lines = [(line.removeprefix(STRUCK), _font_size(is_label)) for line, is_label in _lines(node)]
    width = max((text_width(line, size) for line, size in lines), default=0)
    return Size(max(round(width) + 12, 30), max(round(sum(size for _, size in lines) * _LEADING) + 9, 26))


def node_marks(node: Node, box: Box, scale: float = 1) -> Marks:
    look = NODES[node.status]
    paths = [(outline(box, look.shape, scale), look.pen)]
    texts = []
    lines = _lines(node)
    top = box.y - scale * sum(_font_size(is_label) for _, is_label in lines) * _LEADING / 2
    for line, is_label in lines:
        size, ink = round(scale * _font_size(is_label), 1), look.ink if is_label else look.note_ink
        words, y = line.removeprefix(STRUCK), top + size * _LEADING / 2
        texts.append((Text(words, round(box.x, 1), round(y, 1), size, is_label), ink))
        if words != line or (look.struck and is_label):
            reach = text_width(words, size) / 2 + 2
            paths.append((polyline([(box.x - reach, y), (box.x + reach, y)]), Pen(STRIKE, ink, 1.2)))
        top += size * _LEADING
    return Marks(paths, texts)


def joined_paths(all_marks: Iterable[Marks]) -> dict[Pen, str]:
    paths: dict[Pen, list[str]] = {}
    for marks in all_marks:
        for path, pen in marks.paths:
            paths.setdefault(pen, []).append(path)
    return {pen: "".join(parts) for pen, parts in paths.items()}


def text_trace(texts: Iterable[tuple[Text, str]], scale: float = 1) -> dict[str, object]:
    listed = list(texts)
    return {
        "type": "scatter",
        "mode": "text",
        "x": [text.x for text, _ in listed],
        # Plotly sets text a little above the middle of its point.
        "y": [round(text.y + text.size * 0.1, 1) for text, _ in listed],
        "text": [theme.plain(text.text) for text, _ in listed],
        "textposition": ["middle center" if text.centred else "middle right" for text, _ in listed],
        "textfont": {
            "size": [max(text.size * scale, 1) for text, _ in listed],
            "weight": [700 if text.bold else 400 for text, _ in listed],
            "color": [ink for _, ink in listed],
        },
        "hoverinfo": "skip",
    }


def _thickening(pen: Pen) -> float:
    """A border keeps its width on the screen, and the many edges of a large lattice may grow fine."""
    return 1 if pen.depth == BORDER else 0.3 if pen.depth in (EDGE, LIT_EDGE) else 0.6


def canvas(size: Size, paths: Mapping[Pen, str], zoom: float, scale: float = 1) -> dict[str, object]:
    """A Plotly layout whose data coordinates are pixels, so the player can hand a path straight to the screen.

    A picture `zoom` times larger than the room is shown shrunk, so its lines are drawn thicker to make up for it.
    """
    axis = {"visible": False, "fixedrange": True, "automargin": False}
    return {
        "width": round(size.width * scale),
        "height": round(size.height * scale),
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "xaxis": {**axis, "range": [0, round(size.width)]},
        "yaxis": {**axis, "range": [round(size.height), 0]},
        "showlegend": False,
        "shapes": [
            {
                "type": "path",
                "path": path or "M0,0",
                "layer": "above" if pen.depth >= SELECTION else "below",
                "fillcolor": pen.fill,
                "fillrule": "evenodd" if pen.depth >= SELECTION else "nonzero",
                "line": {"color": pen.stroke, "width": pen.width * scale * zoom ** _thickening(pen), "dash": pen.dash},
            }
            for pen, path in paths.items()
        ],
    }
