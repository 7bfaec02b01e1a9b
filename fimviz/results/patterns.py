"""A mined table of sequential patterns, kept as their prefix tree."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
lazy import pandas as pd

from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.names import counted
from fimviz.model.sequences import Pattern, SequenceLists
from fimviz.model.types import Bools, Ints
from fimviz.results.frames import to_frame


@dataclass(frozen=True, eq=False, repr=False)
class SequentialPatterns:
    """Pattern i is pattern `parents[i]` (-1 for none) and then `items[i]`, which makes `sizes[i]` items in all.

    The item opens a new element where `opens[i]`, and otherwise joins the last one. Shorter patterns come first.
    """

    parents: Ints
    items: Ints
    opens: Bools
    sizes: Ints
    counts: Ints
    labels: tuple[str, ...]
    total: int
    min_count: int

    def __len__(self) -> int:
        return len(self.counts)

    def __repr__(self) -> str:
        return f"<SequentialPatterns: {counted(len(self), 'pattern')} at count {self.min_count:,} of {self.total:,}>"

    @cached_property
    def patterns(self) -> SequenceLists:
        """Spelt out from the last item back, all patterns at once."""
        bounds = offsets_of(self.sizes)
        items, opens = np.empty(bounds[-1], np.int32), np.empty(bounds[-1], np.bool_)
        nodes: Ints = np.arange(len(self))
        places = bounds[1:] - 1
        while len(nodes):
            items[places], opens[places] = self.items[nodes], self.opens[nodes]
            longer = self.parents[nodes] >= 0
            nodes, places = self.parents[nodes[longer]], places[longer] - 1
        element_bounds = np.append(np.flatnonzero(opens), len(items))
        return SequenceLists(np.searchsorted(element_bounds, bounds), ItemLists(element_bounds, items))

    def to_counts(self) -> dict[Pattern, int]:
        return dict(zip(self.patterns, self.counts.tolist(), strict=True))

    def to_arrow(self) -> pa.Table:
        return pa.table(
            {"sequence": self.patterns.to_arrow(self.labels), "count": self.counts, "support": self.counts / self.total}
        )

    def to_pandas(self) -> pd.DataFrame:
        return to_frame(self.to_arrow())
