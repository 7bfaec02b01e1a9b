"""The same small data mined in several ways, to compare what each costs."""

from typing import get_args

from fimviz.textbook.catalogue import ALGORITHMS, UNPRUNED
from fimviz.textbook.charm import Charm, Order
from fimviz.trace import Cost, run
lazy from fimviz.model.transactions import Transactions


def levelwise_costs(db: Transactions, min_count: int) -> dict[str, Cost]:
    ways = (
        ALGORITHMS["naive"],
        UNPRUNED["apriori"],
        ALGORITHMS["apriori"],
        UNPRUNED["apriori-tid"],
        ALGORITHMS["apriori-tid"],
    )
    return {way.title: run(way.steps(db, min_count))[1] for way in ways}


def charm_costs(db: Transactions, min_count: int) -> dict[Order, Cost]:
    return {order: run(Charm(db, min_count, order).steps())[1] for order in get_args(Order)}
