"""Compiles the kernels ahead of their first use. Run it as a module, or call `warm_up`."""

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


def warm_up() -> None:
    # Results hold item ids in the narrowest width, and each width compiles apart. Over 64 items, rows are lists.
    for items in (200, 4, 40_000):
        db = Transactions.from_baskets([str(item), str(item // 2)] for item in range(items))
        frequent = mine(db, 1)
        size_profile(db, 1)
        redundant(derive_rules(frequent, Fraction(1, 2)), frequent)
        count_rules(frequent, np.array([1]))
        for kind in KINDS:
            mine(db, 1, kind=kind)
        count_sets(db, frequent.sets)
    sum_over_sets(db, frequent.sets.take(np.array([0])), np.ones((len(db), 1)))
    mine_patterns(Sequences.from_lists([["a"]]), 1)


if __name__ == "__main__":
    warm_up()
