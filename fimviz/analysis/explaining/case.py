"""A typed itemset or rule with its counts, and the causes that can keep it out of a result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from fimviz.analysis.explaining.subsets import Subsets
from fimviz.analysis.lattice.standing import Standing, standing
from fimviz.analysis.typed import Pattern
from fimviz.model.item_lists import ItemLists
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.results.rules import Rules


@dataclass(frozen=True)
class Cause:
    """`setting` keeps the pattern out. `change` is the least change of settings that lifts it, if any does.

    `witness` is the other itemset or rule that is to blame.
    """

    setting: str
    reason: str
    change: Mapping[str, Any] = field(default_factory=dict)
    witness: Pattern | None = None


@dataclass(frozen=True)
class Case:
    db: Transactions
    pattern: Pattern

    @property
    def items(self) -> Itemset:
        return self.pattern.items

    @property
    def is_rule(self) -> bool:
        return bool(self.pattern.consequent)

    @cached_property
    def subsets(self) -> Subsets:
        return Subsets(self.db, self.items)

    @cached_property
    def standing(self) -> Standing:
        return standing(self.db, self.items)

    @property
    def count(self) -> int:
        return self.standing.count

    @cached_property
    def rule(self) -> Rules:
        """The pattern as a table of one rule, so that the filters of mining judge it."""
        counts = (np.array([self.subsets.count(side)]) for side in (self.items, *self.pattern))
        both, left, right = counts
        antecedent, consequent = (ItemLists.of([side]) for side in self.pattern)
        return Rules(antecedent, consequent, both, left, right, self.db.labels, self.db.total, 1, Fraction(0))
