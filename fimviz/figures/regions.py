"""The outline of any group of nodes: a shaded area, or the border between the group and the rest."""

from collections.abc import Container, Hashable, Iterator
from itertools import groupby, pairwise

from fimviz.figures.geometry import Point, xy
from fimviz.figures.layouts import Placement

_MARGIN = 9
_SWEEP = 36


class Regions:
    """Each row is a strip. A group covers runs of each strip, and its outline is that of all the runs together."""

    def __init__(self, placement: Placement) -> None:
        self._rows = placement.rows
        self._boxes = [[placement.boxes[key] for key in row] for row in placement.rows]
        self._sides = 0, placement.size.width
        tops = [min(box.top for box in row) for row in self._boxes]
        bottoms = [max(box.bottom for box in row) for row in self._boxes]
        gaps = list(zip(bottoms, tops[1:], strict=False))
        self._ys = [tops[0] - _MARGIN, *((above + below) / 2 for above, below in gaps), bottoms[-1] + _MARGIN]
        # A corner may round off only as far as the free space between two rows.
        rises = [_MARGIN, *((below - above) / 2 for above, below in gaps), _MARGIN]
        self._rises = {y: rise + 5 for y, rise in zip(self._ys, rises, strict=True)}

    def shade(self, members: Container[Hashable]) -> str:
        return "".join(self._area(loop) for loop in self._loops(members, hug=True))

    def border(self, members: Container[Hashable]) -> tuple[str, str]:
        """The members' whole side of the picture, and the part of its outline that faces other nodes."""
        loops = list(self._loops(members, hug=False))
        return "".join(map(self._area, loops)), "".join(map(self._frontier, loops))

    def _runs(self, row: int, members: Container[Hashable], hug: bool) -> Iterator[tuple[float, float]]:
        boxes = self._boxes[row]
        end = 0
        for inside, run in groupby(self._rows[row], members.__contains__):
            start, end = end, end + len(list(run))
            if inside:
                first, last = boxes[start], boxes[end - 1]
                left = (boxes[start - 1].right + first.left) / 2 if start else self._sides[0]
                right = (last.right + boxes[end].left) / 2 if end < len(boxes) else self._sides[1]
                yield (max(left, first.left - _MARGIN), min(right, last.right + _MARGIN)) if hug else (left, right)

    def _loops(self, members: Container[Hashable], hug: bool) -> Iterator[list[Point]]:
        """Between two strips, the upright sides of their runs join in pairs from left to right."""
        sides = [[(x, row) for run in self._runs(row, members, hug) for x in run] for row in range(len(self._rows))]
        joined: dict[tuple[tuple[float, int], int], tuple[float, int]] = {}
        for line, (above, below) in enumerate(pairwise([[], *sides, []])):
            ends = sorted(above + below)
            for one, other in zip(ends[::2], ends[1::2], strict=True):
                joined[one, line], joined[other, line] = other, one
        # Each loop starts at the top of a left side, so a hole winds against the outline around it and stays empty.
        for side in (side for row in sides for side in row[::2]):
            line = side[1]
            loop: list[Point] = []
            while (side, line) in joined:
                other = joined.pop((side, line))
                del joined[other, line]
                if abs(other[0] - side[0]) > 0.01:
                    loop += (side[0], self._ys[line]), (other[0], self._ys[line])
                side, line = other, 2 * other[1] + 1 - line
            if loop:
                yield loop

    def _area(self, loop: list[Point]) -> str:
        return "M" + "L".join(self._corner(loop, at) for at in range(len(loop))) + "Z"

    def _frontier(self, loop: list[Point]) -> str:
        outer = [x in self._sides or y in (self._ys[0], self._ys[-1]) for x, y in loop]
        if not any(outer):
            return self._area(loop)
        path = ""
        start = outer.index(True)
        for step in range(start, start + len(loop)):
            at, after = step % len(loop), (step + 1) % len(loop)
            if outer[at] and outer[after] and self._along_the_edge(loop[at], loop[after]):
                continue
            path += f"M{xy(*loop[at])}" if outer[at] else ""
            path += f"L{xy(*loop[after]) if outer[after] else self._corner(loop, after)}"
        return path

    def _along_the_edge(self, one: Point, other: Point) -> bool:
        return one[1] in (self._ys[0], self._ys[-1]) if one[1] == other[1] else one[0] in self._sides

    def _corner(self, loop: list[Point], at: int) -> str:
        x, y = loop[at]
        at_an_end = y in (self._ys[0], self._ys[-1])
        sweep = _MARGIN * at_an_end if x in self._sides else _SWEEP

        def towards(point: Point) -> str:
            across, down = (point[0] - x) / 2, (point[1] - y) / 2
            return xy(x + max(-sweep, min(sweep, across)), y + max(-self._rises[y], min(self._rises[y], down)))

        return f"{towards(loop[at - 1])}Q{xy(x, y)} {towards(loop[(at + 1) % len(loop)])}"
