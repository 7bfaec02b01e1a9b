"""Compiles the kernels ahead of their first use. Run it as a module, or call `warm_up`."""

from fractions import Fraction

from fimviz.engine.counting import count_sets
from fimviz.engine.itemsets import mine
from fimviz.engine.lookup import positions
from fimviz.engine.rules import derive_rules
from fimviz.engine.sizes import size_profile
from fimviz.model.transactions import Transactions
from fimviz.model.types import KINDS


def warm_up() -> None:
    # Results hold item ids in the narrowest width, and each width compiles apart. Over 64 items, rows are lists.
    for items in (200, 4, 40_000):
        db = Transactions.from_baskets([str(item), str(item // 2)] for item in range(items))
        frequent = mine(db, 1)
        size_profile(db, 1)
        derive_rules(frequent, Fraction(1, 2))
        for kind in KINDS:
            mine(db, 1, kind=kind)
        count_sets(db, frequent.sets)
        positions(frequent.sets, frequent.sets)


if __name__ == "__main__":
    warm_up()
