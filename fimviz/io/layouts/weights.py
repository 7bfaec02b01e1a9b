"""The column that says how many transactions a row stands for."""

from collections.abc import Sequence

import numpy as np

from fimviz.io.keys import group_codes
from fimviz.io.layouts.profile import Profile, Survey
from fimviz.io.options import NONE


def find_weight(survey: Survey, described_by: Sequence[Profile]) -> int | None:
    """A column called Freq, or one called count or n in a table that lists each combination once.

    Beside measurements, a column called weight or count is one more of them.
    """
    if survey.options.weight is not None:
        return survey.weight
    counts = [column for column in survey.with_role("frequency") if _holds_counts(survey, column)]
    if len(counts) != 1:
        return None
    column = counts[0]
    others = [other for other in described_by if other is not column]
    if column.name.casefold() == "freq":
        return column.at
    if (
        not others
        or _counts_items(survey, column, others)
        or any(other.is_numeric and other.distinct > 12 for other in others)
    ):
        return None
    distinct = group_codes([survey.sheet.column(other.at) for other in others])[1] == survey.sheet.height
    if distinct and not column.name.casefold().startswith("weight") and not survey.with_role("basket", "customer"):
        return column.at
    raise survey.ask(
        f"The column {column.name} may say how many transactions each row stands for.",
        [
            survey.choice(f"A row counts {column.name} times", weight=column.name),
            survey.choice("A row counts once", weight=NONE),
        ],
    )


def _holds_counts(survey: Survey, column: Profile) -> bool:
    return column.mostly("whole", "number") and bool(np.all(survey.sheet.column(column.at).numbers % 1 == 0))


def _counts_items(survey: Survey, column: Profile, others: Sequence[Profile]) -> bool:
    """It is the size of each basket."""
    rows = survey.sheet.grid.head(50)
    cells = [[row[other.at] for other in others if other.at < len(row) and row[other.at]] for row in rows]
    sizes = [sum(cell.count(",") + cell.count(";") + cell.count("|") + 1 for cell in row) for row in cells]
    return len(set(sizes)) > 1 and sizes == survey.sheet.column(column.at).numbers[:50].tolist()
