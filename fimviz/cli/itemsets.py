"""fimviz itemsets"""

from dataclasses import asdict
from typing import Annotated, Any

from typer import Option
lazy import pyarrow as pa

from fimviz.cli.filters import ItemFilters
from fimviz.cli.method import Method
from fimviz.cli.output import Output, note, terminal_progress
from fimviz.cli.reading import File, Reading
from fimviz.cli.thresholds import Limit, Support
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted
from fimviz.model.types import DEFAULT_LIMIT, Kind
lazy from fimviz.analysis.narrowing import commonest_first
lazy from fimviz.api.itemsets import count_itemsets, mine_itemsets
lazy from fimviz.io.saved import saved_table
lazy from fimviz.results.qualified import caveat_of


def command(
    file: File,
    support: Support,
    *,
    kind: Annotated[Kind, Option(help="Which of the frequent sets to list.")] = "frequent",
    max_len: Annotated[int | None, Option(metavar="N", help="Most items in a set.")] = None,
    filters: ItemFilters,
    top: Annotated[int | None, Option(metavar="K", help="Only the K commonest; needs no threshold.")] = None,
    sizes: Annotated[bool, Option("--sizes", help="Print only how many sets each threshold gives.")] = False,
    limit: Limit = DEFAULT_LIMIT,
    output: Output,
    method: Method,
    reading: Reading,
) -> None:
    """List the frequent, closed or maximal itemsets, or the generators.

    FILE may also be a folder or a quoted glob, which is streamed, or a result saved with -o result.parquet.
    """
    chosen_format = output.chosen_format
    asked: dict[str, Any] = {"kind": kind, "max_len": max_len, "limit": limit, **asdict(support)}
    asked |= reading.options().given()
    if sizes:
        if top is not None or filters != ItemFilters() or method != Method(threads=method.threads):
            raise FimvizError("--sizes counts all sets of a kind with the engine; drop --top, filters and --algorithm.")
        with terminal_progress("Counting") as progress:
            table = count_itemsets(file, **asked, threads=method.threads, progress=progress, on_note=note)
        output.write(pa.Table.from_pandas(table).replace_schema_metadata())
        return
    with terminal_progress("Mining") as progress:
        sets = mine_itemsets(
            file, **asked, **asdict(filters), **asdict(method), top=top, progress=progress, on_note=note
        )
    if chosen_format == "table":
        sets = commonest_first(sets)
    output.write(saved_table(sets) if chosen_format == "parquet" else sets.to_arrow())
    noun = "generator" if sets.kind == "generators" else f"{sets.kind} itemset"
    note(f"{counted(len(sets), noun)} at a count of at least {sets.min_count:,} of {sets.total:,}.")
    if caveat := caveat_of(sets):
        note(caveat)
