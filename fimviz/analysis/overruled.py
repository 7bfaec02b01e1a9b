"""Sets that a lesson on a few items calls closed or maximal, and that the whole data does not."""

from fimviz.analysis.lattice.standing import standings
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset, Kind
from fimviz.textbook.excerpt import frequent_among


def overruled(db: Transactions, items: Itemset, min_count: int, kind: Kind) -> list[str]:
    """The reason for each such set."""
    local = list(frequent_among(db, items, min_count, kind))
    holding = {"maximal", kind}
    judged = standings(db, local) if local else []
    return [each.reason(db.names, min_count) for each in judged if each.label(min_count) not in holding]
