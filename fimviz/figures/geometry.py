"""Boxes, text widths and SVG paths, in pixels, with y running down."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

Point = tuple[float, float]
Shape = Literal["pill", "box", "hexagon", "cut"]

# Widths in bold Arial, as shares of the font size, rounded up to the widest of each group.
_WIDTHS = {
    char: width
    for chars, width in (
        (" .,'Iijl|/", 0.28),
        ("·:;!()[]{}-ftr", 0.39),
        ("0123456789Jaceksvxyz_–", 0.56),
        ("bdghnopquFLTZ+=<>?", 0.62),
        ("EPSVXY", 0.67),
        ("ABCDHKNRU&", 0.73),
        ("GOQw", 0.78),
        ("MWm%", 0.95),
    )
    for char in chars
}


class Size(NamedTuple):
    width: float
    height: float


class Box(NamedTuple):
    """`x` and `y` are the centre."""

    x: float
    y: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    def grown(self, margin: float) -> Box:
        return Box(self.x, self.y, self.width + 2 * margin, self.height + 2 * margin)


def text_width(text: str, font_size: float) -> float:
    return font_size * sum(map(_char_width, text))


@lru_cache(4096)
def _char_width(char: str) -> float:
    if char in _WIDTHS:
        return _WIDTHS[char]
    if unicodedata.combining(char):
        return 0
    return 1.05 if unicodedata.east_asian_width(char) in "WF" or not char.isalpha() else 0.76


def clipped(text: str, width: float, font_size: float) -> str:
    """As much of the text as fits, with an ellipsis where it was cut."""
    if text_width(text, font_size) <= width:
        return text
    room = width / font_size - 1
    kept = 0
    while (room := room - _char_width(text[kept])) >= 0:
        kept += 1
    return text[:kept].rstrip() + "…"


def xy(x: float, y: float) -> str:
    return f"{round(x, 1):g},{round(y, 1):g}"


def polyline(points: Sequence[Point]) -> str:
    return "M" + "L".join(xy(*point) for point in points)


def outline(box: Box, shape: Shape, scale: float = 1) -> str:
    """`scale` enlarges the corners."""
    left, right, top, bottom = box.left, box.right, box.top, box.bottom
    if shape == "hexagon":
        tip = min(box.height * 0.27, 10 * scale)
        side = [(right - tip + 2, top), (right + 2, box.y), (right - tip + 2, bottom)]
        return polyline([*side, *((2 * box.x - x, y) for x, y in reversed(side))]) + "Z"
    cut = min(box.height * 0.6, box.width / 2, 20 * scale) if shape == "pill" else min(box.height / 4, 6 * scale)
    rise = min(cut, box.height / 2)
    corners = (
        ((right - cut, top), (right, top), (right, top + rise)),
        ((right, bottom - rise), (right, bottom), (right - cut, bottom)),
        ((left + cut, bottom), (left, bottom), (left, bottom - rise)),
        ((left, top + rise), (left, top), (left + cut, top)),
    )
    if shape == "cut":
        return polyline([point for start, _, end in corners for point in (start, end)]) + "Z"
    return "M" + "L".join(f"{xy(*start)}Q{xy(*corner)} {xy(*end)}" for start, corner, end in corners) + "Z"


def connector(upper: Box, lower: Box, curved: bool) -> str:
    """From the foot of one box to the head of the other, or an arch between two boxes of one row."""
    if lower.bottom <= upper.top:
        upper, lower = lower, upper
    if lower.top < upper.bottom:
        crown = min(upper.top, lower.top) - 24
        return f"M{xy(upper.x, upper.top)}C{xy(upper.x, crown)} {xy(lower.x, crown)} {xy(lower.x, lower.top)}"
    start, end = (upper.x, upper.bottom), (lower.x, lower.top)
    if not curved:
        return polyline([start, end])
    bend = upper.bottom + 0.3 * (lower.top - upper.bottom)
    # The stem starts behind the node, which may be drawn shorter than its box.
    return f"M{xy(upper.x, upper.top + 20)}L{xy(*start)}C{xy(upper.x, bend)} {xy(lower.x, upper.bottom)} {xy(*end)}"
