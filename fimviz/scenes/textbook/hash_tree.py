"""The hash tree being built and walked, beside the prefix tree of the transaction's subsets."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import ClassVar

from fimviz.model.types import Itemset
from fimviz.scenes.status import Link, Status
from fimviz.scenes.textbook.fold import Fold
from fimviz.textbook.hash_events import (
    Hashed,
    Inserted,
    LeafChecked,
    LeafSkipped,
    Path,
    Split,
    WalkFinished,
    WalkStarted,
    leaf_name,
    path_name,
)
from fimviz.textbook.hash_lesson import HashProblem
from fimviz.textbook.hash_tree import PSEUDOCODE, all_integers, hash_values
from fimviz.trace import Event

MOST_SUBSETS_DRAWN = 21
MOST_ITEMS_ON_A_BRANCH = 3


def draws_prefix_tree(problem: HashProblem) -> bool:
    return 0 < math.comb(len(problem.transaction), problem.size) <= MOST_SUBSETS_DRAWN


class HashTreeFold(Fold):
    """Keys are ("hash", path) in the hash tree and ("prefix", itemset) in the prefix tree."""

    stops: ClassVar[Mapping[str, str]] = {"split": "next split", "walk": "the walk", "check": "next leaf"}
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
                Status.PLAIN: "leaf",
                Status.CANDIDATE: "reached",
                Status.MATCHED: "match",
                Status.UNSEEN: "not reached",
            }
        )

    def prepare(self, events: Sequence[Event]) -> None:
        self._show_hash_function()
        self.scene.add("hash", "Hash tree", Status.HEADING)
        self.scene.add(("hash", ()), "empty", name="the root", parent="hash")
        self.scene.link("hash", ("hash", ()), Link.HIDDEN)
        if draws_prefix_tree(self._problem):
            self._add_prefix_tree()
        for candidate in self._problem.candidates:
            self._candidates.put(candidate, self.short.itemset(candidate), "", status=Status.UNSEEN)

    def apply(self, event: Event) -> None:
        match event:
            case Inserted(itemset, path):
                self._inserted += 1
                self._fill(path, [*self._leaves.get(path, ()), itemset])
                self._trace(path)
            case Split(path, leaves):
                self._split(path, leaves)
            case WalkStarted():
                self._trace(())
                self._reach(())
            case Hashed():
                self._descend(event)
            case LeafChecked():
                self._check(event)
            case LeafSkipped(path, chosen):
                self._trace(path)
                self._reach(chosen)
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
            self._hashes.put(residue, residue, " ".join(words))

    def _place(self, residue: int) -> int:
        """Branch 0 stands last, so that the items read 1, 2, 3 from the left."""
        return residue or self._modulus

    def _add_prefix_tree(self) -> None:
        transaction, size = self._problem.transaction, self._problem.size
        self.scene.add("prefix", f"Subsets of {size}", Status.HEADING)
        self.scene.add(("prefix", ()), self.short.itemset(transaction), Status.UNSEEN, parent="prefix")
        self.scene.link("prefix", ("prefix", ()), Link.HIDDEN)
        for subset in combinations(transaction, size):
            for prefix in (subset[:length] for length in range(1, size + 1)):
                if ("prefix", prefix) not in self.scene:
                    rest = transaction[transaction.index(prefix[-1]) + 1 :]
                    note = f"+{self.short.itemset(rest)}" if prefix != subset else ""
                    label, name = self.short.itemset(prefix), self.names.itemset(prefix)
                    parent = "prefix", prefix[:-1]
                    self.scene.add(("prefix", prefix), label, Status.UNSEEN, note=note, name=name, parent=parent)
                    self.scene.link(parent, ("prefix", prefix), Link.FAINT)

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
        self.scene.update(("hash", path), label=f"item {len(path) + 1}")
        self.scene.decide(("hash", path), Status.INFREQUENT)
        for child, candidates in leaves.items():
            self._fill(child, list(candidates))
            self.scene.ring(("hash", child), tone="orange")

    def _trace(self, path: Path) -> None:
        """Light the way from the root, for one frame."""
        self.scene.ring(("hash", path))
        for depth in range(len(path)):
            self.scene.beam(("hash", path[:depth]), ("hash", path[: depth + 1]))

    def _reach(self, chosen: Itemset) -> None:
        key = "prefix", chosen
        if key in self.scene:
            self.scene.ring(key)
            if self.scene.node(key).status is Status.UNSEEN:
                self.scene.decide(key, Status.CANDIDATE)
            if chosen:
                self.scene.link(("prefix", chosen[:-1]), key, Link.LIVE)

    def _descend(self, event: Hashed) -> None:
        self._reach(event.chosen)
        self._trace(event.path if event.exists else event.path[:-1])
        if event.exists:
            rest = f"+{self.short.itemset(event.remaining)}" if event.remaining else ""
            label = self.short.itemset(event.chosen) + rest
            self.scene.link(("hash", event.path[:-1]), ("hash", event.path), Link.LIVE, label)

    def _check(self, event: LeafChecked) -> None:
        self._reached += 1
        self._matched += len(event.matched)
        self._trace(event.path)
        self._reach(event.chosen)
        self.scene.update(("hash", event.path), label=self._listing(event.candidates, event.matched))
        self.scene.decide(("hash", event.path), Status.MATCHED if event.matched else Status.CANDIDATE)
        for candidate in event.candidates:
            self._candidates.mark(candidate, Status.MATCHED if candidate in event.matched else Status.CANDIDATE)
        for key in (("prefix", candidate) for candidate in event.matched):
            if key in self.scene:
                self.scene.decide(key, Status.MATCHED)

    def _finish(self) -> None:
        for path in self._leaves:
            if self.scene.node(("hash", path)).status is Status.PLAIN:
                self.scene.update(("hash", path), Status.UNSEEN)
