"""fimviz aggregates"""

from typing import Annotated

from typer import Option

from fimviz.cli.generalised import Attributes
from fimviz.cli.output import Output, note, terminal_progress
from fimviz.cli.reading import File, Reading
from fimviz.cli.thresholds import Limit, Support
from fimviz.model.names import counted
from fimviz.model.types import DEFAULT_LIMIT
lazy from fimviz.api.generalised import mine_aggregates


def command(
    file: File,
    target: Annotated[str, Option(metavar="QUANTITY", help="A numeric column, or one such as 'sum(price)'.")],
    support: Support,
    reading: Reading,
    output: Output,
    where: Annotated[
        list[str] | None, Option(metavar="CONDITION", help="Such as 'sum(price of wine, beer) > 50'. Repeatable.")
    ] = None,
    attributes: Attributes = None,
    max_len: Annotated[int, Option(min=0, metavar="N", help="Most items in a rule; 0 tests --where alone.")] = 2,
    limit: Limit = DEFAULT_LIMIT,
) -> None:
    """Find where the mean or sum of a quantity differs from the rest, and test the difference."""
    db = reading.read(file)
    with terminal_progress("Mining") as progress:
        found = mine_aggregates(
            db,
            target,
            where=where or (),
            attributes=attributes,
            min_support=support.min_support,
            min_count=support.min_count,
            max_len=max_len,
            limit=limit,
            progress=progress,
        )
    output.write(found.to_arrow())
    note(
        f"{counted(len(found), 'rule')} on the {found.total:,} of {db.total:,} transactions that have a {found.target}."
    )
    if len(found):
        note(f"The clearest: {found.sentence(0)}")
