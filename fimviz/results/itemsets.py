"""A mined table of itemsets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
lazy import pandas as pd

from fimviz.model.item_lists import ItemLists
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Ints, Itemset, Kind
from fimviz.results.frames import frozensets, to_frame


@dataclass(frozen=True, eq=False, repr=False)
class Itemsets:
    """The sets of one `kind`, of at most `max_len` items, held by at least `min_count` of `total` transactions."""

    sets: ItemLists
    counts: Ints
    labels: tuple[str, ...]
    total: int
    min_count: int
    kind: Kind = "frequent"
    max_len: int | None = None

    @classmethod
    def from_counts(
        cls,
        counts: Mapping[Itemset, int],
        db: Transactions,
        min_count: int,
        kind: Kind = "frequent",
        max_len: int | None = None,
    ) -> Itemsets:
        ordered = sorted(counts, key=lambda itemset: (len(itemset), itemset))
        values = np.array([counts[itemset] for itemset in ordered], np.int64)
        return cls(ItemLists.of(ordered), values, db.labels, db.total, min_count, kind, max_len)

    def __len__(self) -> int:
        return len(self.counts)

    def __repr__(self) -> str:
        return f"<Itemsets: {counted(len(self), 'set')} ({self.kind}) at count {self.min_count:,} of {self.total:,}>"

    def take(self, which: Ints | Bools) -> Itemsets:
        return replace(self, sets=self.sets.take(which), counts=self.counts[which])

    def to_counts(self) -> dict[Itemset, int]:
        return dict(zip(self.sets, self.counts.tolist(), strict=True))

    def to_arrow(self) -> pa.Table:
        return pa.table(
            {"items": self.sets.to_arrow(self.labels), "count": self.counts, "support": self.counts / self.total}
        )

    def to_pandas(self) -> pd.DataFrame:
        return to_frame(self.to_arrow())

    def to_mlxtend(self) -> pd.DataFrame:
        """The frame that mlxtend's `apriori(..., use_colnames=True)` returns."""
        return pd.DataFrame({"support": self.counts / self.total, "itemsets": frozensets(self.sets, self.labels)})
