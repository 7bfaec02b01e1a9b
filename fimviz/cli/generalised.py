"""The options that the commands for generalised rules share."""

from pathlib import Path
from typing import Annotated

from typer import Option

RulesAt = Annotated[
    str | None, Option(metavar="SHARE", help="List rules of at least this confidence, instead of itemsets.")
]
MaxLen = Annotated[int | None, Option(min=1, metavar="N", help="Most items in a set, a rule or a pattern.")]
Attributes = Annotated[Path | None, Option(metavar="FILE", help="A table of items and their values, such as prices.")]
