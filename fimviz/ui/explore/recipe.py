"""The Python lines and the command that give the result on the page."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import pyarrow as pa

from fimviz.analysis.settings import Option, Settings
from fimviz.io.options import ReadOptions
from fimviz.io.saved import saved_table
from fimviz.io.targets import Format
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules


@dataclass(frozen=True)
class Recipe:
    """`sort` is None for itemsets, and for rules the measure that ranks them."""

    file: str
    labels: Sequence[str]
    settings: Settings
    sort: str | None = None
    measures: Sequence[str] = ()
    reading: ReadOptions = field(default_factory=ReadOptions)

    @property
    def noun(self) -> str:
        return "rules" if self.sort else "itemsets"

    @property
    def columns(self) -> list[str]:
        """The measures beyond those that every table of rules has."""
        keys = dict.fromkeys([*self.measures, self.sort]) if self.sort else ()
        return [key for key in keys if key not in ("support", "confidence", "lift")]

    def python(self) -> str:
        keywords = [f"{name}={_literal(name, value, self.settings)}" for name, value in self._options().items()]
        keywords += [f"{name}={value!r}" for name, value in self.reading.given().items()]
        arguments = "".join(f"    {argument},\n" for argument in [repr(self.file), *keywords])
        ordered = f".sorted_by({self.sort!r})" if self.sort else ""
        columns = repr(self.columns) if self.columns else ""
        return (
            f"import fimviz\n\n{self.noun} = fimviz.mine_{self.noun}(\n{arguments})\n"
            f"table = {self.noun}{ordered}.to_pandas({columns})"
        )

    def command(self) -> str:
        options: dict[str, Option] = {**self._options(), "measure": self.columns, "sort": self.sort}
        flags = [word for name, value in options.items() for word in _flags(name, value)]
        file = f"./{self.file}" if self.file.startswith("-") else self.file
        return shlex.join(["fimviz", self.noun, file, *flags, *self.reading.flags(), "-o", f"{self.noun}.csv"])

    def _options(self) -> dict[str, Option]:
        names = ["min_count", *(["min_confidence"] if self.sort else []), *self.settings.filters_in_use()]
        return {name: self.settings.option(name, self.labels) for name in names}


def exported_table(result: Itemsets | Rules, recipe: Recipe, format: Format) -> pa.Table:
    if isinstance(result, Rules) and recipe.sort:
        result = result.sorted_by(recipe.sort)
        table = result.to_arrow(recipe.columns)
    else:
        table = result.to_arrow()
    return saved_table(result, table) if format == "parquet" else table


def _literal(name: str, value: Option, settings: Settings) -> str:
    is_decimal = isinstance(getattr(settings, name), Fraction) and "/" not in str(value)
    return str(value) if is_decimal else repr(value)


def _flags(name: str, value: Option) -> list[str]:
    flag = "--" + name.replace("_", "-")
    if value is True:
        return [flag]
    values = value if isinstance(value, list) else [] if value is None else [str(value)]
    return [word for one in values for word in (flag, one)]
