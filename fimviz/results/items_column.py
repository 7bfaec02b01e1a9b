"""The pandas column that holds lists of items: Arrow's dictionary-encoded lists, made to behave like lists of text."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

_BATCH = 10_000


class ItemsDtype(pd.ArrowDtype):
    def __str__(self) -> str:
        # `to_parquet` stores this word, and `read_parquet` fails on the name of any Arrow list type.
        return "object"

    @classmethod
    def construct_array_type(cls) -> type[ExtensionArray]:
        return ItemsArray


class ItemsArray(pd.arrays.ArrowExtensionArray):
    """pandas keeps this class for what it derives from the column, such as lengths, so it asks what it holds."""

    @property
    def dtype(self) -> pd.ArrowDtype:
        arrow_type = self.__arrow_array__().type
        return (ItemsDtype if pa.types.is_nested(arrow_type) else pd.ArrowDtype)(arrow_type)

    def __iter__(self) -> Iterator[Any]:
        if not isinstance(self.dtype, ItemsDtype):
            return super().__iter__()
        lists = self.__arrow_array__()
        batches = (lists.slice(start, _BATCH).cast(_decoded(lists.type)) for start in range(0, len(lists), _BATCH))
        return chain.from_iterable(batch.to_pylist() for batch in batches)

    def to_numpy(self, *options: Any, **named: Any) -> NDArray[Any]:
        """Python lists, as iteration gives. Arrays would print, and go to CSV, without commas."""
        if not isinstance(self.dtype, ItemsDtype):
            return super().to_numpy(*options, **named)
        return np.fromiter(self, object, len(self))

    def argsort(self, *options: Any, **named: Any) -> NDArray[Any]:
        """Arrow cannot sort lists."""
        if not isinstance(self.dtype, ItemsDtype):
            return super().argsort(*options, **named)
        return pd.arrays.NumpyExtensionArray(self.to_numpy()).argsort(*options, **named)

    def _explode(self) -> tuple[ExtensionArray, NDArray[Any]]:
        """Plain text, since pandas can neither sort an Arrow dictionary nor use `.str` on it."""
        items, lengths = super()._explode()  # type: ignore[misc]  # a documented hook that the stubs lack
        if pa.types.is_dictionary(items.dtype.pyarrow_dtype):
            items = pd.array(items.__arrow_array__().cast(pa.string()), dtype="str")
        return items, lengths


def _decoded(arrow_type: pa.DataType) -> pa.DataType:
    if pa.types.is_dictionary(arrow_type):
        return arrow_type.value_type
    return pa.large_list(_decoded(arrow_type.value_type)) if hasattr(arrow_type, "value_type") else arrow_type
