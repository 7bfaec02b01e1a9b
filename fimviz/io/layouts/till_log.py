"""A till log: a line for each item bought, and a key that says which lines belong together."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from fimviz.io.column import Column
from fimviz.io.keys import group_codes, key_columns, share_varying
from fimviz.io.layouts.baskets import list_separator
from fimviz.io.layouts.plan import Columns, Plan
from fimviz.io.layouts.profile import Profile, Survey, positions
from fimviz.io.layouts.returns import choose_quantity, choose_status
from fimviz.io.layouts.words import CLOCK
from fimviz.io.options import Layout
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted, listed

# A few receipts are open over midnight; more than this share of lines means that their numbers are used again.
_STRAY_SHARE = 0.01
_NO_ITEMS = ("quantity", "money", "time", "row number")
_MANY_GAPS = 0.2
_SAMPLED_LINES = 200_000


def is_till_log(survey: Survey) -> bool:
    """Some key repeats, and one column names what was bought."""
    if survey.quantity is not None:
        return True
    keys = _key_candidates(survey)
    if not keys or len(survey.items) > 1:
        return False
    groups, count = group_codes([survey.sheet.column(at) for at in keys[0]])
    if count == survey.sheet.height and not _has_gaps(survey[keys[0][0]]):
        return False
    unexplained, role = _unexplained(survey, keys[0]), survey[keys[0][0]].role
    if survey.items or _item_columns(survey):
        return role != "time" or len(unexplained) < 3
    if role == "basket" and survey.with_role("quantity"):
        return True
    if _are_marks(unexplained) or (survey.with_role("frequency") and role != "basket" and not survey.ids):
        return False
    varying = sum(_varies(survey, column, groups, count) for column in unexplained)
    if survey.ids or role == "basket":
        return varying > 0 and (len(unexplained) < 4 or survey.sheet.height >= 1.5 * count)
    return varying == 1 and len(unexplained) < 4


def ask_if_pairs_are_a_log(survey: Survey, otherwise: Layout) -> None:
    """Two columns of words, such as recipe and ingredient, in which the first repeats but a pair does not."""
    sheet = survey.sheet
    if sheet.width != 2 or len(survey.free) != 2 or sheet.height < 6 or sheet.dialect.nominal:
        return
    owner, item = survey.free
    if not (owner.mostly("text", "code") and item.mostly("text", "code")) or owner.values.keys() & item.values.keys():
        return
    if item.is_unique or not (2 if owner.in_runs else 20) < owner.distinct <= 0.75 * sheet.height:
        return
    if group_codes([sheet.column(0), sheet.column(1)])[1] >= 0.9 * sheet.height:
        raise survey.ask(
            f"Rows share their first cell ({sheet.column(0).text(0)[:40]}), which may name a basket.",
            [
                survey.choice("Rows with the same first cell make a basket", layout="long"),
                survey.choice("Each row is a transaction of two items", layout=otherwise),
            ],
        )


def _item_columns(survey: Survey) -> list[Profile]:
    """A column of yes and no that is called "book" is one item, not the column of items."""
    return [column for column in survey.with_role("item", "item code") if not (column.is_flag and column.shapes)]


def _are_marks(columns: Sequence[Profile]) -> bool:
    return sum(column.is_flag or column.is_numeric for column in columns) > max(3, len(columns) / 2) or all(
        column.is_flag for column in columns
    )


def till_log_plan(survey: Survey) -> Plan:
    key = _choose_key(survey)
    items = survey.items or (_choose_item(survey, key),)
    quantity = choose_quantity(survey, (*key, *items))
    names = survey.sheet.names
    return Plan(
        "long",
        f"lines with the same {listed([names[at] for at in key])} make a basket of "
        f"their {listed([names[at] for at in items])}",
        ids=key,
        items=items,
        quantity=quantity,
        status=choose_status(survey, (*key, *items), quantity),
        weight=survey.weight,
        fills_down=_fills_down(survey, key),
        item_separator=list_separator(survey, survey[items[0]], expected=survey.options.item_separator is not None),
    )


def _has_gaps(key: Profile) -> bool:
    """As merged cells leave it: blanks below an id, and never the same id again on the next line."""
    column = key.sheet.column(key.at)
    blank, codes = column.blank, column.codes
    return bool(blank.any() and not blank[0] and blank[1:][codes[1:] == codes[:-1]].all())


def _fills_down(survey: Survey, key: Columns) -> bool:
    """Ids that stand once each leave no doubt. Where they come again, a blank may as well be an unknown customer."""
    if survey.options.fill_down is not None:
        return survey.options.fill_down
    gapped = [survey[at] for at in key if _has_gaps(survey[at])]
    if not gapped or any(column.is_unique for column in gapped):
        return bool(gapped)
    if survey.sheet.column(gapped[0].at).blank.mean() < _MANY_GAPS:
        return False
    raise survey.ask(
        f"Many lines have no {gapped[0].name}, as if it were written only on the first line of a basket.",
        [
            survey.choice("Such a line belongs to the basket above it", fill_down=True),
            survey.choice("Such a line is left out", fill_down=False),
        ],
    )


def _key_candidates(survey: Survey) -> list[Columns]:
    """The sensible keys: a basket's own number, or else a customer with or without the time."""
    if survey.options.id:
        return [survey.ids] if survey.ids else []
    baskets = [column for column in survey.with_role("basket") if not column.is_flag or column.mostly("whole")]
    if baskets:
        repeating = [column for column in baskets if not column.is_unique] or baskets
        return [key for column in repeating for key in _numbered_again(survey, column)]
    times = positions([column for column in survey.free if column.is_time])[:2]
    owners = survey.with_role("customer") or [column for column in survey.with_role("id") if not column.is_unique]
    owners = owners or [column for column in survey.free[:3] if _is_unnamed_key(column)][:1]
    if not owners and not times and (survey.items or _item_columns(survey)):
        beside = [column for column in survey.free if column.role not in ("item", "item code", "quantity", "money")]
        owners = beside if len(beside) == 1 and beside[0].role != "frequency" else []
    if not owners:
        return [times] if times else []
    return [*((owner.at,) for owner in owners), *((owners[0].at, *times[:end]) for end in range(1, len(times) + 1))]


