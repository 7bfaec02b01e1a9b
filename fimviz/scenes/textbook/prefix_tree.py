"""The subsets of a transaction as a prefix tree, lit by the walk through the hash tree beside it."""

from collections.abc import Iterable
from itertools import combinations

from fimviz.model.names import Names
from fimviz.model.types import Itemset
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Link, Status
from fimviz.textbook.hash_lesson import HashProblem

MOST_SUBSETS_DRAWN = 21


class PrefixTree:
    """A node's key is ("prefix", itemset). Nothing is drawn for a transaction with too many subsets."""

    def __init__(self, scene: Scene, problem: HashProblem, short: Names) -> None:
        self._scene = scene
        self._subsets: list[Itemset] = []
        self._matched: set[Itemset] = set()
        if not 0 < problem.subsets <= MOST_SUBSETS_DRAWN:
            return
        transaction = problem.transaction
        self._subsets = list(combinations(transaction, problem.size))
        scene.add("prefix", "Subsets of the transaction", Status.HEADING)
        scene.add(("prefix", ()), short.itemset(transaction), Status.UNSEEN, name="the transaction", parent="prefix")
        scene.link("prefix", ("prefix", ()), Link.HIDDEN)
        for prefix in sorted({subset[: end + 1] for subset in self._subsets for end in range(problem.size)}):
            rest = transaction[transaction.index(prefix[-1]) + 1 :]
            note = f"+{short.itemset(rest)}" if len(prefix) < problem.size else ""
            name = problem.names.itemset(prefix)
            scene.add(("prefix", prefix), short.itemset(prefix), Status.UNSEEN, note=note, name=name)
            scene.link(("prefix", prefix[:-1]), ("prefix", prefix), Link.FAINT)

    def visit(self, prefix: Itemset) -> None:
        if not self._subsets:
            return
        self._scene.ring(("prefix", prefix))
        if prefix not in self._matched:
            self._scene.decide(("prefix", prefix), Status.FREQUENT)
        if prefix:
            self._scene.link(("prefix", prefix[:-1]), ("prefix", prefix), Link.LIVE)

    def settle(self, prefix: Itemset, matched: Iterable[Itemset] = ()) -> None:
        """The walk has ended for every subset that starts with `prefix`."""
        self._matched.update(matched)
        for subset in self._subsets:
            if subset[: len(prefix)] == prefix:
                self._scene.decide(("prefix", subset), Status.MATCHED if subset in self._matched else Status.FAILED)
                self._scene.ring(("prefix", subset))
