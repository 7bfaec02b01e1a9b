"""fimviz measures"""

from typing import Annotated

from typer import Option

from fimviz.cli.output import Output
lazy from fimviz.api.judging import measure_table


def command(
    table: Annotated[
        str, Option(metavar="F11,F10,F01,F00", help="The counts of both sides, A only, B only and neither.")
    ],
    output: Output,
    measure: Annotated[list[str] | None, Option(metavar="KEY", help="Print only this measure. Repeatable.")] = None,
) -> None:
    """Every measure of the rule A → B, from its 2x2 table."""
    output.write_object(measure_table(table, measures=measure))
