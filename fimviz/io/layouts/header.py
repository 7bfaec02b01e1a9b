"""Which of the first rows are titles, and whether the next one names the columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fimviz.io.layouts.words import is_matrix, role_of, shape_of, sounds_like_title, stem_of
from fimviz.io.options import AmbiguousError, Choice, ReadOptions

Row = Sequence[str]
Rows = Sequence[Row]

HEAD_ROWS = 400
_MOST_TITLES = 40
_TYPED_ROWS, _TYPED_COLUMNS = 40, 60
# Bounds on the chance that a row of data would share no value with the rows below it.
_SURELY_HEADER, _SURELY_DATA = 0.05, 0.15
_ID_ROLES = ("basket", "customer", "id", "row number")


@dataclass(frozen=True)
class Top:
    """The data starts at row `start`, below the `titles` and the `header`."""

    start: int
    header: tuple[str, ...]
    titles: tuple[str, ...]


def find_top(rows: Rows, options: ReadOptions) -> Top:
    places = [at for at, row in enumerate(rows) if any(row) and at >= (options.skip_rows or 0)]
    if not places:
        return Top(len(rows), (), ())
    lines = [[cell.casefold() for cell in rows[at]] for at in places]
    first = 0 if options.skip_rows is not None else _count_titles(lines, places)
    row, body, at = lines[first], lines[first + 1 :], places[first]
    titles = tuple(" ".join(_filled(title)) for title in rows[:at] if any(title))
    if not (_decide_header(row, body, options) if options.header is None else options.header):
        return Top(at if titles else 0, (), titles)
    return Top(at + 1, ("", *rows[at]) if _has_row_names(row, body) else tuple(rows[at]), titles)


def _filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def _has_row_names(header: Row, body: Rows) -> bool:
    """R leaves the column of row names out of the header."""
    longer = all(len(row) == len(header) + 1 for row in body) and any(row[-1] for row in body)
    return longer and len({row[0] for row in body}) == len(body) > 1 and role_of(header[0]) not in _ID_ROLES


def _count_titles(lines: Rows, places: Sequence[int]) -> int:
    most = min(_MOST_TITLES, len(lines) - 1)
    gaps = [at for at in range(1, len(places)) if places[at] > places[at - 1] + 1]
    # From below, as the second of two titles also stands out from the columns under it.
    for at in reversed(range(1, most)):
        header, body = lines[at], lines[at + 1 :]
        above = all(_could_be_title(row, header, at in gaps) and not _recurs(row[:1], body) for row in lines[:at])
        if above and _is_header(header, body) and (len(body) > 1 or _names_columns(header)):
            return at
    count = 0
    while count < most and _is_lone_title(lines[count], lines[count + 1 :], set_off=gaps == [count + 1]):
        count += 1
    return count


def _could_be_title(row: Row, header: Row, set_off: bool) -> bool:
    cells = _filled(row)
    if len(cells) == 1 or cells[0].endswith(":"):
        return True
    differs = set_off or len(cells) < len(_filled(header)) or sounds_like_title(cells[0])
    return differs and (_names_columns(header) or not _names_columns(row))


def _is_lone_title(row: Row, body: Rows, set_off: bool) -> bool:
    """With no header below it, a title must stand out: a lone cell may well be a basket of one item."""
    cells = _filled(row)
    stands_out = sounds_like_title(cells[0]) or (set_off and len(cells) == 1 and " " in cells[0] and len(body) > 3)
    return stands_out and not _recurs(cells, body) and (len(cells) == 1 or not _is_header(row, body))


def _decide_header(row: Row, body: Rows, options: ReadOptions) -> bool:
    named = (*options.id, *options.item, *options.ignore, options.quantity, options.status, options.weight)
    if any(name and not name.isdecimal() and name.casefold() in row for name in named):
        return True
    if not body:
        return _names_columns(row) and (all(map(role_of, row)) or role_of(row[0]) in _ID_ROLES)
    if _is_evident_header(row, body):
        return True
    if options.layout in ("table", "one-hot"):
        return not _recurs_below(row, body) and any(shape_of(cell) in ("text", "code") for cell in row)
    chance = 1.0 if options.layout == "baskets" else _chance_of_data(row, body)
    if options.layout is None and _SURELY_HEADER <= chance < _SURELY_DATA:
        choices = [
            Choice("It names the columns of a table", replace(options, header=True, layout="table")),
            Choice("It is a basket like the others", replace(options, header=False, layout="baskets")),
        ]
        raise AmbiguousError(
            f"The first row ({', '.join(row[:4])}) may name the columns or be a basket.", choices, options
        )
    return chance < _SURELY_HEADER


def _is_header(row: Row, body: Rows) -> bool:
    return _is_evident_header(row, body) or _chance_of_data(row, body) < _SURELY_HEADER


def _is_evident_header(row: Row, body: Rows) -> bool:
    # Files that were joined end to end repeat their header.
    others = [other for other in body if other != row]
    if not others:
        return False
    by_name = (_names_columns(row) or _is_series(row, others)) and not _is_like_body(row, others)
    return by_name or _heads_typed_column(row, others)


def _names_columns(row: Row) -> bool:
    """Half of the cells are usual names of columns, and one of them is not merely a word like "date" or "size"."""
    roles = [role_of(cell) or role_of(stem_of(cell) or "?") if cell != "n" else None for cell in _filled(row)]
    telling = any(role in (*_ID_ROLES, "item", "item code", "quantity", "frequency") for role in roles)
    return telling and 2 * sum(map(bool, roles)) >= len(roles)


def _is_series(row: Row, body: Rows) -> bool:
    """V1, V2, V3 or 0, 1, 2, over the full width."""
    cells = _filled(row)
    stems = [stem for stem in map(stem_of, cells) if stem is not None]
    if len(row) < max(map(len, body)) or len(stems) < max(2, len(cells) - 1) or len(set(stems)) > 1:
        return False
    return bool(stems[0]) or any(cells == [str(start + at) for at in range(len(cells))] for start in (0, 1))


def _is_like_body(row: Row, body: Rows) -> bool:
    """Its cells turn up again as data, or are numbered as the data is: I1, I2 above I3, I4."""
    stems = {stem_of(cell) for cell in row} - {None}
    numbered_alike = any(stem_of(cell) in stems for other in body[:_TYPED_ROWS] for cell in other[1:] or other)
    if numbered_alike or stems == {""}:
        return numbered_alike
    return _recurs_below(row, body) or (not all(map(role_of, row)) and _recurs(row, body))


def _recurs(cells: Row, body: Rows) -> bool:
    wanted = set(_filled(cells))
    return any(not wanted.isdisjoint(row) for row in body)


def _recurs_below(row: Row, body: Rows) -> bool:
    return any(name and name == cell for other in body for name, cell in zip(row, other, strict=False))


def _heads_typed_column(row: Row, body: Rows) -> bool:
    """A word stands above a column of numbers, dates, ids, or yes and no."""
    top = body[:_TYPED_ROWS]
    if len(top) > 1 and is_matrix(top) and not is_matrix([row, *top]) and len(row) == len(top[0]):
        return True
    if _recurs_below(row, body) or (len(top) == 1 and not {*map(shape_of, top[0])} <= {"whole", "flag", "blank"}):
        return False
    for at, name in enumerate(row[:_TYPED_COLUMNS]):
        cells = [other[at] for other in top if at < len(other)]
        if len(cells) >= min(2, len(top)) and _stands_out(name, cells, leads=at == 0):
            return True
    return False


def _stands_out(name: str, cells: Row, leads: bool) -> bool:
    shapes = Counter(map(shape_of, cells))
    mostly = max(0.9 * (len(cells) - shapes["blank"]), min(2, len(cells)))
    own = shape_of(name)
    if shapes["whole"] + shapes["number"] + shapes["time"] >= mostly:
        return own in ("text", "code", "flag") or (leads and not name)
    if shapes["flag"] >= mostly:
        # Single letters may be items, unless they pair up or stand among blanks.
        values = set(cells)
        marks = shapes["blank"] or values >= {"y", "n"} or values >= {"t", "f"} or any(len(cell) > 1 for cell in values)
        return bool(marks) and own in ("text", "code")
    return leads and shapes["code"] >= mostly and role_of(name) is not None


def _chance_of_data(row: Row, body: Rows) -> float:
    """In a table whose columns keep to their own values: how likely a row of data is to be new in every column.

    The chance of a new value is estimated by the share of values that occur once (Good and Turing).
    """
    width = len(row)
    worded = width > 1 and all(shape_of(cell) in ("text", "code", "flag") for cell in row[1:])
    if not worded or any(len(other) != width for other in body) or _recurs(row, body):
        return 1.0
    columns = [Counter(other[at] for other in body) for at in range(width)]
    homes = Counter(value for column in columns for value in column if value)
    shared = sum(column[value] for column in columns for value in column if homes[value] > 1)
    repeats = sum(len(set(_filled(other))) < len(_filled(other)) for other in body)
    like_baskets = shared > 0.4 * sum(len(_filled(other)) for other in body) and repeats < 0.2 * len(body)
    if like_baskets or sum(len(column) > 1 for column in columns) < 2:
        return 1.0
    chance = 1.0
    for column in columns:
        chance *= (sum(count == 1 for count in column.values()) + 1) / (len(body) + 1)
    return chance
