"""The options that narrow a result. Their names are those of the Python filters."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from fimviz.model.types import Kind


def _items(help_text: str) -> object:
    return Option(metavar="ITEMS", help=help_text)


@dataclass(frozen=True)
class ItemFilters:
    require: Annotated[list[str] | None, _items("Keep what holds all of these items (A,B; repeatable).")] = None
    exclude: Annotated[list[str] | None, _items("Keep what holds none of these items.")] = None
    min_len: Annotated[int | None, Option(metavar="N", help="Least number of items.")] = None


@dataclass(frozen=True)
class Confidence:
    min_confidence: Annotated[
        str | None, Option(metavar="SHARE", help="Least confidence, such as 50%. By default 0.8, or a saved result's.")
    ] = None


@dataclass(frozen=True)
class RuleFilters(ItemFilters, Confidence):
    max_len: Annotated[int | None, Option(metavar="N", help="Most items, both sides of a rule together.")] = None
    kind: Annotated[Kind, Option(help="Keep what comes from an itemset of this kind.")] = "frequent"
    consequent: Annotated[list[str] | None, _items("Keep rules whose consequent is exactly these items.")] = None
    max_consequent: Annotated[int | None, Option(metavar="N", help="Most items in the consequent.")] = None
    require_antecedent: Annotated[list[str] | None, _items("The antecedent holds all of these.")] = None
    exclude_antecedent: Annotated[list[str] | None, _items("The antecedent holds none of these.")] = None
    require_consequent: Annotated[list[str] | None, _items("The consequent holds all of these.")] = None
    exclude_consequent: Annotated[list[str] | None, _items("The consequent holds none of these.")] = None
    min_lift: Annotated[str | None, Option(metavar="LIFT", help="Least lift, such as 1.5.")] = None
    non_redundant: Annotated[
        bool,
        Option("--non-redundant", help="Drop a rule if a more general one, of the same consequent, is as confident."),
    ] = False
    significance: Annotated[
        str | None,
        Option(metavar="LEVEL", help="Keep rules that pass Fisher's test at this level, with Bonferroni's correction."),
    ] = None
