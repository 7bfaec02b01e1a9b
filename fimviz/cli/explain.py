"""fimviz explain"""

from typing import Annotated

from typer import Argument

from fimviz.cli.filters import RuleFilters
from fimviz.cli.output import Output
from fimviz.cli.reading import File, Reading
from fimviz.cli.thresholds import Support
lazy from fimviz.api.explanation import explain
lazy from fimviz.io.targets import printable
lazy from fimviz.io.writing import write_text


def command(
    file: File,
    pattern: Annotated[str, Argument(metavar="PATTERN", help='An itemset, A,B, or a rule, "A,B -> C".')],
    support: Support,
    filters: RuleFilters,
    reading: Reading,
    output: Output,
) -> None:
    """Say why an itemset or a rule is in the result, or missing from it."""
    answer = explain(reading.read(file), pattern, **vars(support), **vars(filters))
    if output.chosen_format == "table":
        write_text("".join(f"{printable(line)}\n" for line in [*answer.reasons, answer.advice] if line), output.path)
    else:
        output.write_object(answer.to_dict())
