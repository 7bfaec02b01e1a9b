"""The rows of the data that bear a pattern out, and those that break a rule."""

import numpy as np
import pyarrow as pa

from fimviz.analysis.typed import Pattern
from fimviz.model.transactions import Transactions
from fimviz.model.types import Ints


def matching_and_breaking(db: Transactions, pattern: Pattern) -> tuple[Ints, Ints]:
    candidates = db.rows_holding(pattern.antecedent)
    complete = db.rows.take(candidates).how_many_of(pattern.consequent) == len(pattern.consequent)
    return candidates[complete], candidates[~complete]


def rows_table(db: Transactions, rows: Ints) -> pa.Table:
    """The weight is a column only where rows have one."""
    columns = {
        "row": rows + 1 if db.row_ids is None else db.row_ids.take(rows),
        "items": db.rows.take(rows).to_arrow(db.labels),
    }
    weighted = np.any(db.weights != 1)
    return pa.table(columns | ({"weight": db.weights[rows]} if weighted else {}))
