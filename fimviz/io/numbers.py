"""Numbers as people write them: 1,234.5, 1.234,5, £3, (2) and 5%."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.model.types import Floats

_PLAIN = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?$"
_ORNAMENTS = r"[\p{Sc}%'’]|^\s+|\s+$"
_SPACED_THOUSANDS = r" ([0-9]{3})"
_COMMA_THOUSANDS = r"^[+-]?[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3}(\.[0-9]*)?$"
_DECIMAL_COMMA = r"^[+-]?([0-9]+|[0-9]{1,3}(\.[0-9]{3})+),[0-9]+$"
POINT_THOUSANDS = r"^[+-]?[1-9][0-9]{0,2}(\.[0-9]{3})+$"


def parse_numbers(texts: pa.Array) -> Floats:
    """NaN for what is no number. A comma is a decimal sign if any of the texts can be read in no other way."""
    if _points_part_thousands(texts):
        texts = pc.replace_substring(texts, ".", "")
    plain = pc.match_substring_regex(texts, _PLAIN)
    if plain.false_count:
        texts = _undressed(texts)
        plain = pc.match_substring_regex(texts, _PLAIN)
    numbers = pc.if_else(plain, texts, None).cast(pa.float64())
    return np.asarray(numbers.to_numpy(zero_copy_only=False), np.float64)


def parse_quantities(texts: pa.Array) -> Floats:
    """Numbers that may have a unit after them, as in "2 pcs"."""
    return parse_numbers(pc.replace_substring_regex(texts, r"([0-9]) ?\pL+\.?$", r"\1"))


def _points_part_thousands(texts: pa.Array) -> bool:
    """Every point has three digits after it, and 1.250 stands beside 1.250.000 or 980."""
    grouped = pc.match_substring_regex(texts, POINT_THOUSANDS).true_count
    if not grouped or grouped < pc.match_substring_regex(texts, "[0-9][.,][0-9]").true_count:
        return False
    return bool(pc.match_substring_regex(texts, r"^[+-]?[1-9][0-9]{2}$|\.[0-9]{3}\.").true_count)


def _undressed(texts: pa.Array) -> pa.Array:
    texts = pc.utf8_trim_whitespace(
        pc.replace_substring_regex(pc.replace_substring(pc.utf8_normalize(texts, "NFKC"), "−", "-"), _ORNAMENTS, "")
    )
    texts = pc.replace_substring_regex(texts, _SPACED_THOUSANDS, r"\1")
    texts = pc.replace_substring_regex(texts, r"^\((.+)\)$|^(.+)-$", r"-\1\2")
    thousands = pc.match_substring_regex(texts, _COMMA_THOUSANDS)
    decimal = pc.match_substring_regex(texts, _DECIMAL_COMMA)
    if not pc.and_not(decimal, thousands).true_count:
        return pc.if_else(thousands, pc.replace_substring(texts, ",", ""), texts)
    grouped = pc.or_(decimal, pc.match_substring_regex(texts, POINT_THOUSANDS))
    return pc.if_else(grouped, pc.replace_substring(pc.replace_substring(texts, ".", ""), ",", "."), texts)
