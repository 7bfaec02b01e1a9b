"""A mined table of association rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pyarrow as pa
lazy import pandas as pd

from fimviz.measures.catalogue import find_measure
from fimviz.measures.contingency import Contingency
from fimviz.measures.ranking import best_first
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import Names, counted
from fimviz.model.types import Bools, Floats, Ints
from fimviz.results.frames import to_frame
lazy from fimviz.results.mlxtend import mlxtend_frame


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """Rule i is `antecedents[i]` → `consequents[i]`, with the counts of both sides together and of each alone."""

    antecedents: ItemLists
    consequents: ItemLists
    counts: Ints
    antecedent_counts: Ints
    consequent_counts: Ints
    labels: tuple[str, ...]
    total: int
    min_count: int
    min_confidence: Fraction

    def __len__(self) -> int:
        return len(self.counts)

    def __repr__(self) -> str:
        return (
            f"<Rules: {counted(len(self), 'rule')} at count {self.min_count:,} of {self.total:,}"
            f" and confidence {float(self.min_confidence):g}>"
        )

    @property
    def contingency(self) -> Contingency:
        return Contingency.from_counts(self.counts, self.antecedent_counts, self.consequent_counts, self.total)

    @property
    def itemsets(self) -> ItemLists:
        """Both sides of each rule together."""
        left, right = self.antecedents, self.consequents
        return ItemLists.of_pairs(np.r_[left.owners, right.owners], np.r_[left.items, right.items], len(self))

    def name(self, index: int) -> str:
        return Names(self.labels).rule(self.antecedents[index], self.consequents[index])

    def measure(self, key: str) -> Floats:
        return find_measure(key).of(self.contingency)

    def best_first(self, key: str) -> Ints:
        """The positions of the rules, from the best by this measure down."""
        return best_first(self.measure(key), find_measure(key).higher_is_better)

    def sorted_by(self, key: str) -> Rules:
        return self.take(self.best_first(key))

    def take(self, which: Ints | Bools) -> Rules:
        return replace(
            self,
            antecedents=self.antecedents.take(which),
            consequents=self.consequents.take(which),
            counts=self.counts[which],
            antecedent_counts=self.antecedent_counts[which],
            consequent_counts=self.consequent_counts[which],
        )

    def to_arrow(self, measures: Sequence[str] = ()) -> pa.Table:
        """Support, confidence and lift are always there; `measures` adds more."""
        table = self.contingency
        chosen = map(find_measure, ("support", "confidence", "lift", *measures))
        return pa.table(
            {
                "antecedent": self.antecedents.to_arrow(self.labels),
                "consequent": self.consequents.to_arrow(self.labels),
                "count": self.counts,
                **{measure.key: measure.of(table) for measure in chosen},
            }
        )

    def to_pandas(self, measures: Sequence[str] = ()) -> pd.DataFrame:
        return to_frame(self.to_arrow(measures))

    def to_mlxtend(self) -> pd.DataFrame:
        """The frame that mlxtend's `association_rules` returns, with frozensets."""
        return mlxtend_frame(self)
