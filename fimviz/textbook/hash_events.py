"""What happens while a hash tree is built and walked."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from fimviz.model.names import Names, counted, listed
from fimviz.model.types import Itemset
from fimviz.textbook.wording import some, some_sets
from fimviz.trace import Cost, Event, Grain

# A node is named by the residues that lead to it from the root.
Path = tuple[int, ...]


def path_name(path: Path) -> str:
    return ",".join(map(str, path))


def ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def leaf_name(path: Path) -> str:
    return f"leaf {path_name(path)}" if path else "the root"


@dataclass(frozen=True)
class TreeStarted(Event):
    grain = Grain.PHASE
    line = "build"
    candidates: int
    size: int
    modulus: int
    capacity: int

    def narrate(self, names: Names) -> str:
        return (
            f"An empty tree awaits {counted(self.candidates, 'candidate')} of {counted(self.size, 'item')}: "
            f"items hash by p mod {self.modulus}, and a leaf has room for {self.capacity}."
        )


@dataclass(frozen=True)
class Routed(Event):
    """A candidate on its way down passes the inner node at `path`."""

    grain = Grain.DETAIL
    line = "insert"
    itemset: Itemset
    path: Path
    value: int
    modulus: int

    def narrate(self, names: Names) -> str:
        depth = len(self.path)
        return (
            f"The {ordinal(depth + 1)} item of {names.itemset(self.itemset)} is {names.item(self.itemset[depth])}, "
            f"which hashes to {self.value} mod {self.modulus} = {self.value % self.modulus}."
        )


@dataclass(frozen=True)
class Inserted(Event):
    line = "insert"
    itemset: Itemset
    path: Path
    values: tuple[int, ...]
    modulus: int
    held: int
    capacity: int

    def narrate(self, names: Names) -> str:
        sums = listed([f"{value} mod {self.modulus} = {value % self.modulus}" for value in self.values])
        way = f"follows {sums} to {leaf_name(self.path)}, which" if self.path else "stays at the root, a leaf that"
        full = self.held > self.capacity and len(self.path) == len(self.itemset)
        stuck = ": over capacity, but no item is left to split by" if full else ""
        return f"{names.itemset(self.itemset)} {way} now holds {self.held:,}{stuck}."


@dataclass(frozen=True)
class Split(Event):
    line = "split"
    path: Path
    leaves: Mapping[Path, tuple[Itemset, ...]]
    capacity: int

    def narrate(self, names: Names) -> str:
        moves = [f"{some_sets(held, names)} to branch {path[-1]}" for path, held in self.leaves.items()]
        return (
            f"{leaf_name(self.path).capitalize()} holds more than {self.capacity}, so it splits by each candidate's "
            f"{ordinal(len(self.path) + 1)} item: {'; '.join(moves)}."
        )


@dataclass(frozen=True)
class TreeBuilt(Event):
    grain = Grain.PHASE
    line = "build"
    candidates: int
    leaves: int

    def narrate(self, names: Names) -> str:
        return (
            f"The tree is built: {counted(self.candidates, 'candidate')} in {counted(self.leaves, 'leaf', 'leaves')}."
        )


@dataclass(frozen=True)
class WalkStarted(Event):
    grain = Grain.PHASE
    line = "walk"
    transaction: Itemset
    size: int

    def narrate(self, names: Names) -> str:
        subsets = math.comb(len(self.transaction), self.size)
        return (
            f"The transaction {names.itemset(self.transaction)} enters at the root, "
            f"with {counted(subsets, 'subset')} of {counted(self.size, 'item')} to look for."
        )


@dataclass(frozen=True)
class Hashed(Event):
    """The last item of `chosen` leads to `path`, where there may be no node."""

    line = "hash"
    path: Path
    chosen: Itemset
    remaining: Itemset
    value: int
    modulus: int
    exists: bool

    def narrate(self, names: Names) -> str:
        after = f"After {names.itemset(self.chosen[:-1])}, item" if len(self.chosen) > 1 else "Item"
        hashed = f"{after} {names.item(self.chosen[-1])} hashes to {self.value} mod {self.modulus} = {self.path[-1]}"
        if not self.exists:
            return f"{hashed}, a branch that no candidate took."
        rest = some([names.item(item) for item in self.remaining], len(self.remaining)) or "nothing"
        return f"{hashed} and goes down that branch, with {rest} remaining."


@dataclass(frozen=True)
class LeafChecked(Event):
    line = "check"
    path: Path
    chosen: Itemset
    candidates: tuple[Itemset, ...]
    matched: tuple[Itemset, ...]

    def narrate(self, names: Names) -> str:
        return (
            f"At {leaf_name(self.path)} the transaction is compared with {some_sets(self.candidates, names)}, "
            f"and holds {some_sets(self.matched, names) or 'no match'}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(comparisons=len(self.candidates))


@dataclass(frozen=True)
class LeafSkipped(Event):
    line = "skip"
    path: Path
    chosen: Itemset

    def narrate(self, names: Names) -> str:
        return f"{names.itemset(self.chosen)} leads to {leaf_name(self.path)} again, and a leaf is checked only once."


@dataclass(frozen=True)
class WalkFinished(Event):
    grain = Grain.PHASE
    line = "matched"
    transaction: Itemset
    matched: tuple[Itemset, ...]
    reached: int
    leaves: int
    compared: int
    candidates: int

    def narrate(self, names: Names) -> str:
        return (
            f"{names.itemset(self.transaction)} reached {self.reached:,} of {counted(self.leaves, 'leaf', 'leaves')}, "
            f"was compared with {self.compared:,} of {counted(self.candidates, 'candidate')} where brute force "
            f"takes all, and holds {some_sets(self.matched, names) or 'none'}."
        )
