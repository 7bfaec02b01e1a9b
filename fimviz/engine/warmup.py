"""Compiles the kernels ahead of their first use. Run it as a module, or call `warm_up`."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np

from fimviz.engine.counting import count_sets
from fimviz.engine.itemsets import mine
from fimviz.engine.redundancy import redundant
from fimviz.engine.rule_sizes import count_rules
from fimviz.engine.rules import derive_rules
from fimviz.engine.sequences import mine_patterns
from fimviz.engine.sizes import size_profile
from fimviz.engine.totals import sum_over_sets
from fimviz.model.sequences import Sequences
from fimviz.model.transactions import Transactions
from fimviz.model.types import KINDS

# Results hold item ids in the narrowest width, and each width compiles apart. Over 64 items, rows are lists.
USUAL_ITEM_COUNTS = (200, 4)
_WIDEST = 40_000


def steps(item_counts: Iterable[int]) -> Iterator[object]:
    """Each step uses a few kernels, on data of so many items."""
    for items in item_counts:
        db = Transactions.from_baskets([str(item), str(item // 2)] for item in range(items))
        yield (frequent := mine(db, 1))
        yield size_profile(db, 1)
        yield (rules := derive_rules(frequent, Fraction(1, 2)))
        yield redundant(rules, frequent)
        yield count_rules(frequent, np.array([1]))
        for kind in KINDS:
            yield mine(db, 1, kind=kind)
        yield count_sets(db, frequent.sets)
    yield sum_over_sets(db, frequent.sets.take(np.array([0])), np.ones((len(db), 1)))
    yield mine_patterns(Sequences.from_lists([["a"]]), 1)


def warm_up() -> None:
    for _ in steps((*USUAL_ITEM_COUNTS, _WIDEST)):
        pass


if __name__ == "__main__":
    warm_up()
