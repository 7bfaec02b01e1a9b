"""A mined table of aggregation rules: conditions, and how a quantity differs where they hold."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
lazy import pandas as pd

from fimviz.measures.wording import format_value
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import counted
from fimviz.model.types import Floats, Ints
from fimviz.results.frames import to_frame


@dataclass(frozen=True, eq=False, repr=False)
class AggregateRules:
    """Rule i sets the transactions that meet `conditions[i]` against the rest of the `total` that have a `target`.

    `p_values` are those of Welch's two-sided t test, and NaN where a side has fewer than two transactions.
    """

    conditions: ItemLists
    counts: Ints
    sums: Floats
    rest_means: Floats
    t_values: Floats
    p_values: Floats
    labels: tuple[str, ...]
    target: str
    total: int
    overall_mean: float

    def __len__(self) -> int:
        return len(self.counts)

    def __repr__(self) -> str:
        return f"<AggregateRules: {counted(len(self), 'rule')} on {self.target} in {self.total:,} transactions>"

    @property
    def means(self) -> Floats:
        return self.sums / self.counts

    @property
    def adjusted_p_values(self) -> Floats:
        """Bonferroni's correction for having tested every rule of the table."""
        return np.minimum(self.p_values * len(self), 1)

    def name(self, at: int) -> str:
        return ", ".join(self.labels[label] for label in self.conditions[at])

    def sentence(self, at: int) -> str:
        """The rule and its test, in words."""
        rule = f"{self.name(at)} → mean of {self.target} {format_value(self.means[at], 4)}"
        if self.counts[at] == self.total:
            return f"{rule}. Every transaction matches, so there is no rest to compare with."
        means = f"{rule}, against {format_value(self.rest_means[at], 4)} in the rest"
        share = f"{self.counts[at]:,} of {self.total:,} match, with a sum of {format_value(self.sums[at], 4)}"
        if np.isnan(self.p_values[at]):
            return f"{means}. {share}; there are too few values, or too alike, for a test."
        return (
            f"{means}. {share}. Welch's t = {format_value(self.t_values[at])}, p {_p_text(self.p_values[at])}; "
            f"allowing for {counted(len(self), 'rule')} tested, p {_p_text(self.adjusted_p_values[at])}."
        )

    def to_arrow(self) -> pa.Table:
        return pa.table(
            {
                "conditions": self.conditions.to_arrow(self.labels),
                "count": self.counts,
                "support": self.counts / self.total,
                "sum": self.sums,
                "mean": self.means,
                "rest_mean": self.rest_means,
                "overall_mean": np.full(len(self), self.overall_mean),
                "t": self.t_values,
                "p": self.p_values,
                "adjusted_p": self.adjusted_p_values,
            }
        )

    def to_pandas(self) -> pd.DataFrame:
        return to_frame(self.to_arrow())


def _p_text(p: float) -> str:
    return "< 0.0001" if p < 0.0001 else f"= {format_value(p, 2)}"
