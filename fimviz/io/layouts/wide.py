"""A column for each item (one-hot), or for each attribute (a table)."""

from collections.abc import Sequence

import numpy as np

from fimviz.io.layouts.plan import Plan
from fimviz.io.layouts.profile import Profile, Survey, positions
from fimviz.io.layouts.weights import adds_up, find_weight
from fimviz.io.layouts.words import NO, YES, role_of, stem_of
from fimviz.model.errors import FimvizError

# A column of numbers with more different values than this is cut into intervals.
_FEW_NUMBERS = 7
_SURELY_ONE_HOT = 0.8
_SMALL_QUANTITY = 20
_FREE_TEXT = ("note", "notes", "comment", "comments", "remark", "remarks")


def wide_plan(survey: Survey) -> Plan:
    """One-hot if the columns say present or absent; a table if they describe."""
    layout = survey.options.layout or survey.sheet.dialect.layout
    columns = [survey[at] for at in survey.items] or [column for column in survey.free if not _names_row(column)]
    if layout == "table":
        return _table_plan(survey, columns)
    marks = columns if layout and survey.items else _presence_columns(columns, insist=layout == "one-hot")
    marked = set(marks)
    others = [column for column in columns if column not in marked and (column.role is None or _is_nominal(column))]
    if layout == "one-hot":
        return _one_hot_plan(survey, marks, others)
    share = len(marks) / max(1, len(marks) + len(others))
    if len(marks) < min(2, len(columns)) or share <= 0.5 or _are_answers(survey, marks):
        return _table_plan(survey, columns)
    if share >= _SURELY_ONE_HOT:
        return _one_hot_plan(survey, marks, others)
    if survey.sheet.dialect.nominal or survey.with_role("frequency"):
        return _table_plan(survey, columns)
    raise survey.ask(
        f"Columns such as {marks[0].name} say present or absent, but {others[0].name} does not.",
        [
            survey.choice(f"{marks[0].name} is an item where it is present", layout="one-hot"),
            survey.choice("Every column gives items of the form column=value", layout="table"),
        ],
    )


def _is_nominal(column: Profile) -> bool:
    return column.at in column.sheet.dialect.nominal


def _names_row(column: Profile) -> bool:
    """Ids, row numbers, dates and free text are no items."""
    height = column.sheet.height
    names_rows = column.role in ("row number", "basket", "id", "customer") and column.is_unique
    if column.name.casefold() in _FREE_TEXT and not (_is_nominal(column) or column.is_numeric):
        return True
    if _is_nominal(column) or (column.is_flag and not names_rows):
        return False
    if names_rows or column.role in ("row number", "id") or column.mostly("time"):
        return True
    if column.role in ("basket", "customer"):
        return column.mostly("code") or (column.distinct > _FEW_NUMBERS and not _is_sparse(column))
    if column.is_numeric:
        return column.at == 0 and height > 3 and column.counts_rows and not _is_counted(column)
    if column.at == 0 and column.is_unique and not _is_counted(column):
        return height > 3 or column.mostly("code") or column.role is not None
    return height >= 20 and column.distinct > height / 2


def _is_counted(column: Profile) -> bool:
    """The one attribute of a table of frequencies has each value once."""
    sheet = column.sheet
    return sheet.width == 2 and Profile(sheet, 1).role == "frequency"


def _is_sparse(column: Profile) -> bool:
    return bool(np.mean(column.sheet.column(column.at).sample().numbers > 0) <= 0.8)


def _presence_columns(columns: Sequence[Profile], insist: bool) -> list[Profile]:
    """Flags and quantities. An item that every row has looks like any small number, and counts if the others do."""
    numeric = [column for column in columns if column.is_numeric and column.role in (None, "item", "item code")]
    marks = {column for column in columns if _is_flag(column)}
    marks |= {column for column in numeric if insist or _is_sparse(column)}
    if 2 * len(marks) >= len(columns):
        marks |= {column for column in columns if _has_one_faulty_mark(column)}
    if 2 * len(marks) >= len(numeric):
        marks |= {column for column in numeric if _is_small(column)}
    return [column for column in columns if column in marks]


def _is_flag(column: Profile) -> bool:
    describes = column.role == "context" or (column.role is not None and not column.shapes)
    return not describes and (
        column.is_flag or {text.casefold() for text in column.values} <= {"", column.name.casefold()}
    )


def _has_one_faulty_mark(column: Profile) -> bool:
    """Such a column is taken for an item too, so that reading it names the cell."""
    odd = sum(count for text, count in column.values.items() if text not in ("0", "1", ""))
    return odd == 1 and "1" in column.values and column.role is None


def _is_small(column: Profile) -> bool:
    return column.mostly("whole") and not (column.sheet.column(column.at).numbers > _SMALL_QUANTITY).any()


def _are_answers(survey: Survey, marks: Sequence[Profile]) -> bool:
    """Yes, no and unknown are three answers; and a table of counts by yes and no, or by 1, 2 and 3, is about each."""

    def says(column: Profile, words: frozenset[str]) -> bool:
        return not words.isdisjoint(map(str.lower, column.values))

    worded = [column for column in marks if says(column, YES) and says(column, NO)]
    unknown = sum(says(column, frozenset({"?"})) for column in worded)
    counted = survey.weight is not None or survey.with_role("frequency")
    return 2 * unknown >= len(marks) or bool(counted and (worded or not all(column.is_flag for column in marks)))


def _one_hot_plan(survey: Survey, marks: Sequence[Profile], others: Sequence[Profile]) -> Plan:
    if not survey.options.layout:
        _refuse_items_in_rows(survey, marks)
    if not survey.items:
        margins = [column for column in (*marks[:1], *marks[-1:]) if adds_up(column, marks)]
        marks = [column for column in marks if column not in margins]
    weight = find_weight(survey, marks)
    flags = tuple(column.at for column in marks if column.at != weight)
    # Weka and Orange mine every nominal attribute that is declared.
    attributes = positions([column for column in others if _is_nominal(column)])
    return Plan(
        "one-hot",
        "each column is an item, present or absent",
        ids=survey.row_ids(besides=[*flags, *attributes, *positions([c for c in others if c.is_numeric])]),
        flags=flags,
        attributes=attributes,
        weight=weight,
    )


def _refuse_items_in_rows(survey: Survey, marks: Sequence[Profile]) -> None:
    stems = {stem_of(column.name) or "?" for column in marks}
    if survey[0].role == "item" and all(stem == "t" or role_of(stem) == "basket" for stem in stems):
        raise FimvizError(
            f"The columns ({marks[0].name} and on) seem to be transactions and the rows items; swap rows and "
            "columns, or add --layout one-hot if each column is an item."
        )


def _table_plan(survey: Survey, columns: Sequence[Profile]) -> Plan:
    weight = find_weight(survey, columns)
    described = [column for column in columns if column.at != weight]
    bins = survey.options.bins
    return Plan(
        "table",
        "each cell gives an item of the form column=value",
        ids=survey.row_ids(besides=positions(columns)),
        attributes=positions(described),
        binned=positions([column for column in described if bins and _needs_bins(column, bins)]),
        weight=weight,
        bins=bins,
    )


def _needs_bins(column: Profile, bins: int) -> bool:
    if not column.is_numeric or column.is_zero_padded or column.name.casefold().endswith(("zip", "code")):
        return False
    numbers = column.sheet.column(column.at).numbers
    return len(np.unique(numbers[~np.isnan(numbers)])) > (max(bins, _FEW_NUMBERS) if column.mostly("whole") else bins)
