"""fimviz multilevel"""

from pathlib import Path
from typing import Annotated

from typer import Option

from fimviz.cli.generalised import MaxLen, RulesAt
from fimviz.cli.output import Output, note, terminal_progress
from fimviz.cli.reading import File, Reading
from fimviz.cli.thresholds import Limit
from fimviz.model.names import counted
from fimviz.model.types import DEFAULT_LIMIT
lazy from fimviz.api.generalised import mine_multilevel

_EACH_LEVEL = "Once for all levels, or once for each from the top down."


def command(
    file: File,
    reading: Reading,
    output: Output,
    min_support: Annotated[list[str] | None, Option(metavar="SHARE", help=f"Such as 1%. {_EACH_LEVEL}")] = None,
    min_count: Annotated[list[int] | None, Option(metavar="N", help=f"In transactions. {_EACH_LEVEL}")] = None,
    taxonomy: Annotated[
        Path | None, Option(metavar="FILE", help="Items and their categories; by default the data's own columns.")
    ] = None,
    column: Annotated[list[str] | None, Option(metavar="NAME", help="A column of categories. Repeatable.")] = None,
    keep_unplaced: Annotated[bool, Option("--keep-unplaced", help="Keep an item with no parent at the top.")] = False,
    level: Annotated[int | None, Option(metavar="N", help="Mine one level, 1 being the top; by default all.")] = None,
    min_confidence: RulesAt = None,
    tolerance: Annotated[
        str, Option(metavar="SHARE", help="A rule this close to its ancestor's prediction is marked predicted.")
    ] = "20%",
    drill: Annotated[str | None, Option(metavar="RULE", help="List the children of 'snacks -> drinks'.")] = None,
    max_len: MaxLen = None,
    limit: Limit = DEFAULT_LIMIT,
) -> None:
    """Mine itemsets or rules at one level of a taxonomy, or across its levels."""
    db = reading.read(file)
    with terminal_progress("Mining") as progress:
        found = mine_multilevel(
            db,
            taxonomy,
            columns=column or (),
            keep_unplaced=keep_unplaced,
            level=level,
            min_support=min_support,
            min_count=min_count,
            min_confidence=min_confidence,
            tolerance=tolerance,
            drill_into=drill,
            max_len=max_len,
            limit=limit,
            progress=progress,
        )
    output.write(found.to_arrow())
    note(f"{counted(len(found), 'itemset' if min_confidence is None and drill is None else 'rule')}.")
