"""Lines as they are typed in a lecture: `T1: a, b`, `t1 = {a, b}`, `1. a b` or `{a, b}`."""

import re
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.column import BLANKS
from fimviz.io.formats.delimited import after_lines, head_lines, split_lines
from fimviz.io.grid import ColumnGrid
from fimviz.io.layouts.words import COMMENT, role_of, shape_of, sounds_like_title
from fimviz.io.sheet import Dialect, Sheet

FORMAT = "typed lines"
_NUMBERED = r"(?:[A-Za-z]{1,12}[ _#-]?)?[0-9]+"
_SET = r"[{\[(<].*[}\])>][,;.]?"
# In order of preference. Python and Arrow both read these patterns.
_FORMS = (
    rf"^(?:(?P<id>{_NUMBERED}|\w+)\s*(?:[:=,;|]|->|→)?\s*)?(?P<items>{_SET})$",
    r"^(?P<id>[^,;:\t\"|]{1,40}?)\s*[:：]\s*(?P<items>.*)$",
    rf"^(?P<id>{_NUMBERED})(?:\s*(?:=|->|=>|→)\s*|[.)]\s+|\s+[-–—]\s+)(?P<items>.*)$",
    rf"^(?P<id>{_NUMBERED}) +(?P<items>[^\t]*)$",
)
_MOST_HEADINGS = 4


def read_lecture(text: bytes) -> Sheet | None:
    """None unless the lines are of this kind."""
    lines = head_lines(text)
    filled = [at for at, line in enumerate(lines) if line.strip()]
    headings = 0
    while headings < min(_MOST_HEADINGS, len(filled) - 1) and _is_heading(lines[filled[headings]]):
        headings += 1
    body = [lines[at].strip() for at in filled[headings:] if not re.match(COMMENT, lines[at])]
    if not body or not _is_lecture(body):
        return None
    skipped = filled[headings]
    dialect = Dialect(FORMAT, ("id", "items"), head_lines=skipped, layout="baskets")
    return Sheet(
        split_labelled(after_lines(text, skipped)), dialect, {"title above the data": headings} if headings else {}
    )


def split_labelled(text: bytes | memoryview) -> ColumnGrid:
    lines = pc.utf8_trim(split_lines(text), BLANKS)
    lines = pc.if_else(pc.match_substring_regex(lines, f"^{COMMENT}"), "", lines)
    parts = pc.coalesce(*(pc.extract_regex(lines, form) for form in (*_FORMS, "^(?P<id>)(?P<items>.*)$")))
    return ColumnGrid(pa.Table.from_struct_array(parts))


def _is_heading(line: str) -> bool:
    words = re.findall(r"[^\W_]+", line)
    named = sum(role_of(word) in ("basket", "item", "id", "customer") for word in words)
    numbered = any(re.match(form, line) for form in _FORMS[:1]) or re.match(rf"{_NUMBERED}\b", line)
    return not numbered and (sounds_like_title(line) or 2 * named > len(words) or not words)


def _is_lecture(lines: Sequence[str]) -> bool:
    matches = [next(filter(None, (re.match(form, line) for form in _FORMS[:3])), None) for line in lines]
    found = [match for match in matches if match and _is_label(match)]
    if len(found) >= 0.75 * len(lines):
        ids = [match["id"] for match in found if match["id"]]
        return len(set(ids)) == len(ids) or all(shape_of(label) in ("whole", "code") for label in ids)
    # With only a space after the label, the commas between the items must show that it is one.
    spaced = [re.match(_FORMS[3], line) for line in lines]
    labels = {match["id"] for match in spaced if match and not re.match(r"[,;|]", match["items"])}
    return len(labels) == len(lines) > 1 and any("," in line for line in lines)


def _is_label(match: re.Match[str]) -> bool:
    """Not the hour of 10:30, the start of a link, or the first cell of a CSV row."""
    line, label = match.string, match["id"] or ""
    if match.re.pattern == _FORMS[0]:
        one_set = not re.search(r"[}\])>]\s*[,;\t]", match["items"].rstrip(",;."))
        return one_set and (not label or shape_of(label) in ("whole", "code") or "{" in line)
    return not re.match(r".*?\d:\d\d(?:\D|$)|\w+://", line[: len(label) + 4]) or shape_of(label) == "code"
