"""fimviz quantitative"""

from typing import Annotated, Literal

from typer import Option

from fimviz.cli.generalised import MaxLen, RulesAt
from fimviz.cli.output import Output, note, terminal_progress
from fimviz.cli.reading import File, Reading
from fimviz.cli.thresholds import Limit, Support
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted, listed
from fimviz.model.types import DEFAULT_LIMIT
lazy from fimviz.analysis.generalised.quantitative import parse_cuts
lazy from fimviz.api.generalised import mine_quantitative


def command(
    file: File,
    support: Support,
    reading: Reading,
    output: Output,
    min_confidence: RulesAt = None,
    column: Annotated[
        list[str] | None, Option(metavar="NAME", help="A column to cut; all by default. Repeatable.")
    ] = None,
    method: Annotated[
        Literal["equal-frequency", "equal-width"], Option(help="How to cut a column into --bins intervals.")
    ] = "equal-frequency",
    cuts: Annotated[
        list[str] | None, Option(metavar="COLUMN=X,Y", help="Your own cut points, such as age=30,50. Repeatable.")
    ] = None,
    max_support: Annotated[
        str, Option(metavar="SHARE", help="Merge neighbouring intervals up to this share; 0 merges none.")
    ] = "50%",
    max_len: MaxLen = None,
    limit: Limit = DEFAULT_LIMIT,
) -> None:
    """Mine itemsets or rules over intervals of numeric columns."""
    typed = dict(map(_typed_cuts, cuts or ()))
    db = reading.read(file)
    note(
        f"For this search the numbers{f' in {listed(column)}' if column else ''} are cut anew, by {method} or at "
        f"--cuts, and neighbours merge up to a support of {max_support}."
    )
    with terminal_progress("Mining") as progress:
        found = mine_quantitative(
            db,
            min_count=support.count(db.total),
            min_confidence=min_confidence,
            columns=column or (),
            method=method,
            bins=reading.bins,
            cuts=typed,
            max_support=max_support,
            max_len=max_len,
            limit=limit,
            progress=progress,
        )
    output.write(found.to_arrow())
    note(f"{counted(len(found), 'itemset' if min_confidence is None else 'rule')}.")


def _typed_cuts(text: str) -> tuple[str, list[float]]:
    column, _, points = text.rpartition("=")
    if not column:
        raise FimvizError(f"--cuts {text!r} names no column; write it like age=30,50.")
    return column.strip(), parse_cuts(points)
