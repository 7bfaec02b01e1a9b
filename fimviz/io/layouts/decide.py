"""Which layout a sheet has. The rules are tried in a fixed order, and the options overrule each."""

from dataclasses import replace

from fimviz.io.layouts import baskets, till_log
from fimviz.io.layouts.plan import Plan
from fimviz.io.layouts.profile import Profile, Survey
from fimviz.io.layouts.wide import wide_plan
from fimviz.io.layouts.words import is_matrix, shape_of
from fimviz.io.options import ReadOptions
from fimviz.io.sheet import Sheet
from fimviz.model.errors import FimvizError

_HEAD_ROWS = 200


def decide(sheet: Sheet, options: ReadOptions) -> Plan:
    survey = Survey(sheet, options)
    layout = options.layout or sheet.dialect.layout
    if layout == "long":
        plan = till_log.till_log_plan(survey)
    elif layout == "baskets":
        plan = _basket_plan(survey)
    elif layout:
        plan = wide_plan(survey)
    else:
        plan = _headed_plan(survey) if sheet.has_header else _bare_plan(survey)
    for option, column in (("--quantity", survey.quantity), ("--status", survey.status)):
        if column is not None and plan.layout != "long":
            raise FimvizError(f"{option} is for a till log, but the layout is {plan.layout}; leave it out.")
    return replace(plan, letters=options.letters)


def _basket_plan(survey: Survey) -> Plan:
    sheet = survey.sheet
    if sheet.has_header and (series := baskets.find_series(survey)) and not survey.items:
        return baskets.spread_plan(survey, series)
    spread = baskets.spread_plan(survey)
    columns = spread.name_columns(sheet.width)
    if sheet.dialect.layout and not sheet.has_header:
        return spread
    if len(columns) == 1:
        return baskets.one_cell_plan(survey, survey[columns[0]])
    if sheet.has_header and not _overflows(sheet) and not survey.items:
        filled = [at for at in columns if not survey[at].is_empty]
        named = [column for column in survey.with_role("item") if all(sheet.heading(at) for at in filled)]
        column = baskets.find_list_column(survey) or (named[0] if len(named) == 1 else None)
        if column or len(filled) == 1:
            return baskets.one_cell_plan(survey, column or survey[filled[0]])
    if not sheet.has_header and len(columns) <= 3 and (column := _lone_list_column(survey)):
        return baskets.one_cell_plan(survey, column)
    return spread


def _lone_list_column(survey: Survey) -> Profile | None:
    """With no header: the last filled column, if it has lists and every row reaches it."""
    filled = [column for column in survey.free if not column.is_empty]
    last = filled[-1] if filled else None
    alone = len([column for column in filled if column.at not in baskets.leading_columns(survey)]) == 1
    return (
        last
        if last and (alone or "" not in last.values) and baskets.list_separator(survey, last, expected=False)
        else None
    )


def _overflows(sheet: Sheet) -> bool:
    """Some row has filled cells past the last named column."""
    named = max((at + 1 for at, name in enumerate(sheet.dialect.header) if name), default=0)
    return sheet.width > named and not sheet.grid.cells(range(named, sheet.width))[1].blank.all()


def _headed_plan(survey: Survey) -> Plan:
    sheet = survey.sheet
    if series := baskets.find_series(survey):
        return baskets.spread_plan(survey, series)
    if _overflows(sheet):
        return _overflowing_plan(survey)
    if sheet.width == 1 or baskets.find_list_column(survey):
        grouped = survey.ids and not survey[survey.ids[0]].is_unique
        return till_log.till_log_plan(survey) if grouped else _basket_plan(survey)
    if till_log.is_till_log(survey):
        return till_log.till_log_plan(survey)
    items = [survey[at] for at in survey.items] or survey.with_role("item", "item code")
    unexplained = [column for column in survey.free if column.role is None and not column.is_time]
    if len(items) == 1 and len(unexplained) < 2 and not items[0].is_flag:
        if survey.with_role("quantity") and survey.row_ids(besides=[items[0].at]):
            return till_log.till_log_plan(survey)
        return baskets.one_cell_plan(survey, items[0])
    if _are_places(survey, items or unexplained):
        return baskets.spread_plan(survey)
    if len(unexplained) == 1 and survey.options.letters:
        return baskets.one_cell_plan(survey, unexplained[0])
    till_log.ask_if_pairs_are_a_log(survey, otherwise="table")
    return wide_plan(survey)


