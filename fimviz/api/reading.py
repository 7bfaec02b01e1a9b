"""Reading transactions in Python."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from fimviz.io.examples import load_example, named_example
from fimviz.io.options import Layout, ReadOptions
from fimviz.io.reading import read
from fimviz.io.source import Source
from fimviz.model.errors import FimvizError
from fimviz.model.transactions import Transactions


class ReadKeywords(TypedDict, total=False):
    """The fields of `ReadOptions`."""

    layout: Layout | None
    id: str | Sequence[str]
    item: str | Sequence[str]
    quantity: str | None
    status: str | None
    weight: str | None
    ignore: str | Sequence[str]
    drop: str | Sequence[str]
    fill_down: bool | None
    keep_case: bool
    letters: bool
    bins: int
    header: bool | None
    skip_rows: int | None
    separator: str | None
    item_separator: str | None
    sheet: str | None
    encoding: str | None


def read_transactions(source: Source, **options: Unpack[ReadKeywords]) -> Transactions:
    """Transactions from a path, an open file, a pandas or Arrow table, a matrix, or a list or dict of baskets.

    The layout and the part of each column are found from the data, and the result's `notes` say what was done.
    Data with two sensible readings raises `AmbiguousError`, which names the options that pick each.
    The path "example:titanic" gives a built-in example.

    >>> read_transactions([["tea", "jam"], ["Tea"]])
    <Transactions: 2 transactions, 2 items>
    """
    chosen = ReadOptions.of(options)
    if (example := named_example(source)) is not None:
        source = load_example(example.key)
    if not isinstance(source, Transactions):
        return read(source, chosen).db
    if chosen.given():
        raise FimvizError("These transactions are already read; give the options with their source instead.")
    return source
