"""A hash tree exercise: some candidates and one transaction, typed or taken from a level of Apriori."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fimviz.model.errors import FimvizError
from fimviz.model.names import Names, counted
from fimviz.model.types import Itemset
from fimviz.textbook.candidates import next_candidates
from fimviz.textbook.hash_tree import HashTree, hash_values
from fimviz.textbook.sifting import by_size
from fimviz.textbook.tally import Counts
from fimviz.textbook.typed import numbered, typed_set, typed_sets
from fimviz.trace import Steps, run
lazy from fimviz.model.transactions import Transactions

# The example of Tan, Steinbach and Kumar.
CANDIDATES = "145 124 457 125 458 159 136 234 567 345 356 357 689 367 368"
TRANSACTION = "12356"


@dataclass(frozen=True)
class HashProblem:
    names: Names
    candidates: tuple[Itemset, ...]
    transaction: Itemset

    @classmethod
    def of(cls, candidates: Sequence[Sequence[str]], transaction: str) -> HashProblem:
        """Candidates by their labels, and a typed transaction."""
        run_together = all(len(label) == 1 for labels in candidates for label in labels)
        names, (walking, *itemsets) = numbered([typed_set(transaction, run_together), *candidates])
        for itemset in itemsets:
            if len(itemset) != len(itemsets[0]):
                raise FimvizError(
                    f"{names.itemset(itemsets[0])} has {counted(len(itemsets[0]), 'item')} and "
                    f"{names.itemset(itemset)} has {len(itemset)}; a hash tree holds candidates of one size."
                )
        if not walking:
            raise FimvizError("No transaction was given to walk the tree; write its items like 12356 or bread, milk.")
        return cls(names, tuple(dict.fromkeys(itemsets)), walking)

    @classmethod
    def typed(cls, candidates: str, transaction: str) -> HashProblem:
        return cls.of([labels for labels, _ in typed_sets(candidates)], transaction)

    @property
    def size(self) -> int:
        return len(self.candidates[0])

    @property
    def subsets(self) -> int:
        """How many subsets of the candidates' size the transaction has."""
        return math.comb(len(self.transaction), self.size)

    def steps(self, modulus: int, capacity: int) -> Steps[list[Itemset]]:
        """Build the tree, then walk it."""
        tree = HashTree(hash_values(self.names.labels), modulus, capacity)
        yield from tree.build(self.candidates)
        return (yield from tree.walk(self.transaction))

    def comparisons(self, moduli: Iterable[int], capacities: Sequence[int]) -> list[list[int]]:
        """A row for each modulus, and a column for each capacity."""
        return [[run(self.steps(modulus, room))[1].comparisons for room in capacities] for modulus in moduli]


def apriori_levels(db: Transactions, frequent: Counts) -> dict[int, tuple[Itemset, ...]]:
    """Each C(k) that Apriori counts on its way to these frequent sets."""
    levels = {size + 1: tuple(next_candidates(level)) for size, level in by_size(frequent).items()}
    levels[1] = tuple((item,) for item in range(len(db.labels)))
    return {size: levels[size] for size in sorted(levels) if levels[size]}


def fullest_level(levels: dict[int, tuple[Itemset, ...]]) -> int:
    return max(levels, key=lambda size: (size > 1, len(levels[size])))


def longest_row(db: Transactions) -> int:
    return int(db.rows.lengths.argmax())
