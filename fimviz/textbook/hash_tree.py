"""The hash tree of candidates (Agrawal and Srikant 1994): building it, walking it, and Apriori counting with it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from fimviz.model.types import Itemset
from fimviz.textbook.hash_events import (
    Hashed,
    Inserted,
    LeafChecked,
    LeafSkipped,
    Path,
    Routed,
    Split,
    TreeBuilt,
    TreeStarted,
    WalkFinished,
    WalkStarted,
)
from fimviz.textbook.level_events import PassStarted, RowCounted
from fimviz.textbook.levelwise import Apriori
from fimviz.textbook.rows import Row
from fimviz.textbook.tally import Hits, Tally
from fimviz.trace import Cost, Line, Steps

PSEUDOCODE = (
    Line("build", 0, "for each candidate of k items:"),
    Line("insert", 1, "hash its i-th item at depth i; add it to the leaf"),
    Line("split", 1, "split a leaf over capacity, unless at depth k"),
    Line("walk", 0, "walk the transaction down from the root:"),
    Line("hash", 1, "hash each item that leaves enough after it"),
    Line("check", 1, "at a new leaf, compare its candidates"),
    Line("skip", 1, "at a leaf already checked, do nothing"),
    Line("matched", 0, "return the candidates that it holds"),
)
COUNTING_PSEUDOCODE = (
    Line("list", 0, "k ← 1;  C(1) ← every item"),
    Line("build", 0, "while C(k) is not empty, for each candidate:"),
    *PSEUDOCODE[1:3],
    Line("pass", 1, "walk each row down from the root:"),
    *(line._replace(indent=2) for line in PSEUDOCODE[4:7]),
    Line("row", 2, "add the row to the candidates it holds"),
    Line("keep", 1, "F(k) ← candidates with count ≥ minimum"),
    Line("level", 1, "k ← k + 1;  build C(k) from F(k−1):"),
    Line("join", 2, "join sets that differ in the last item only"),
    Line("prune", 2, "prune if a subset is not in F(k−1)"),
    Line("end", 0, "return every F(k)"),
)


def all_integers(labels: Sequence[str]) -> bool:
    return all(re.fullmatch(r"-?[0-9]{1,100}", label) for label in labels)


def hash_values(labels: Sequence[str]) -> list[int]:
    """Labels that are all integers hash as themselves; any others by their rank, from 1."""
    return [int(label) for label in labels] if all_integers(labels) else list(range(1, len(labels) + 1))


@dataclass
class Node:
    """A leaf has candidates and no children."""

    path: Path
    candidates: list[Itemset] = field(default_factory=list)
    children: dict[int, Node] = field(default_factory=dict)

    def child(self, residue: int) -> Node:
        if residue not in self.children:
            self.children[residue] = Node((*self.path, residue))
        return self.children[residue]

    def leaves(self) -> Iterator[Node]:
        if self.candidates:
            yield self
        for child in self.children.values():
            yield from child.leaves()


class HashTree:
    """Holds candidates of one size. `values` gives the number that each item hashes as."""

    def __init__(self, values: Sequence[int], modulus: int, capacity: int) -> None:
        self.values = values
        self.modulus = modulus
        self.capacity = capacity
        self.root = Node(())
        self.size = self.candidate_count = self.leaf_count = 0
        self.residues = [value % modulus for value in values]

    def build(self, candidates: Sequence[Itemset]) -> Steps[None]:
        self.size, self.candidate_count = len(candidates[0]), len(candidates)
        yield TreeStarted(len(candidates), self.size, self.modulus, self.capacity)
        for candidate in candidates:
            node = self.root
            while node.children:
                item = candidate[len(node.path)]
                yield Routed(candidate, node.path, self.values[item], self.modulus)
                node = node.child(self.residues[item])
            node.candidates.append(candidate)
            values = tuple(self.values[item] for item in candidate[: len(node.path)])
            yield Inserted(candidate, node.path, values, self.modulus, len(node.candidates), self.capacity)
            yield from self._split(node)
        self.leaf_count = sum(1 for _ in self.root.leaves())
        yield TreeBuilt(len(candidates), self.leaf_count)

    def _split(self, leaf: Node) -> Steps[None]:
        depth = len(leaf.path)
        if len(leaf.candidates) <= self.capacity or depth == self.size:
            return
        for candidate in leaf.candidates:
            leaf.child(self.residues[candidate[depth]]).candidates.append(candidate)
        leaf.candidates = []
        yield Split(leaf.path, {child.path: tuple(child.candidates) for child in leaf.children.values()}, self.capacity)
        for child in leaf.children.values():
            yield from self._split(child)

    def walk(self, transaction: Itemset) -> Steps[list[Itemset]]:
        """The candidates that the transaction holds."""
        yield WalkStarted(transaction, self.size)
        walk = Walk(self, transaction)
        yield from walk.steps()
        yield WalkFinished(
            transaction, tuple(walk.matched), len(walk.checked), self.leaf_count, walk.compared, self.candidate_count
        )
        return walk.matched


class Walk:
    """One transaction's way down the tree."""

    def __init__(self, tree: HashTree, transaction: Itemset) -> None:
        self.tree = tree
        self.transaction = transaction
        self.checked: set[Path] = set()
        self.matched: list[Itemset] = []
        self.compared = 0
        self._holds = frozenset(transaction).issuperset

    def steps(self) -> Steps[None]:
        if len(self.transaction) >= self.tree.size:
            yield from self._descend(self.tree.root, (), self.transaction)
        self.matched.sort()

    def _descend(self, node: Node, chosen: Itemset, remaining: Itemset) -> Steps[None]:
        if not node.children:
            yield self._check(node, chosen)
            return
        tree = self.tree
        needed_after = tree.size - len(chosen) - 1
        for at, item in enumerate(remaining[: len(remaining) - needed_after]):
            residue, prefix, rest = tree.residues[item], (*chosen, item), remaining[at + 1 :]
            child = node.children.get(residue)
            yield Hashed((*node.path, residue), prefix, rest, tree.values[item], tree.modulus, child is not None)
            if child:
                yield from self._descend(child, prefix, rest)

    def _check(self, leaf: Node, chosen: Itemset) -> LeafChecked | LeafSkipped:
        if leaf.path in self.checked:
            return LeafSkipped(leaf.path, chosen)
        self.checked.add(leaf.path)
        matched = tuple(filter(self._holds, leaf.candidates))
        self.matched += matched
        self.compared += len(leaf.candidates)
        return LeafChecked(leaf.path, chosen, tuple(leaf.candidates), matched)


@dataclass(frozen=True)
class RowWalked(RowCounted):
    @property
    def cost(self) -> Cost:
        # The comparisons were charged leaf by leaf.
        return Cost()


class HashTreeApriori(Apriori):
    """A few candidates get the lecture's tree; many get a branch for each item, and larger leaves."""

    def start_pass(self, candidates: Sequence[Itemset]) -> Steps[None]:
        few = len(candidates) <= 30
        modulus, capacity = (3, 3) if few else (len(self.db.labels), 16)
        self._tree = HashTree(hash_values(self.db.labels), modulus, capacity)
        self._position = {candidate: position for position, candidate in enumerate(candidates)}
        self._in_candidates = frozenset().union(*candidates)
        yield from self._tree.build(candidates)
        yield PassStarted(self._tree.size, len(candidates), len(self.rows))

    def count_row(self, row: Row, tally: Tally) -> Steps[Hits]:
        walk = Walk(self._tree, tuple(item for item in row.items if item in self._in_candidates))
        yield from walk.steps()
        hits = tally.add(np.array([self._position[candidate] for candidate in walk.matched], np.intp), row.weight)
        yield RowWalked(row, hits, walk.compared)
        return hits
