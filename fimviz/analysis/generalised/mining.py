"""The settings of one search, and the calls into the engine that all generalised rules share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from fimviz.engine.admitted import Admits, mine_admitted
from fimviz.engine.itemsets import mine
from fimviz.engine.rules import derive_rules
from fimviz.model.item_lists import ItemLists
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Ints, Progress
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules

_LEAST_SET_LIMIT = 1_000_000


@dataclass(frozen=True)
class Search:
    min_count: int
    max_len: int | None = None
    limit: int = DEFAULT_LIMIT
    progress: Progress | None = None

    def among(self, db: Transactions, items: Ints) -> Itemsets:
        """The frequent sets of just these items, under the ids that they have in `db`."""
        chosen = db.project(tuple(items.tolist()))
        found = mine(chosen, self.min_count, max_len=self.max_len, limit=self.limit, progress=self.progress)
        sets = ItemLists(found.sets.offsets, items.astype(np.int32)[found.sets.items])
        return replace(found, sets=sets, labels=db.labels)

    def admitted(self, db: Transactions, admits: Admits) -> Itemsets:
        return mine_admitted(db, self.min_count, admits, max_len=self.max_len, limit=self.limit, progress=self.progress)

    def rules(self, family: Callable[[Search], Itemsets], min_confidence: Fraction) -> Rules:
        """The rules of the sets that `family` mines. A small limit bounds the rules, not the sets behind them."""
        frequent = family(replace(self, limit=max(self.limit, _LEAST_SET_LIMIT)))
        return derive_rules(frequent, min_confidence, limit=self.limit, progress=self.progress)
