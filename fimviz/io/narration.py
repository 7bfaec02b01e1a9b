"""A trace as a table, made as the algorithm runs."""

from collections.abc import Iterable, Iterator
from itertools import islice

import pyarrow as pa

from fimviz.model.names import Names
from fimviz.trace import Cost, Event, Grain

_BATCH_ROWS = 2_000
_SCHEMA = pa.schema(
    {
        "step": pa.int64(),
        **dict.fromkeys(("grain", "event", "line", "sentence"), pa.string()),
        **dict.fromkeys(Cost._fields, pa.int64()),
    }
)


def narration(events: Iterable[Event], names: Names, grain: Grain, brief: bool) -> pa.RecordBatchReader:
    """A row for each step of this size or larger, with the costs so far. A `brief` table has the sentences only."""
    schema = pa.schema([_SCHEMA.field("step"), _SCHEMA.field("sentence")]) if brief else _SCHEMA
    rows = _rows(events, names, grain, brief)
    batches = iter(lambda: list(islice(rows, _BATCH_ROWS)), [])
    return pa.RecordBatchReader.from_batches(schema, (pa.RecordBatch.from_pylist(batch, schema) for batch in batches))


def _rows(events: Iterable[Event], names: Names, grain: Grain, indented: bool) -> Iterator[dict[str, object]]:
    cost = Cost()
    for step, event in enumerate(events, 1):
        cost = cost.plus(event.cost)
        if event.grain <= grain:
            yield {
                "step": step,
                "grain": event.grain.name.lower(),
                "event": type(event).__name__,
                "line": event.line,
                "sentence": "  " * event.grain * indented + event.narrate(names),
                **cost._asdict(),
            }
