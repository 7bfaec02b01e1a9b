"""Result columns as pandas holds them."""

from collections.abc import Sequence

import pyarrow as pa
lazy import pandas as pd

from fimviz.model.item_lists import ItemLists
lazy from fimviz.results.items_column import ItemsArray


def to_frame(table: pa.Table) -> pd.DataFrame:
    """Lists of items stay in Arrow's memory; numbers become NumPy columns."""
    columns = {
        name: ItemsArray(column) if pa.types.is_nested(column.type) else column.to_numpy()
        for name, column in zip(table.column_names, table.columns, strict=True)
    }
    return pd.DataFrame(columns, copy=False)


def frozensets(lists: ItemLists, labels: Sequence[str]) -> list[frozenset[str]]:
    return [frozenset(map(labels.__getitem__, itemset)) for itemset in lists]
