"""The columns of a till log that show a line to be no purchase: a quantity, or a word such as Return."""

import re

import numpy as np

from fimviz.io.layouts.plan import Columns
from fimviz.io.layouts.profile import Profile, Survey
from fimviz.io.layouts.words import RETURNS, SALES
from fimviz.io.options import NONE

_MOST_STATUSES = 12
_STATUS_NAME = re.compile("type|status|kind|state|action|flag|void|refund|return")


def _may_show_returns(column: Profile) -> bool:
    """Counts under a name that is not known, or prices, of which a minority are below zero."""
    priced = column.role == "money" and not re.search("discount|profit|tax|vat", column.name.casefold())
    if not (column.is_numeric if priced else column.role is None and column.mostly("whole")):
        return False
    numbers = column.sheet.column(column.at).numbers
    return bool(0 < np.count_nonzero(numbers < 0) < np.count_nonzero(numbers > 0))


def choose_quantity(survey: Survey, used: Columns) -> int | None:
    if survey.options.quantity is not None:
        return survey.quantity
    counts = [column for column in survey.with_role("frequency") if not column.name.casefold().startswith("weight")]
    amounts = [
        column for column in survey.with_role("money") if column.name.casefold() == "amount" and column.mostly("whole")
    ]
    found = [
        column
        for column in survey.with_role("quantity") or counts or amounts
        if np.isfinite(survey.sheet.column(column.at).sample().quantities).any()
    ]
    if found:
        return found[0].at
    for column in survey.free:
        if column.at not in used and _may_show_returns(column):
            (name,) = survey.option_names([column.at])
            raise survey.ask(
                f"The numbers in {column.name} go below zero, so some lines may be returns.",
                [
                    survey.choice("A line of zero or less is no purchase", quantity=name),
                    survey.choice("Every line counts", quantity=NONE),
                ],
            )
    return None


def choose_status(survey: Survey, used: Columns, quantity: int | None) -> int | None:
    """Beside Sale, the word Return leaves no doubt. Beside Single, it may be a ticket that was bought."""
    if survey.options.status is not None:
        return survey.status
    columns = [
        column
        for column in survey.free
        if column.at not in (*used, quantity) and column.role is None and len(column.values) <= _MOST_STATUSES
    ]
    marking = {column: word for column in columns if (word := _marked_purchases(column, quantity))}
    selling = [column for column in columns if not SALES.isdisjoint(map(str.lower, column.values))]
    for column, word in marking.items():
        if column not in selling:
            (name,) = survey.option_names([column.at])
            raise survey.ask(
                f"Some lines have {word!r} in {column.name}.",
                [
                    survey.choice("Such a line is no purchase", status=name),
                    survey.choice("Every line counts", status=NONE),
                ],
            )
    # A stream's later blocks may hold the returns that this sample lacks.
    return next((column.at for column in (*marking, *selling)), None)


def _marked_purchases(column: Profile, quantity: int | None) -> str | None:
    """The word that marks as a return some line whose quantity does not."""
    if not _STATUS_NAME.search(column.name.casefold()) and RETURNS.isdisjoint(map(str.lower, column.values)):
        return None
    cells = column.sheet.column(column.at)
    marked = cells.is_among(RETURNS)
    if marked.any() and quantity is not None:
        marked &= ~(column.sheet.column(quantity).quantities <= 0)
    return cells.text(int(marked.argmax())) if marked.any() else None