def _are_places(survey: Survey, columns: list[Profile]) -> bool:
    """Columns such as "first" and "second", whose cells are items of one kind."""
    if len(columns) < 2 or any(column.is_numeric or column.is_flag for column in columns[:2]):
        return False
    rows = [
        [row[column.at] for column in columns if column.at < len(row)] for row in survey.sheet.grid.head(_HEAD_ROWS)
    ]
    if all(column.role == "item" for column in columns):
        return baskets.are_basket_rows(rows)
    repeats = any(len(set(filter(None, row))) < len([*filter(None, row)]) for row in rows)
    padded = any(not row[-1] for row in rows if row) and bool(set(columns[0].values) & set(columns[1].values) - {""})
    return not survey.sheet.dialect.nominal and not repeats and padded and baskets.are_basket_rows(rows)


def _overflowing_plan(survey: Survey) -> Plan:
    """`id,items` above rows that run on is a basket file; a table with a stray cell is refused when it is read."""
    sheet = survey.sheet
    last = max((at for at, name in enumerate(sheet.dialect.header) if name), default=0)
    longer = 1 - sheet.column(last + 1).blank.mean()
    if till_log.is_till_log(survey) and longer < 0.3:
        return till_log.till_log_plan(survey)
    if survey[last].role in ("item", "item code", "basket") or longer >= 0.3:
        return baskets.spread_plan(survey)
    return wide_plan(survey)


def _bare_plan(survey: Survey) -> Plan:
    """With no header it is baskets, unless every row has one length and the cells say otherwise."""
    sheet = survey.sheet
    rows = sheet.grid.head(_HEAD_ROWS)
    if survey.quantity is not None:
        return till_log.till_log_plan(survey)
    if len(rows) < 2 or len({len(row) for row in rows}) > 1 or sheet.width < 2:
        return _basket_plan(survey)
    if is_matrix(rows):
        return wide_plan(survey)
    if any(not cell for row in rows for cell in row[:2]):
        return _basket_plan(survey)
    if sheet.width <= 8 and all(map(all, rows)) and _is_bare_log(survey):
        return till_log.till_log_plan(survey)
    till_log.ask_if_pairs_are_a_log(survey, otherwise="baskets")
    return wide_plan(survey) if all(map(all, rows)) and _is_bare_table(survey, rows) else _basket_plan(survey)


def _is_bare_log(survey: Survey) -> bool:
    if not till_log.is_till_log(survey) or baskets.find_list_column(survey):
        return False
    words = [column for column in survey.free if not column.mostly("whole", "number", "time", "code")]
    if survey.ids or len(words) == 1:
        return True
    first = survey[0]
    if words or survey.sheet.width > 2:
        return False
    if first.stems != survey[1].stems:
        return True
    codes = survey.sheet.column(0).codes
    if len(codes) < 6 or (codes[1:] < codes[:-1]).any():
        return False
    raise survey.ask(
        "Each row has two numbers, and the first repeats from row to row.",
        [
            survey.choice("A basket's number and one item", layout="long"),
            survey.choice("A basket of two items", layout="baskets"),
        ],
    )


def _is_bare_table(survey: Survey, rows: list[list[str]]) -> bool:
    """Measurements, or the same letter in several columns of most rows, would be lost as items of a basket."""
    if (
        survey.sheet.dialect.separator == " "
        and all(cell.isdecimal() and cell != "0" for cell in rows[0])
        and len(set(rows[0])) == len(rows[0])
    ):
        return False
    leading = baskets.leading_columns(survey)
    shapes = [shape_of(cell) for cell in rows[0][len(leading) :]]
    numeric = [at for at in range(len(leading), survey.sheet.width) if survey[at].is_numeric]
    measured = any(survey[at].shapes["number"] for at in numeric) or (bool(numeric) and "text" in shapes)
    repeating = sum(len(set(row)) < len(row) for row in rows) >= 0.5 * len(rows)
    return len(rows) >= 5 and (measured or repeating)
