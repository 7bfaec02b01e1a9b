"""fimviz rules"""

from typing import Annotated, Any

from typer import Option

from fimviz.cli.filters import RuleFilters
from fimviz.cli.method import Method
from fimviz.cli.output import Output, note, terminal_progress
from fimviz.cli.reading import File, Reading
from fimviz.cli.thresholds import Limit, Support
from fimviz.model.names import counted
from fimviz.model.types import DEFAULT_LIMIT
lazy from fimviz.api.rules import mine_rules
lazy from fimviz.io.saved import saved_table
lazy from fimviz.measures.catalogue import MEASURES, find_measure


def command(
    file: File,
    support: Support,
    *,
    filters: RuleFilters,
    top: Annotated[int | None, Option(metavar="K", help="Only the K commonest rules; needs no support.")] = None,
    measure: Annotated[list[str] | None, Option(metavar="NAME", help="Add this measure, or all. Repeatable.")] = None,
    sort: Annotated[str | None, Option(metavar="NAME", help="Put the best by this measure first.")] = None,
    limit: Limit = DEFAULT_LIMIT,
    method: Method,
    reading: Reading,
    output: Output,
) -> None:
    """List the association rules."""
    names = [name.strip() for given in [*(measure or ()), sort] if given for name in given.split(",")]
    measures = [found.key for name in names for found in (MEASURES if name == "all" else [find_measure(name)])]
    as_parquet = output.chosen_format == "parquet"
    options: dict[str, Any] = vars(support) | vars(filters) | vars(method) | reading.options().given()
    with terminal_progress("Mining") as progress:
        rules = mine_rules(file, top=top, limit=limit, progress=progress, on_note=note, **options)
    if sort:
        rules = rules.sorted_by(sort)
    table = rules.to_arrow(measures)
    output.write(saved_table(rules, table) if as_parquet else table)
    note(
        f"{counted(len(rules), 'rule')} at a minimum count of {rules.min_count:,} "
        f"and a minimum confidence of {float(rules.min_confidence):g}."
    )
