"""What the folds of partition and sampling share: the data's table, and the look of a verdict."""

from fimviz.analysis.speedups.verdicts import BorderVerdict, Verdict
from fimviz.model.names import Names
from fimviz.model.transactions import Transactions
from fimviz.scenes.status import Status
from fimviz.scenes.storyboard import Table
from fimviz.textbook.rows import rows_of


def status_of(verdict: Verdict) -> Status:
    if isinstance(verdict, BorderVerdict):
        return Status.FLAGGED if verdict.frequent else Status.INFREQUENT
    return Status.FREQUENT if verdict.frequent else Status.FAILED


def list_rows(table: Table, db: Transactions, short: Names, *leading: int) -> None:
    for row in rows_of(db):
        weight = f" ×{row.weight:,}" if row.weight != 1 else ""
        table.put((*leading, row.position), *leading, row.name, short.itemset(row.items) + weight)
