"""The options that say how to read a file."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option
lazy import pyarrow as pa

from fimviz.cli.output import note
from fimviz.io.options import Layout, ReadOptions
lazy from fimviz.api.reading import read_transactions
lazy from fimviz.model.transactions import Transactions

File = Annotated[Path, Argument(metavar="FILE", help="The data: a file, - for standard input, or example:titanic.")]


@dataclass(frozen=True)
class Reading:
    layout: Annotated[Layout | None, Option(help="How the file is laid out. Found from the file if not given.")] = None
    id: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="What identifies a transaction, or none. Repeatable.")
    ] = None
    item: Annotated[list[str] | None, Option(metavar="COLUMN", help="Where the items are. Repeatable.")] = None
    quantity: Annotated[
        str | None, Option(metavar="COLUMN", help="A line of zero or less here is no purchase; or none.")
    ] = None
    status: Annotated[
        str | None, Option(metavar="COLUMN", help="A line with Return, Refund or Void here is no purchase; or none.")
    ] = None
    weight: Annotated[str | None, Option(metavar="COLUMN", help="How many transactions a row stands for, or none.")] = (
        None
    )
    ignore: Annotated[list[str] | None, Option(metavar="COLUMN", help="A column of no items. Repeatable.")] = None
    drop: Annotated[list[str] | None, Option(metavar="ITEM", help="An item to leave out. Repeatable.")] = None
    fill_down: Annotated[
        bool | None, Option("--fill-down/--no-fill-down", help="Whether a line with no id takes the one above it.")
    ] = None
    keep_case: Annotated[bool, Option("--keep-case", help="Keep Tea and tea apart.")] = False
    letters: Annotated[bool, Option("--letters", help="Read ACTW as four items.")] = False
    bins: Annotated[int, Option(metavar="N", help="Intervals for a table's numbers; 0 keeps them.")] = ReadOptions.bins
    header: Annotated[bool | None, Option("--header/--no-header", help="Whether a row names the columns.")] = None
    skip_rows: Annotated[int | None, Option(metavar="N", help="Rows of titles to pass over.")] = None
    separator: Annotated[str | None, Option(metavar="SIGN", help="Between cells: a sign, tab or space.")] = None
    item_separator: Annotated[str | None, Option(metavar="SIGN", help="Between items in one cell, or none.")] = None
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook.")] = None
    encoding: Annotated[str | None, Option(metavar="NAME", help="The text encoding, such as cp1252.")] = None

    def options(self) -> ReadOptions:
        return ReadOptions(**vars(self))

    def read(self, file: Path) -> Transactions:
        """The file's transactions. How they were read goes to standard error."""
        keep_arrow_from_loading_pandas()
        db = read_transactions(file, **vars(self))
        for sentence in db.notes:
            note(sentence)
        return db


class _NoPandas:
    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def keep_arrow_from_loading_pandas() -> None:
    """Arrow imports pandas at its first array, to test for its types. That takes longer than reading most files.

    If the import fails it carries on without, and tries again only when a frame is asked for.
    """
    refusal = _NoPandas()
    sys.meta_path.insert(0, refusal)
    try:
        pa.array([])
    finally:
        sys.meta_path.remove(refusal)
