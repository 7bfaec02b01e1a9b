"""The legend and the key under a scene. They are part of the figure, so a downloaded picture explains itself."""

from collections.abc import Iterator, Mapping, Sequence

from fimviz.figures import theme
from fimviz.figures.geometry import Box, clipped, outline, polyline, text_width
from fimviz.figures.looks import NODES, STRIKE, Pen, region_pen
from fimviz.figures.marks import Marks, Text
from fimviz.scenes.scene import RegionKind
from fimviz.scenes.status import Status, Tone

Entry = Status | tuple[RegionKind, Tone]

_FONT = 12
_LINE = 20
_SWATCH = 22


def legend_marks(legend: Mapping[Entry, str], top: float, width: float, zoom: float) -> tuple[Marks, float]:
    """The marks, and the y where they end. All is `zoom` times larger, to stay legible when the picture shrinks."""
    paths: list[tuple[str, Pen]] = []
    texts: list[tuple[Text, str]] = []
    spans = [zoom * (_SWATCH + 6 + _width(words)) for words in legend.values()]
    for (entry, words), (x, y) in zip(legend.items(), _flow(spans, top, width, zoom), strict=True):
        paths += _swatch(entry, Box(x + zoom * _SWATCH / 2, y, zoom * _SWATCH, zoom * 13))
        texts.append((Text(words, x + zoom * (_SWATCH + 6), y, zoom * _FONT, centred=False), theme.MUTED))
    return Marks(paths, texts), _end(texts, top, zoom)


def key_marks(key: Sequence[tuple[str, str]], top: float, width: float, zoom: float) -> tuple[Marks, float]:
    texts: list[tuple[Text, str]] = []
    entries = [(short, text_width(short, _FONT) + 5, clipped(full, 260, _FONT)) for short, full in key]
    spans = [zoom * (indent + _width(full)) for _, indent, full in entries]
    for (short, indent, full), (x, y) in zip(entries, _flow(spans, top, width, zoom), strict=True):
        texts.append((Text(short, x, y, zoom * _FONT, bold=True, centred=False), theme.INK))
        texts.append((Text(full, x + zoom * indent, y, zoom * _FONT, centred=False), theme.MUTED))
    return Marks((), texts), _end(texts, top, zoom)


def _width(words: str) -> float:
    # Regular type is narrower than the bold that is measured, except in capitals.
    return text_width(words, _FONT) * (1 if words.isupper() else 0.93)


def _end(texts: list[tuple[Text, str]], top: float, zoom: float) -> float:
    return texts[-1][0].y + zoom * _LINE / 2 if texts else top


def _flow(spans: list[float], top: float, width: float, zoom: float) -> Iterator[tuple[float, float]]:
    """Where each span starts, set in centred lines."""
    gap = 14 * zoom
    lines: list[list[float]] = []
    for span in spans:
        if not lines or sum(lines[-1]) + gap * len(lines[-1]) + span > width - gap:
            lines.append([])
        lines[-1].append(span)
    for at, line in enumerate(lines):
        x = (width - sum(line) - gap * (len(line) - 1)) / 2
        for span in line:
            yield round(x, 1), round(top + zoom * _LINE * (at + 0.5), 1)
            x += span + gap


def _swatch(entry: Entry, box: Box) -> list[tuple[str, Pen]]:
    across = polyline([(box.left, box.y), (box.right, box.y)])
    if isinstance(entry, Status):
        look = NODES[entry]
        return [(outline(box, look.shape), look.pen), *[(across, Pen(STRIKE, look.ink, 1.2))] * look.struck]
    kind, tone = entry
    return [(across if "border" in kind else outline(box, "box"), region_pen(kind, tone))]
