"""The column that says how many transactions a row stands for."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from fimviz.io.keys import group_codes
from fimviz.io.layouts.profile import Profile, Survey
from fimviz.io.numbers import POINT_THOUSANDS
from fimviz.io.options import NONE

# A column of numbers with more different values than this measures something.
_FEW_LEVELS = 12
_COMPARED_ROWS = 50


def find_weight(survey: Survey, described_by: Sequence[Profile]) -> int | None:
    """A column called Freq, or one called count or n in a table that lists each combination once.

    Beside measurements, a column called weight or count is one more of them.
    """
    if survey.options.weight is not None:
        return survey.weight
    counts = [column for column in survey.with_role("frequency") if _holds_counts(column)]
    counts = [column for column in counts if not adds_up(column, described_by)]
    if len(counts) != 1:
        return None
    column = counts[0]
    if column.name.casefold() == "freq":
        return column.at
    others = [other for other in described_by if other is not column]
    measured = any(other.is_numeric and other.distinct > _FEW_LEVELS for other in others)
    if not others or measured or _is_basket_size(survey, column, others):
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


def _holds_counts(column: Profile) -> bool:
    """A faulty cell must not turn the counts into items: it is refused when they are read."""
    shapes = column.shapes
    cells = column.sheet.column(column.at)
    numbers = cells.numbers
    whole = int(((numbers % 1 == 0) | cells.where(pc.match_substring_regex(cells.texts, POINT_THOUSANDS))).sum())
    return shapes["whole"] + shapes["number"] > shapes.total() / 2 and whole >= len(numbers) / 2


def adds_up(column: Profile, columns: Sequence[Profile]) -> bool:
    """The column is the margin of a matrix: in each row, the sum of the others or the number that are present."""
    others = [other for other in columns if other is not column]
    totals = column.sheet.column(column.at).sample().numbers
    if len(others) < 2 or len(totals) < 3 or not (totals > 1).any() or len(set(totals)) < 2:
        return False
    cells = np.nan_to_num([column.sheet.column(other.at).sample().numbers for other in others])
    return bool(np.allclose(cells.sum(axis=0), totals) or ((cells > 0).sum(axis=0) == totals).all())


def _is_basket_size(survey: Survey, column: Profile, others: Sequence[Profile]) -> bool:
    rows = survey.sheet.grid.head(_COMPARED_ROWS)
    cells = [[row[other.at] for other in others if other.at < len(row) and row[other.at]] for row in rows]
    sizes = [sum(1 + sum(map(cell.count, ",;|")) for cell in row) for row in cells]
    return len(set(sizes)) > 1 and sizes == survey.sheet.column(column.at).numbers[:_COMPARED_ROWS].tolist()
