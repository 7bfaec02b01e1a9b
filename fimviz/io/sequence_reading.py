"""Any source of sequences: an SPMF file, a log, transactions with their customers and times, or nested lists."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fimviz.io.examples import load_example, named_example
from fimviz.io.options import ReadOptions
from fimviz.io.reading import read
from fimviz.io.sequence_logs import choose_columns, sequences_of
from fimviz.io.sheets import as_file, open_sheet
from fimviz.io.source import NamedBytes, Source, decode
from fimviz.io.spmf_sequences import is_spmf, parse_spmf
from fimviz.io.times import DateOrder
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted, listed
from fimviz.model.sequences import Sequences
from fimviz.model.transactions import Transactions, find_items

_TABLE_SUFFIXES = (".parquet", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


class Log(NamedTuple):
    """Which columns of a log make the sequences. What is left unset is found from the columns' names."""

    customer: str | None = None
    time: Sequence[str] = ()
    date_order: DateOrder | None = None


def read_any(source: Source, log: Log, options: ReadOptions) -> tuple[Sequences, list[str]]:
    """The sequences, and sentences on how they were read."""
    if log.date_order not in (None, "day-first", "month-first"):
        raise FimvizError(f"There is no date order {log.date_order!r}; choose day-first or month-first.")
    if isinstance(source, Sequences):
        return source, []
    if isinstance(source, list | tuple):
        return Sequences.from_lists([map(_element, sequence) for sequence in source]), []
    if example := named_example(source):
        source = load_example(example.key)
    if isinstance(source, Transactions):
        return _from_visits(source, log)
    file = as_file(source)
    if file and log.customer is None and (sequences := read_spmf(file, options)):
        return sequences, [f"Read {counted(len(sequences), 'sequence')} in SPMF's format."]
    return _from_log(file or source, log, options)


def read_spmf(file: NamedBytes, options: ReadOptions) -> Sequences | None:
    """None for a file of any other format."""
    file = file.unpacked()
    if file.suffix in _TABLE_SUFFIXES:
        return None
    text = decode(file.data, options.encoding)[0].decode()
    return _without(parse_spmf(text), options.drop) if is_spmf(text) else None


def _element(element: object) -> list[str]:
    return list(map(str, element)) if isinstance(element, list | tuple | set | frozenset) else [str(element)]


def _without(sequences: Sequences, unwanted: Sequence[str]) -> Sequences:
    dropped = find_items(sequences.labels, unwanted)
    return sequences.project(tuple(item for item in range(len(sequences.labels)) if item not in dropped))


def _from_log(source: Source, log: Log, options: ReadOptions) -> tuple[Sequences, list[str]]:
    sheet = open_sheet(source, replace(options, layout="long"))
    customer, time = choose_columns(sheet.names, log.customer, log.time)
    customer, *time = (sheet.names[sheet.find(name)] for name in (customer, *time))
    visits, report = read(source, replace(options, layout="long", id=(customer, *time)))
    sequences, notes = _from_visits(visits, Log(customer, time, log.date_order))
    return sequences, [*notes, *report.notes]


def _from_visits(visits: Transactions, log: Log) -> tuple[Sequences, list[str]]:
    if visits.row_attributes is None:
        raise FimvizError("These transactions have no customers and times; read a log that has both.")
    names = visits.row_attributes.column_names
    customer, time = choose_columns(names, log.customer, log.time)
    if unknown := [name for name in (customer, *time) if name not in names]:
        raise FimvizError(f"There is no column {unknown[0]!r}; the columns are {listed([*map(repr, names[:12])])}.")
    sequences = sequences_of(visits, customer, time, log.date_order)
    visit_count = counted(len(sequences.lists.elements), "visit")
    return sequences, [
        f"Read {counted(len(sequences), 'sequence')} of {visit_count}: one for each {customer}, by {listed(time)}."
    ]
