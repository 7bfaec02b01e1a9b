"""fimviz simpson"""

from typing import Annotated

from typer import Option

from fimviz.cli.output import Output, note, terminal_progress
from fimviz.cli.reading import File, Reading
lazy from fimviz.analysis.simpson.stratified import CAUSAL_CAVEAT
lazy from fimviz.api.judging import find_reversals, simpson
lazy from fimviz.io.targets import printable
lazy from fimviz.io.writing import table_bytes, write_text


def command(
    file: File,
    reading: Reading,
    output: Output,
    antecedent: Annotated[list[str] | None, Option(metavar="ITEMS", help="X, the group (A,B; repeatable).")] = None,
    consequent: Annotated[list[str] | None, Option(metavar="ITEMS", help="Y, the outcome.")] = None,
    by: Annotated[str | None, Option(metavar="COLUMN", help="The column, or the item, that makes the strata.")] = None,
    pairs: Annotated[bool, Option("--pairs", help="In a search, also try antecedents of two items.")] = False,
    top: Annotated[int, Option(min=1, metavar="N", help="How many findings a search lists.")] = 20,
) -> None:
    """Check a rule for Simpson's paradox, or search for reversals.

    Whichever of --antecedent, --consequent and --by is left out is searched for.
    """
    db = reading.read(file)
    if antecedent and consequent and by is not None:
        result = simpson(db, antecedent, consequent, by)
        verdict = f"Verdict: {result.verdict}. {result.sentence}"
        if output.chosen_format in ("json", "jsonl"):
            output.write_object(result.to_dict())
        elif output.chosen_format == "table":
            write_text(f"{table_bytes(result.to_arrow(), 'table').decode()}\n{printable(verdict)}\n", output.path)
        else:
            output.write(result.to_arrow())
            note(verdict)
    else:
        with terminal_progress("Searching") as progress:
            found = find_reversals(db, antecedent or (), consequent or (), by, pairs=pairs, top=top, progress=progress)
        output.write(found.to_arrow())
        note(found.summary)
    note(CAUSAL_CAVEAT)
