"""A dataclass field whose table may be made at first use."""

from collections.abc import Callable

import pyarrow as pa


class LazyTable:
    """Takes a table, None, or a function that gives either, and always reads as a table or None."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: type | None = None) -> pa.Table | None:
        if instance is None:
            return None
        value = vars(instance)[self.name]
        if callable(value):
            value = vars(instance)[self.name] = value()
        return value

    def __set__(self, instance: object, value: pa.Table | Callable[[], pa.Table | None] | None) -> None:
        vars(instance)[self.name] = value