def _is_unnamed_key(column: Profile) -> bool:
    """Numbers or codes that repeat: in runs, or at the head of a narrow sheet."""
    if column.role == "context" and column.name.casefold() == "name":
        return not column.is_unique
    if column.role not in (None, "row number") or not column.mostly("whole", "code") or column.is_unique:
        return False
    in_runs = column.in_runs and column.distinct > min(1 + column.sheet.height / 100, 20)
    return (in_runs and not column.is_flag) or (column.sheet.width == 2 and column.at == 0)


def _numbered_again(survey: Survey, basket: Profile) -> list[Columns]:
    """Receipt numbers may start again each day, or in each shop."""
    if basket.is_unique:
        return [(basket.at,)]
    key = survey.sheet.column(basket.at)
    days = [column for column in survey.free if column.is_time and not _is_clock(column)][:1]
    parting = [
        column.at
        for column in (*survey.with_role("place"), *days)
        if share_varying(_days(survey.sheet.column(column.at)).codes, key.codes[:_SAMPLED_LINES], len(key.texts))
        > _STRAY_SHARE
    ]
    return [(basket.at, *parting), (basket.at,)] if parting else [(basket.at,)]


def _is_clock(column: Profile) -> bool:
    return bool(_days(column.sheet.column(column.at).sample()).texts.to_pylist() == [""])


def _days(column: Column) -> Column:
    head = Column(column.cells.slice(0, _SAMPLED_LINES))
    return Column(pc.replace_substring_regex(head.texts, f"[T ,]*{CLOCK}$", "").take(head.codes))


def _choose_key(survey: Survey) -> Columns:
    keys = _key_candidates(survey) or _guessed_keys(survey)
    if len(keys) == 1:
        return keys[0]
    fills_down = _fills_down(survey, keys[0])
    by_size: dict[int, Columns] = {}
    for key in keys:
        by_size.setdefault(group_codes(key_columns(survey.sheet, key, fills_down))[1], key)
    if len(by_size) == 1:
        return keys[0]
    choices = [
        survey.choice(
            f"All lines with the same {listed([survey.sheet.names[at] for at in key])} ({counted(size, 'basket')})",
            id=survey.option_names(key),
        )
        for size, key in sorted(by_size.items(), reverse=True)
    ]
    raise survey.ask("The lines of this log can be put into baskets in more than one way.", choices)


def _guessed_keys(survey: Survey) -> list[Columns]:
    """For a log by the user's word, whose columns say nothing."""
    columns = [column for column in survey.free if column.role not in ("item", "item code", "quantity", "money")]
    if not columns or survey.sheet.width < 2:
        raise FimvizError("A till log needs a column that says which lines belong together; name it with --id.")
    return [(column.at,) for column in (columns[:1] if survey.sheet.width == 2 else columns[:6])]


def _unexplained(survey: Survey, key: Columns) -> list[Profile]:
    return [column for column in survey.free if column.at not in key and column.role is None and not column.is_time]


def _varies(survey: Survey, column: Profile, groups: np.ndarray, count: int) -> bool:
    """It changes from line to line of a basket, and is no number if anything else could be the item."""
    is_amount = column.is_numeric and any(
        not other.is_numeric and not other.is_time and not other.mostly("code")
        for other in survey.free
        if other.role is None
    )
    return not is_amount and share_varying(survey.sheet.column(column.at).codes, groups, count) > 0.2


def _choose_item(survey: Survey, key: Columns) -> int:
    columns = [column for column in _item_columns(survey) if column.at not in key]
    if not columns:
        groups, count = group_codes([survey.sheet.column(at) for at in key])
        unexplained = _unexplained(survey, key)
        columns = [column for column in unexplained if _varies(survey, column, groups, count)] or unexplained
    columns = columns or [column for column in survey.free if column.at not in key and column.role not in _NO_ITEMS]
    if not columns:
        raise FimvizError("A till log needs a column of items beside its key; name it with --item.")
    # A value that never comes again numbers the lines.
    columns = [column for column in columns if not (column.mostly("whole") and column.is_unique)] or columns
    # A code and a name that go together are one reading, and the name is the one to show.
    columns.sort(key=lambda column: column.role == "item code" or column.mostly("whole", "code"))
    cells = [survey.sheet.column(column.at) for column in columns]
    # Values are numbered as they first appear, so columns that go together have the same numbers.
    if all(np.array_equal(cells[0].codes, other.codes) for other in cells[1:]):
        return columns[0].at
    choices = [
        survey.choice(f"{column.name} ({counted(column.distinct, 'value')})", item=survey.option_names([column.at]))
        for column in columns[:8]
    ]
    raise survey.ask("More than one column could name the items, and they do not agree.", choices)
