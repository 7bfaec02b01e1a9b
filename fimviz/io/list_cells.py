"""A whole basket in one cell: `a,b`, `a;b`, `{a, b}` or `['a', 'b']`."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.grid import RaggedGrid

BRACKETED = r"(?s)^(?:(?:frozenset|set|list|array|c)\(\s*)?[\[{(<](.*?)[\]})>]\)?[,;.]?$|^(?:frozen)?set\(\)$"
_BRACKETED_CALL = r"(?s)^c\((.*)\)$"
_SIGNS = ";|,\n，、\t"
_QUOTED = r"""u?'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\""""
_IN_QUOTES, _ANY_SIGN = re.compile(rf"(?<!\w)(?:{_QUOTED})"), re.compile(f"[{_SIGNS}]")
# The quantities of {'tea': 2, 'jam': 0}.
_NOT_BOUGHT = r"""(?:'[^']*'|"[^"]*"): ?(?:0(?:\.0+)?|-[0-9.]+)(?:,|$)"""
_BOUGHT = r"""(['"]): ?[0-9.]+(,|$)"""
_PARTING = "\x1f"


def find_item_separator(texts: Iterable[str]) -> str:
    """The sign that the most cells have outside quotes, or "" if none has any."""
    bare = [_IN_QUOTES.sub("q", text).rstrip(",;") for text in filter(_ANY_SIGN.search, texts)]
    holding = {sign: sum(sign in text for text in bare) for sign in _SIGNS}
    best = max(holding, key=holding.__getitem__)
    return best if holding[best] else ""


def split_texts(texts: pa.Array, separator: str) -> RaggedGrid:
    """The items of each text."""
    texts = pc.replace_substring_regex(pc.replace_substring_regex(texts, _BRACKETED_CALL, r"\1"), BRACKETED, r"\1")
    texts = pc.replace_substring_regex(pc.replace_substring_regex(texts, _NOT_BOUGHT, ""), _BOUGHT, r"\1\2")
    texts = pc.if_else(pc.equal(texts, "∅"), "", texts)
    if not pc.match_substring_regex(texts, r"""(?:^|[\s,;|])u?['"]""").true_count:
        return RaggedGrid.of_lists(pc.split_pattern(texts, separator))
    # NumPy prints a list with no commas, so a closing quote ends an item too.
    sign = rf"\x{{{ord(separator):x}}}"
    item = rf"\s*(?:(?:{_QUOTED})(?:\s*{sign}|\s+|$)|([^{sign}]*)(?:{sign}|$))"
    grid = RaggedGrid.of_lists(
        pc.split_pattern(pc.replace_substring_regex(texts, item, rf"\1\2\3{_PARTING}"), _PARTING)
    )
    return _unescaped(grid) if pc.match_substring(texts, "\\").true_count else grid


def split_letters(texts: pa.Array) -> RaggedGrid:
    letters = pc.replace_substring_regex(pc.utf8_normalize(texts, "NFC"), r"[\s,;|{}\[\]()]|(.)", rf"\1{_PARTING}")
    return RaggedGrid.of_lists(pc.split_pattern(letters, _PARTING))


def _unescaped(grid: RaggedGrid) -> RaggedGrid:
    texts = pa.array([_unescape(text) for text in grid.values.texts.to_pylist()], pa.string())
    return RaggedGrid.of_lists(pa.LargeListArray.from_arrays(grid.offsets, texts.take(grid.values.codes)))


def _unescape(text: str) -> str:
    with suppress(ValueError):
        return str(json.loads('"' + text.replace("\\'", "'") + '"')).encode().decode()
    return text
