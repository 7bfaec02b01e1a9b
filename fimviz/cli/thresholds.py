"""The threshold options."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from fimviz.model.thresholds import resolve_min_count

MinConfidence = Annotated[str, Option(metavar="SHARE", help="Least confidence of a rule, such as 0.8 or 80%.")]
Limit = Annotated[int, Option(min=1, metavar="N", help="Refuse a result of more rows than this.")]


@dataclass(frozen=True)
class Support:
    min_support: Annotated[
        str | None, Option(metavar="SHARE", help="Least share of the transactions, such as 0.01 or 1%.")
    ] = None
    min_count: Annotated[int | None, Option(metavar="N", help="Least number of transactions.")] = None

    def count(self, total: int) -> int:
        return resolve_min_count(total, self.min_support, self.min_count)
