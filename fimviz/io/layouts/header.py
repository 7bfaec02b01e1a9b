"""Which of the first rows are titles, and whether the next names the columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fimviz.io.layouts.words import role_of, shape_of, sounds_like_title, stem_of
from fimviz.io.options import AmbiguousError, Choice, ReadOptions

Rows = Sequence[Sequence[str]]

HEAD_ROWS = 400
_MOST_TITLES = 12
_TYPED_ROWS, _TYPED_COLUMNS = 40, 60
# Bounds on the chance that a row of data would share no value with the rows below it.
_SURELY_HEADER, _SURELY_DATA = 0.05, 0.15
_NAMING_ROLES = ("basket", "customer", "id", "item", "item code")


@dataclass(frozen=True)
class Top:
    """The data starts at row `start`, below the `titles` and the `header`."""

    start: int
    header: tuple[str, ...]
    titles: tuple[str, ...]

    @property
    def dropped(self) -> dict[str, int]:
        return {"title above the data": len(self.titles)} if self.titles else {}


def find_top(rows: Rows, options: ReadOptions) -> Top:
    filled = [at for at, row in enumerate(rows) if any(row) and at >= (options.skip_rows or 0)]
    if not filled:
        return Top(len(rows), (), ())
    lines = [[cell.casefold() for cell in rows[at]] for at in filled]
    first = 0 if options.skip_rows is not None else _count_titles(lines, filled)
    has_header = options.header
    if has_header is None:
        has_header = _is_asked_for(lines[first], options) or _decide_header(lines[first], lines[first + 1 :], options)
    at = filled[first]
    titles = tuple(" ".join(_filled(row)) for row in rows[:at] if any(row))
    return Top(at + 1, tuple(rows[at]), titles) if has_header else Top(at if titles else 0, (), titles)


def _filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell]


def _count_titles(lines: Rows, places: Sequence[int]) -> int:
    for at in range(1, min(_MOST_TITLES, len(lines) - 1)):
        set_off = places[at] > places[at - 1] + 1
        if all(_could_be_title(row, lines[at], set_off) for row in lines[:at]) and _is_header(
            lines[at], lines[at + 1 :]
        ):
            return at
    count = 0
    while count < min(_MOST_TITLES, len(lines) - 1) and _is_lone_title(lines[count], lines[count + 1 :]):
        count += 1
    return count


def _could_be_title(row: Sequence[str], header: Sequence[str], set_off: bool) -> bool:
    cells = _filled(row)
    if len(cells) == 1 or cells[0].endswith(":"):
        return True
    fewer = len(cells) < len(_filled(header))
    return (set_off or fewer or sounds_like_title(cells[0])) and (_names_columns(header) or not _names_columns(row))


def _is_lone_title(row: Sequence[str], body: Rows) -> bool:
    """With no header below it, a title must say what it is: a lone cell may well be a basket of one item."""
    cells = _filled(row)
    says_so = sounds_like_title(cells[0]) or (len(cells) <= 8 and " " not in "".join(cells) and _in_words(cells, body))
    return says_so and not _is_header(row, body, by_name_only=True) and not _recurs(cells, body)


def _in_words(cells: Sequence[str], body: Rows) -> bool:
    """A title that was cut at its spaces, above rows of numbers or letters."""
    short = all(len(cell) < 3 or shape_of(cell) in ("whole", "code") for row in body[:_TYPED_ROWS] for cell in row)
    wordy = len(cells) != len(body[0]) or len({len(row) for row in body}) > 1
    return short and wordy and sounds_like_title(" ".join(cells))


def _is_asked_for(row: Sequence[str], options: ReadOptions) -> bool:
    named = (*options.id, *options.item, *options.ignore, options.quantity, options.weight)
    return any(name and not name.isdecimal() and name.casefold() in row for name in named)


def _decide_header(row: Sequence[str], body: Rows, options: ReadOptions) -> bool:
    if not body:
        return len(_filled(row)) > 0 and all(role_of(cell) for cell in row) and _names_columns(row)
    if options.layout == "baskets":
        return _is_header(row, body, by_name_only=True) or _heads_typed_column(row, body)
    if _is_header(row, body):
        return True
    if options.layout in ("table", "one-hot"):
        return not _recurs_below(row, body) and any(shape_of(cell) in ("text", "code") for cell in row)
    if options.layout is None and _chance_of_data(row, body) < _SURELY_DATA:
        raise AmbiguousError(
            f"The first row ({', '.join(row[:4])}) may name the columns or be a basket.",
            [
                Choice("It names the columns of a table", replace(options, header=True, layout="table")),
                Choice("It is a basket like the others", replace(options, header=False, layout="baskets")),
            ],
            options,
        )
    return False


def _is_header(row: Sequence[str], body: Rows, by_name_only: bool = False) -> bool:
    # Files that were joined end to end repeat their header.
    others = [other for other in body if other != row]
    if others and (_names_columns(row) or _is_series(row, others)) and not _is_like_body(row, others):
        return True
    if by_name_only or not others:
        return False
    return _heads_typed_column(row, others) or _chance_of_data(row, body) < _SURELY_HEADER


def _names_columns(row: Sequence[str]) -> bool:
    roles = [role_of(cell) or role_of(stem_of(cell) or "?") for cell in _filled(row)]
    return any(role in _NAMING_ROLES for role in roles) and 2 * sum(map(bool, roles)) >= len(roles)


def _is_series(row: Sequence[str], body: Rows) -> bool:
    """V1, V2, V3 or 0, 1, 2, over the full width."""
    stems = [stem_of(cell) for cell in _filled(row)]
    numbered = [stem for stem in stems if stem is not None]
    full_width = len(row) >= max(map(len, body))
    if not (full_width and len(numbered) >= max(2, len(stems) - 1) and len(set(numbered)) == 1):
        return False
    return bool(numbered[0]) or _filled(row) in ([str(at + start) for at in range(len(stems))] for start in (0, 1))


def _is_like_body(row: Sequence[str], body: Rows) -> bool:
    """Its cells turn up again as data, or are numbered as the data is: I1, I2 above I3, I4."""
    stems = {stem_of(cell) for cell in row} - {None}
    numbered_alike = any(stem_of(cell) in stems for other in body[:_TYPED_ROWS] for cell in other[1:] or other)
    if stems == {""}:
        return numbered_alike
    in_own_column = _recurs_below(row, body)
    return numbered_alike or in_own_column or (not all(map(role_of, row)) and _recurs(_filled(row), body))


def _recurs(cells: Sequence[str], body: Rows) -> bool:
    wanted = set(cells)
    return any(not wanted.isdisjoint(row) for row in body)


def _recurs_below(row: Sequence[str], body: Rows) -> bool:
    return any(name and name == cell for other in body for name, cell in zip(row, other, strict=False))


def _heads_typed_column(row: Sequence[str], body: Rows) -> bool:
    """A word stands above a column of numbers, dates, ids or yes and no."""
    top = body[:_TYPED_ROWS]
    if all(cell in ("0", "1", "") for other in top for cell in other[1:]) and len(row) == len(top[0]) > 1:
        marked = any(cell == "0" for other in top for cell in other[1:])
        if marked and any(cell not in ("0", "1", "") for cell in row[1:]) and len(top) > 1:
            return True
    if _recurs_below(row, body):
        return False
    for at, name in enumerate(row[:_TYPED_COLUMNS]):
        cells = [other[at] for other in top if at < len(other)]
        shapes = [shape for shape in map(shape_of, cells) if shape != "blank"]
        if len(shapes) >= min(2, len(top)) and _stands_out(name, shapes, at == 0):
            return len(top) > 1 or all(shape_of(cell) in ("whole", "flag", "blank") for cell in top[0])
    return False


def _stands_out(name: str, shapes: Sequence[str], leads: bool) -> bool:
    def mostly(*wanted: str) -> bool:
        return sum(shape in wanted for shape in shapes) >= 0.9 * len(shapes)

    own = shape_of(name)
    if mostly("whole", "number", "time"):
        return own in ("text", "code", "flag") or (leads and not name)
    return (mostly("flag") and own in ("text", "code") and len(name) > 1) or (
        leads and mostly("code") and role_of(name) is not None
    )


def _chance_of_data(row: Sequence[str], body: Rows) -> float:
    """In a table whose columns keep to their own values: how likely a row of data is to be new in every column.

    The chance of a new value is estimated by the share of values that occur once (Good and Turing).
    """
    width = len(row)
    if width < 2 or not all(row[1:]) or any(len(other) != width for other in body) or _recurs(_filled(row), body):
        return 1.0
    columns = [Counter(other[at] for other in body) for at in range(width)]
    homes = Counter(value for column in columns for value in column if value)
    shared = sum(column[value] for column in columns for value in column if homes[value] > 1)
    repeats = sum(len(set(_filled(other))) < len(_filled(other)) for other in body)
    if shared > 0.5 * width * len(body) and repeats < 0.2 * len(body):
        return 1.0
    chance = 1.0
    for column in columns:
        chance *= (sum(count == 1 for count in column.values()) + 1) / (len(body) + 1)
    return chance
