"""fimviz constrained"""

from typing import Annotated

from typer import Option

from fimviz.cli.generalised import Attributes, MaxLen, RulesAt
from fimviz.cli.output import Output, note, terminal_progress
from fimviz.cli.reading import File, Reading
from fimviz.cli.thresholds import Limit, Support
from fimviz.model.names import counted
from fimviz.model.types import DEFAULT_LIMIT
lazy from fimviz.analysis.generalised.constraints import Constraint
lazy from fimviz.api.generalised import mine_constrained
lazy from fimviz.io.item_tables import with_attributes


def command(
    file: File,
    where: Annotated[
        list[str],
        Option(metavar="BOUND", help="Such as 'sum(price) <= 10'; also min, max, mean and variance. Repeatable."),
    ],
    support: Support,
    reading: Reading,
    output: Output,
    attributes: Attributes = None,
    min_confidence: RulesAt = None,
    max_len: MaxLen = None,
    limit: Limit = DEFAULT_LIMIT,
) -> None:
    """Mine itemsets or rules under bounds on an item attribute, such as price."""
    db = reading.read(file)
    db = db if attributes is None else with_attributes(db, attributes)
    count = support.count(db.total)
    for text in where:
        note(Constraint.parse(text, db, db.item_counts >= count).verdict)
    with terminal_progress("Mining") as progress:
        found = mine_constrained(
            db, where, min_count=count, min_confidence=min_confidence, max_len=max_len, limit=limit, progress=progress
        )
    output.write(found.to_arrow())
    note(f"{counted(len(found), 'itemset' if min_confidence is None else 'rule')}.")
