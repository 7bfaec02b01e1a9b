"""What the lessons on a lattice share."""

from collections.abc import Collection, Iterable

from fimviz.model.names import Names
from fimviz.model.types import Itemset
from fimviz.scenes.lattice import add_lattice
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Status
from fimviz.scenes.textbook.fold import check_drawable


def add_sorted_lattice(scene: Scene, sets: Collection[Itemset], names: Names, short: Names, status: Status) -> None:
    """Each level in the order in which the algorithms take it, so that sets which join stand side by side."""
    check_drawable(len(sets))
    add_lattice(scene, sets, names, short, status, counts={itemset: -at for at, itemset in enumerate(sorted(sets))})


def rule_out(scene: Scene, failed: Iterable[Itemset], among: Iterable[Itemset]) -> int:
    """Shade the failed sets and their supersets, and count them. A set that is never generated is decided here."""
    causes = [frozenset(itemset) for itemset in failed]
    ruled_out = [itemset for itemset in among if any(cause.issubset(itemset) for cause in causes)]
    scene.region("ruled out", ruled_out)
    for itemset in ruled_out:
        if scene.targets[itemset].decided is None:
            scene.decide(itemset)
    return len(ruled_out)
