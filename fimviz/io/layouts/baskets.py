"""A basket in each row: spread over the cells of the row, or all in one cell."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from fimviz.io.layouts.plan import Columns, Plan
from fimviz.io.layouts.profile import Profile, Survey, positions
from fimviz.io.layouts.weights import find_weight
from fimviz.io.layouts.words import MISSING, PLACEHOLDERS, role_of, shape_of, stem_of
from fimviz.io.list_cells import BRACKETED, find_item_separator
from fimviz.io.options import NONE, separator_sign

_MOST_LEADING = 4
# Rows that start 1, 2, 3 may be baskets of numbers by chance, but not for this long.
_SURELY_NUMBERED = 8


def list_separator(survey: Survey, column: Profile, expected: bool) -> str:
    """What parts the items within this column's cells, or "". An `expected` list needs less evidence."""
    given = survey.options.item_separator
    if given is not None:
        return "" if given == NONE or not expected else separator_sign(given)
    if survey.sheet.column(column.at).holds_lists:
        return ","
    texts = [text for text in column.values if text]
    if not texts or column.mostly("whole", "time") or (column.is_numeric and not expected):
        return ""
    bracketed = all(re.match(BRACKETED, text) for text in texts)
    sign = find_item_separator(texts)
    if sign:
        return sign if expected or bracketed or _look_like_lists(texts, sign) else ""
    if expected and (sign := next((sign for sign in "+/&" if _look_like_lists(texts, sign)), "")):
        return sign
    if expected and _are_spaced_lists(texts, plural=column.name.endswith("s")):
        return " "
    return "," if bracketed and (expected or texts[0][0] in "[{") else ""


def _look_like_lists(texts: list[str], sign: str) -> bool:
    """Lists differ in length and share their parts, as "Smith, John" and "Tea, green" do not."""
    if sum(sign in text for text in texts) < 0.4 * len(texts):
        return False
    lists = [[part.strip() for part in text.split(sign)] for text in texts]
    parts = Counter(part for each in lists for part in each)
    return len(set(map(len, lists))) > 1 and parts.total() >= 1.5 * len(parts)


def _are_spaced_lists(texts: list[str], plural: bool) -> bool:
    """The words of "a b c" turn up in other cells too, as those of "whole milk" seldom do."""
    words = Counter(word for text in texts for word in text.split())
    quoted = any(re.search(r"['\"]\s*[\]})]$", text) for text in texts)
    return words.total() > len(texts) and not quoted and (plural or words.total() >= 1.5 * len(words))


def find_list_column(survey: Survey) -> Profile | None:
    """The one column whose cells hold several items."""
    columns = [survey[at] for at in survey.items] or [column for column in survey.free if not column.is_flag]
    found = [
        column for column in columns if column.role not in ("money", "time") and list_separator(survey, column, False)
    ]
    named = [column for column in found if column.role in ("item", "item code", "basket")]
    if not named and not survey.items and survey.with_role("item", "item code", "quantity"):
        return None
    if len(named or found) > 1 and not survey.items:
        choices = [survey.choice(column.name, item=survey.option_names([column.at])) for column in named or found]
        raise survey.ask("Several columns hold lists, and any of them could be the items.", choices)
    return next(iter(named or found), None)


def one_cell_plan(survey: Survey, column: Profile) -> Plan:
    separator = list_separator(survey, column, expected=True)
    where = f"in the column {column.name}" if survey.sheet.heading(column.at) else "in one cell"
    return Plan(
        "baskets",
        f"each row has its items {where}",
        ids=survey.row_ids(besides=[column.at]),
        items=(column.at,),
        weight=find_weight(survey, [column]),
        item_separator=separator,
    )


def find_series(survey: Survey) -> Columns:
    """Item 1, Item 2 ...: numbered columns that are places in a basket, not questions with answers."""
    stems = Counter(stem for column in survey.free if (stem := stem_of(survey.sheet.heading(column.at))) is not None)
    if not stems:
        return ()
    stem, count = max(stems.items(), key=lambda pair: (role_of(pair[0] or "?") == "item", pair[1]))
    series = [column for column in survey.free if stem_of(survey.sheet.heading(column.at)) == stem]
    if count < 2 or all(column.is_flag for column in series):
        return ()
    rows = [[row[column.at] for column in series if column.at < len(row)] for row in survey.sheet.grid.head(200)]
    if role_of(stem or "?") in ("item", "item code") and not _has_gaps(rows):
        return positions(series)
    return positions(series) if are_basket_rows(rows) else ()


def _has_gaps(rows: list[list[str]]) -> bool:
    """Zeros or holes among numbers, as quantities have and item numbers do not."""
    numbers = all(shape_of(cell) in ("whole", "number", "blank") for row in rows for cell in row)
    return numbers and any("0" in row or any(row[len([*filter(None, row)]) :]) for row in rows)


