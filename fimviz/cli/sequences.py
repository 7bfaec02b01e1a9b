"""fimviz sequences"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from fimviz.cli.generalised import MaxLen
from fimviz.cli.output import Output, note, terminal_progress
from fimviz.cli.reading import File, Reading
from fimviz.cli.thresholds import Limit, Support
from fimviz.model.names import counted
from fimviz.model.types import DEFAULT_LIMIT
lazy from fimviz.api.sequences import mine_sequences
lazy from fimviz.io.sequence_reading import Log, read_any
lazy from fimviz.model.sequences import Sequences


@dataclass(frozen=True)
class LogColumns:
    customer: Annotated[str | None, Option(metavar="COLUMN", help="Whose sequence a line of a log belongs to.")] = None
    time: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="What orders a sequence. Repeatable: a date, then a time.")
    ] = None
    date_order: Annotated[
        Literal["day-first", "month-first"] | None, Option(help="How to read a date such as 01/02/2024.")
    ] = None

    def read(self, file: Path, reading: Reading) -> Sequences:
        """The file's sequences. How they were read goes to standard error."""
        db, notes = read_any(file, Log(self.customer, self.time or (), self.date_order), reading.options())
        for sentence in notes:
            note(sentence)
        return db


def command(
    file: File,
    support: Support,
    columns: LogColumns,
    reading: Reading,
    output: Output,
    max_len: MaxLen = None,
    limit: Limit = DEFAULT_LIMIT,
    threads: Annotated[int | None, Option(min=1, metavar="N", help="All cores by default.")] = None,
) -> None:
    """Mine sequential patterns from a customer, time and item log, or an SPMF file."""
    db = columns.read(file, reading)
    with terminal_progress("Mining") as progress:
        count = support.count(len(db))
        found = mine_sequences(db, min_count=count, max_len=max_len, limit=limit, threads=threads, progress=progress)
    output.write(found.to_arrow())
    note(f"{counted(len(found), 'pattern')} in at least {count:,} of {counted(len(db), 'sequence')}.")
