"""A mined table with more columns beside its own."""

from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa
lazy import pandas as pd

from fimviz.model.types import Bools
from fimviz.results.frames import to_frame
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules


@dataclass(frozen=True, eq=False, repr=False)
class Annotated[Table: (Itemsets, Rules)]:
    """Each of `columns` has a value for each row of `found`."""

    found: Table
    columns: Mapping[str, pa.Array]

    def __len__(self) -> int:
        return len(self.found)

    def __repr__(self) -> str:
        return repr(self.found)

    def take(self, mask: Bools) -> Annotated[Table]:
        return Annotated(self.found.take(mask), {name: column.filter(mask) for name, column in self.columns.items()})

    def to_arrow(self) -> pa.Table:
        table = self.found.to_arrow()
        for name, column in self.columns.items():
            table = table.append_column(name, column)
        return table

    def to_pandas(self) -> pd.DataFrame:
        return to_frame(self.to_arrow())