def are_basket_rows(rows: list[list[str]]) -> bool:
    """A value may stand in any column, and seldom twice in a row."""
    baskets = [[cell for cell in row if shape_of(cell) != "blank"] for row in rows]
    homes = Counter(cell for cell, _ in {(cell, at) for row in rows for at, cell in enumerate(row) if cell})
    cells = sum(map(len, baskets))
    repeats = cells - sum(len(set(basket)) for basket in baskets)
    shared = sum(homes[cell] > 1 for basket in baskets for cell in basket)
    uneven = len(set(map(len, baskets))) > 1 and not any(any(row[len([*filter(None, row)]) :]) for row in rows)
    return repeats <= 0.15 * cells and (shared >= 0.5 * cells or uneven) and not _has_gaps(rows)


def spread_plan(survey: Survey, series: Columns = ()) -> Plan:
    """Items in the `series` columns, or else in all but those that lead each row with an id or a date."""
    sheet = survey.sheet
    named = len(sheet.dialect.header)
    if survey.items or series:
        items, rest = survey.items or series, None if survey.items else named
    else:
        aside = {*survey.ids, *survey.ignored, survey.weight, survey.quantity, *_context_columns(survey)}
        rest = max((at + 1 for at in aside if at is not None), default=0)
        items = tuple(at for at in range(rest) if at not in aside)
    first = next(iter(items), rest or 0)
    used = [*items, *range(sheet.width if rest is None else rest, max(named, first + 1))]
    return Plan(
        "baskets",
        "each row lists its items",
        ids=survey.row_ids(besides=used) if sheet.has_header or first else survey.ids,
        items=items,
        items_from=rest,
        weight=find_weight(survey, [survey[at] for at in used]) if sheet.has_header else survey.weight,
        item_separator=separator_sign(given) if (given := survey.options.item_separator) not in (None, NONE) else "",
        padding=_padding(sheet.grid.head(200), [*items, *range(sheet.width if rest is None else rest, sheet.width)]),
    )


def _padding(rows: list[list[str]], columns: Sequence[int]) -> str:
    """The NaN or 0 that brings rows to one length: it repeats within a row, and no item ever follows it."""
    if len(set(map(len, rows))) > 1:
        return ""
    baskets = [[row[at] for at in columns if at < len(row)] for row in rows]
    pad = next((row[-1] for row in baskets if len(row) > 2 and row[-1] == row[-2]), "")
    if pad.lower() not in PLACEHOLDERS | {"0", "0.0"}:
        return ""
    return pad if all(set(row[row.index(pad) :]) == {pad} for row in baskets if pad in row) else ""


def _context_columns(survey: Survey) -> list[int]:
    if not survey.sheet.has_header:
        return leading_columns(survey)
    aside = [column for column in survey.free if column.role not in (None, "item", "item code")]
    aside = [column for column in aside if column.role != "basket" or column.mostly("whole", "code")]
    if len(aside) == len(survey.free) and survey.sheet.width == len(survey.sheet.dialect.header):
        aside = aside[:-1]
    return [*positions(aside), *leading_columns(survey)]


def leading_columns(survey: Survey) -> list[int]:
    """The first columns, while they hold ids or dates and the cells after them do not."""
    sheet = survey.sheet
    if sheet.dialect.layout or survey.options.id or sheet.height < 2:
        return []
    rows = sheet.grid.head(200)
    leading: list[int] = []
    for at in range(min(_MOST_LEADING, sheet.width - 1)):
        later = [cell for row in rows for cell in row[at + 1 : at + 30] if cell]
        column = survey[at]
        if (
            not later
            or not MISSING.isdisjoint(map(str.lower, column.values))
            or not column.mostly("whole", "code", "time")
        ):
            break
        if not (_is_own_kind(column, later) or (at == 0 and _numbers_rows(survey, rows))):
            break
        leading.append(at)
    return leading


def _is_own_kind(column: Profile, later: list[str]) -> bool:
    """Dates, and numbers before words, are no items. Codes such as B12 must also never turn up later in a row."""
    if column.mostly("time"):
        return True
    if sum(stem_of(cell) in column.stems for cell in later if shape_of(cell) in ("whole", "code")) >= 0.5 * len(later):
        return False
    if column.mostly("whole"):
        return column.counts_rows or (not column.is_zero_padded and column.values.keys().isdisjoint(later))
    one_make = len(column.stems) == 1 or None in column.stems
    return column.is_unique and one_make and column.values.keys().isdisjoint(later)


def _numbers_rows(survey: Survey, rows: list[list[str]]) -> bool:
    """The first cell is like the items, but counts the rows."""
    column = survey[0]
    if not column.counts_rows or survey.sheet.height < 3:
        return False
    if survey.sheet.has_header:
        return True
    if survey.sheet.height >= _SURELY_NUMBERED or [row[0] for row in rows[:2]] == ["100", "200"]:
        return True
    stated = survey.options.layout or survey.sheet.dialect.separator == " "
    if stated or not column.mostly("whole") or np.nanmin(survey.sheet.column(0).numbers) > 1:
        return False
    raise survey.ask(
        f"The first cells ({', '.join(row[0] for row in rows[:3])}) may number the rows or be items.",
        [
            survey.choice("They number the rows", layout="baskets", id=("1",)),
            survey.choice("They are items", id=(NONE,)),
        ],
    )
