"""Itemsets as the nodes of a lattice."""

from collections.abc import Iterable, Iterator, Mapping

from fimviz.model.names import Names
from fimviz.model.types import Itemset
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Link, Status


def add_lattice(
    scene: Scene,
    sets: Iterable[Itemset],
    names: Names,
    short: Names,
    status: Status,
    counts: Mapping[Itemset, int] | None = None,
) -> None:
    """Add each set, keyed by itself, with an edge from each of its nearest subsets among them.

    With `counts`, each level runs from its commonest set to its rarest, so that any support border is one line.
    """
    ordered = sorted(sets, key=lambda itemset: (len(itemset), itemset))
    for itemset in ordered:
        order = -counts.get(itemset, 0) if counts else 0
        scene.add(itemset, short.itemset(itemset), status, name=names.itemset(itemset), level=len(itemset), order=order)
    for subset, superset in covers(ordered):
        scene.link(subset, superset, Link.FAINT)


def covers(by_size: list[Itemset]) -> Iterator[tuple[Itemset, Itemset]]:
    """Each pair of a set and a superset with none of the given sets between them."""
    masks = [sum(1 << item for item in itemset) for itemset in by_size]
    for at, mask in enumerate(masks):
        nearest: list[int] = []
        for below in [below for below in reversed(range(at)) if masks[below] & mask == masks[below]]:
            if not any(masks[below] & other == masks[below] for other in nearest):
                nearest.append(masks[below])
                yield by_size[below], by_size[at]
