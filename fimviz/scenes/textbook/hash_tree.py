"""The hash tree being built and walked, beside the prefix tree of the transaction's subsets."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

from fimviz.model.types import Itemset
from fimviz.scenes.status import Link, Status
from fimviz.scenes.textbook.fold import Fold
from fimviz.scenes.textbook.prefix_tree import PrefixTree
from fimviz.textbook.hash_events import (
    Hashed,
    Inserted,
    LeafChecked,
    LeafSkipped,
    Path,
    Routed,
    Split,
    WalkFinished,
    WalkStarted,
    leaf_name,
    ordinal,
    path_name,
)
from fimviz.textbook.hash_lesson import HashProblem
from fimviz.textbook.hash_tree import PSEUDOCODE, all_integers, hash_values
from fimviz.trace import Event

MOST_ITEMS_ON_A_BRANCH = 3


class HashTreeFold(Fold):
    """A node's key is ("hash", path)."""

    stops: ClassVar[Mapping[str, str]] = {"split": "next split", "check": "next leaf"}
    costs = ("comparisons",)

    def __init__(self, problem: HashProblem, modulus: int) -> None:
        super().__init__("Hash tree", PSEUDOCODE, problem.names)
        self._problem = problem
        self._modulus = modulus
        self._leaves: dict[Path, list[Itemset]] = {(): []}
        self._inserted = self._reached = self._matched = 0
        self._branches: dict[int, list[int]] = {}
        self._hashes = self.scene.table(f"h(p) = p mod {modulus}", ["h", "items"])
        self._candidates = self.scene.table("Candidates", ["set", "leaf"])
        self.scene.legend.update(
            {
                Status.FREQUENT: "hash step",
                Status.PLAIN: "leaf",
                Status.FAILED: "reached, no match",
                Status.MATCHED: "match",
                Status.UNSEEN: "not reached",
            }
        )

    def prepare(self, events: Sequence[Event]) -> None:
        self._show_hash_function()
        self.scene.add("hash", "Hash tree", Status.HEADING)
        self.scene.add(("hash", ()), "empty", name="the root", parent="hash")
        self.scene.link("hash", ("hash", ()), Link.HIDDEN)
        self._subsets = PrefixTree(self.scene, self._problem, self.short)
        for candidate in self._problem.candidates:
            self._candidates.put(candidate, self.short.itemset(candidate), "", status=Status.UNSEEN)

    def apply(self, event: Event) -> None:
        match event:
            case Routed(itemset, path):
                self._trace(path)
                self._candidates.mark(itemset, Status.CANDIDATE)
            case Inserted(itemset, path):
                self._inserted += 1
                self._fill(path, [*self._leaves.get(path, ()), itemset])
                self._trace(path)
            case Split(path, leaves):
                self._split(path, leaves)
            case WalkStarted():
                self._trace(())
                self._subsets.visit(())
            case Hashed():
                self._descend(event)
            case LeafChecked():
                self._check(event)
            case LeafSkipped(path, chosen):
                self._trace(path)
                self._subsets.settle(chosen)
            case WalkFinished():
                self._finish()
        self.scene.count("brute force", self._inserted)
        self.scene.count("leaves reached", f"{self._reached} of {len(self._leaves)}")
        self.scene.count("matched", self._matched, Status.MATCHED)

    def _show_hash_function(self) -> None:
        labels = self.names.labels
        values = hash_values(labels)
        for item in sorted({*self._problem.transaction}.union(*self._problem.candidates)):
            self._branches.setdefault(values[item] % self._modulus, []).append(item)
        for residue in sorted(self._branches, key=self._place):
            items = self._branches[residue]
            words = [self.short.item(item) + ("" if all_integers(labels) else f"={values[item]}") for item in items]
            self._hashes.put(residue, residue, ", ".join(words))

    def _place(self, residue: int) -> int:
        """Branch 0 stands last, so that the items read 1, 2, 3 from the left."""
        return residue or self._modulus

    def _fill(self, path: Path, candidates: list[Itemset]) -> None:
        key = "hash", path
        if key not in self.scene:
            self.scene.add(key, "", name=leaf_name(path), parent=("hash", path[:-1]), order=self._place(path[-1]))
            self.scene.link(("hash", path[:-1]), key, label=self._branch_label(path[-1]))
        self._leaves[path] = candidates
        self.scene.update(key, label=self._listing(candidates))
        self.scene.decide(key)
        for candidate in candidates:
            self._candidates.put(candidate, self.short.itemset(candidate), path_name(path) or "root")

    def _branch_label(self, residue: int) -> str:
        items = self._branches[residue]
        return ",".join(map(self.short.item, items)) if len(items) <= MOST_ITEMS_ON_A_BRANCH else f"h = {residue}"

    def _listing(self, candidates: Sequence[Itemset], matched: Collection[Itemset] = ()) -> str:
        return "\n".join(self.short.itemset(each) + ("✓" if each in matched else "") for each in candidates)

    def _split(self, path: Path, leaves: Mapping[Path, Sequence[Itemset]]) -> None:
        del self._leaves[path]
        self.scene.update(("hash", path), label=f"hash\n{ordinal(len(path) + 1)}")
        self.scene.decide(("hash", path), Status.FREQUENT)
        for child, candidates in leaves.items():
            self._fill(child, list(candidates))
            self.scene.ring(("hash", child), tone="orange")

    def _trace(self, path: Path) -> None:
        """Light the way from the root, for one frame."""
        self.scene.ring(("hash", path))
        for depth in range(len(path)):
            self.scene.beam(("hash", path[:depth]), ("hash", path[: depth + 1]))

    def _descend(self, event: Hashed) -> None:
        self._subsets.visit(event.chosen)
        if not event.exists:
            self._trace(event.path[:-1])
            self._subsets.settle(event.chosen)
            return
        self._trace(event.path)
        rest = f"+{self.short.itemset(event.remaining)}" if event.remaining else ""
        label = self.short.itemset(event.chosen) + rest
        self.scene.link(("hash", event.path[:-1]), ("hash", event.path), Link.LIVE, label)

    def _check(self, event: LeafChecked) -> None:
        self._reached += 1
        self._matched += len(event.matched)
        self._trace(event.path)
        self._subsets.settle(event.chosen, event.matched)
        self.scene.update(("hash", event.path), label=self._listing(event.candidates, event.matched))
        self.scene.decide(("hash", event.path), Status.MATCHED if event.matched else Status.FAILED)
        for candidate in event.candidates:
            self._candidates.mark(candidate, Status.MATCHED if candidate in event.matched else Status.FAILED)

    def _finish(self) -> None:
        for path in self._leaves:
            if self.scene.node(("hash", path)).status is Status.PLAIN:
                self.scene.update(("hash", path), Status.UNSEEN)
