"""Tables of itemsets that are not the whole, exact answer, and say so wherever they go."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
lazy import pandas as pd

from fimviz.results.itemsets import Itemsets


@dataclass(frozen=True, eq=False, repr=False)
class Selection(Itemsets):
    """Some of the sets at the threshold, with exact counts: the top few, or those that pass a filter."""

    @property
    def caveat(self) -> str:
        return "These sets were filtered or cut to the top few, so others may reach the same threshold."


@dataclass(frozen=True, eq=False, repr=False)
class Estimate(Itemsets):
    """Sets found in a random sample, with their counts scaled up to the whole data."""

    epsilon: float = field(kw_only=True)
    delta: float = field(kw_only=True)
    sample_size: int = field(kw_only=True)

    @property
    def caveat(self) -> str:
        return (
            f"Approximate, from a sample of {self.sample_size:,}: for any one set, the chance that its support "
            f"is off by more than {self.epsilon:g}, or that it is frequent and missing, is at most {self.delta:g}."
        )

    def __repr__(self) -> str:
        return f"{super().__repr__().removesuffix('>')}. {self.caveat}>"

    def to_arrow(self) -> pa.Table:
        return super().to_arrow().append_column("approximate_within", pa.array(np.full(len(self), self.epsilon)))

    def to_mlxtend(self) -> pd.DataFrame:
        return super().to_mlxtend().assign(approximate_within=self.epsilon)


def caveat_of(result: object) -> str | None:
    """What a reader must be told about this result, if anything."""
    return result.caveat if isinstance(result, Selection | Estimate) else None
