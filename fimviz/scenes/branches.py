"""The busiest part of a tree whose counts can only fall from parent to child: a prefix tree, or a taxonomy."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np

from fimviz.model.types import Ints


class Branch(NamedTuple):
    """A node, `depth` steps from the root. Each tip has a `row` of its own; a fork stands midway between its rows."""

    node: int
    parent: int
    depth: int
    row: float


def busiest_branches(parents: Ints, counts: Ints, ranking: Ints, tips: int, root: int = -1) -> list[Branch]:
    """Takes nodes below `root` in the order of `ranking`, each with its path, for as long as the tips fit."""
    children: dict[int, list[int]] = {root: []}
    for node in ranking.tolist():
        path = _path_to_drawn(node, parents, children.keys())
        if not path:
            continue
        tips -= bool(children[int(parents[path[-1]])]) or len(children) == 1
        if tips < 0:
            break
        for step in reversed(path):
            children[int(parents[step])].append(step)
            children[step] = []

    branches: list[Branch] = []
    rows = iter(range(len(children)))

    def place(node: int, parent: int, depth: int) -> float:
        below = [place(child, node, depth + 1) for child in sorted(children[node], key=lambda child: -counts[child])]
        branches.append(Branch(node, parent, depth, (below[0] + below[-1]) / 2 if below else next(rows)))
        return branches[-1].row

    place(root, root, 0)
    return branches[::-1]


def by_count(counts: Ints) -> Ints:
    return np.argsort(-counts, kind="stable")


def _path_to_drawn(node: int, parents: Ints, drawn: Container[int]) -> list[int]:
    """From the node up to a drawn one, which is left out. Empty if the way up meets none."""
    path = []
    while node not in drawn:
        if node < 0:
            return []
        path.append(node)
        node = int(parents[node])
    return path
