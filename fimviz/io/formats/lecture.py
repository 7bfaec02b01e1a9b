"""Lines as they are typed in a lecture: `T1: a, b`, `t1 = {a, b}`, `1. a b` or `{a, b}`."""

import re
from collections.abc import Sequence
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.column import BLANKS
from fimviz.io.formats.delimited import after_lines, head_lines, split_lines
from fimviz.io.grid import ColumnGrid
from fimviz.io.layouts.words import COMMENT, role_of, shape_of
from fimviz.io.sheet import Dialect, Sheet

FORMAT = "typed lines"
_NUMBERED = r"(?:[A-Za-z]{1,12}[ _#-]?)?[0-9]+"
# Python and Arrow both read these patterns.
_SET = rf"^(?:(?P<id>{_NUMBERED}|\w+)\s*(?:[:=,;|]|->|→)?\s*)?(?P<items>[{{\[(<].*[}}\])>][,;.]?)$"
_COLON = r"^(?P<id>[^,;:\t\"|]{1,40}?)\s*[:：]\s*(?P<items>(?:[^:].*)?)$"
_MARKED = rf"^(?P<id>{_NUMBERED})(?:\s*(?:=|->|=>|→)\s*|[.)]\s+|\s+[-–—]\s+)(?P<items>.*)$"
_BULLET = r"^(?P<id>)[-*•]\s+(?P<items>.*)$"
_SPACED = rf"^(?P<id>{_NUMBERED}) +(?P<items>[^\t,;|][^\t]*)$"
_BARE = r"^(?P<id>)(?P<items>.*)$"
_REMARK = rf"(?i:{COMMENT}|min(?:imum)?[ _.-]*(?:sup|conf)[a-z_ ]*[:=]\s*[0-9.])"
# D = {{a, b}, {b}} or T1 = {a, b}; T2 = {b}, all on one line.
_SET_OF_SETS = re.compile(rb"\A\s*(?:\w+\s*=\s*)?\{\s*(\{.*\})\s*\}\s*\Z", re.DOTALL)
_BETWEEN_SETS = re.compile(rb"(?<=\})[,;]? *(?=(?:\w+ *[:=] *)?\{)")
_LONGEST_TYPED = 100_000
_MOST_TITLES = 4


def read_lecture(text: bytes) -> Sheet | None:
    """None unless the lines are of this kind."""
    if len(text) < _LONGEST_TYPED:
        text = _BETWEEN_SETS.sub(b"\n", _SET_OF_SETS.sub(rb"\1", text))
    lines = [line.strip() for line in head_lines(text)]
    places = [at for at, line in enumerate(lines) if line and not re.match(_REMARK, line)]
    filled = [lines[at] for at in places]
    for titles in range(min(_MOST_TITLES + 1, len(filled))):
        body = filled[titles:]
        if not _is_heading(body[0]) and (not titles or len(body) > 1) and (_are_labelled(body) or _are_spaced(body)):
            dialect = Dialect(
                FORMAT, ("id", "items"), tuple(filled[:titles]), head_lines=places[titles], layout="baskets"
            )
            return Sheet(split_labelled(after_lines(text, dialect.head_lines)), dialect)
        if "," in body[0] and not _is_heading(body[0]) and (titles or len(body) < 2 or not _label_of(body[1])):
            break
    return None


def split_labelled(text: bytes | memoryview) -> ColumnGrid:
    lines = pc.utf8_trim(split_lines(text), BLANKS)
    lines = pc.if_else(pc.match_substring_regex(lines, f"^{_REMARK}"), "", pc.utf8_rtrim(lines, ".;。"))
    parts = pc.coalesce(*(pc.extract_regex(lines, form) for form in (_SET, _COLON, _MARKED, _BULLET, _SPACED, _BARE)))
    return ColumnGrid(pa.Table.from_struct_array(parts))


def _is_heading(line: str) -> bool:
    """Such as "TID: items"."""
    words = re.findall(r"[^\W_]+", line)
    return all(role_of(word) or word.lower() in ("of", "list", "bought") for word in words) and "{" not in line


def _label_of(line: str) -> str | None:
    """The line's label, "" for a bare set or a bullet, or None. 10:30, a link and a row of CSV have no label."""
    if found := re.match(_SET, line):
        label = found["id"] or ""
        one_set = not re.search(r"[}\])>]\s*[,;\t]", found["items"].rstrip(",;."))
        if one_set and (not label or shape_of(label) in ("whole", "code") or "{" in line):
            return label
    if found := re.match(_COLON, line):
        timed = re.match(r".*\d:\d\d(?:\D|$)|\w+://", line[: len(found["id"]) + 4]) and shape_of(found["id"]) != "code"
        return None if timed else found["id"]
    found = re.match(_MARKED, line) or re.match(_BULLET, line)
    return found["id"] if found else None


def _are_labelled(lines: Sequence[str]) -> bool:
    """The labels differ, as the `size` of `size:S` would not. A line here and there may lack one."""
    labels = [_label_of(line) for line in lines]
    ids = [label for label in labels if label]
    distinct = len(set(ids)) == len(ids) or all(shape_of(label) in ("whole", "code") for label in ids)
    return labels[0] is not None and labels.count(None) <= 0.25 * len(lines) and distinct


def _are_spaced(lines: Sequence[str]) -> bool:
    """With only a space after it, a label must count the lines, and commas must part the items."""
    labels = [found["id"] for line in lines if (found := re.match(_SPACED, line))]
    if len(set(labels)) < max(2, len(lines)) or not any("," in line for line in lines):
        return False
    numbers = [int(label) for label in labels if label.isdecimal() and len(label) < 20]
    return len({after - before for before, after in pairwise(numbers)}) < 2
