"""Whole Arrow columns as JSON, as spreadsheet cells, or as text for people. Labels are escaped once each."""

import json
import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.targets import printable

_NEEDS_QUOTES = re.compile(r'[,{}"\\\x00-\x1f]|^\s|\s$|^$')
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def joined(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")


def json_text(column: pa.Array) -> pa.Array:
    """Infinity is "inf" and an undefined number is null, as JSON has neither."""
    if pa.types.is_floating(column.type):
        text = _json_floats(column)
    elif pa.types.is_integer(column.type) or pa.types.is_boolean(column.type):
        text = column.cast(pa.string())
    elif _is_list(column):
        text = joined("[", _join_lists(column, json_text, ","), "]")
    elif pa.types.is_struct(column.type):
        text = json_objects(pa.RecordBatch.from_struct_array(column), "")
    else:
        text = _each_label(column, _quoted)
    return text.fill_null("null") if text.null_count else text


def json_objects(batch: pa.RecordBatch, ending: str) -> pa.Array:
    parts: list[pa.Array | str] = []
    for name, column in zip(batch.schema.names, batch.columns, strict=True):
        parts += [f"{',' if parts else '{'}{_quoted(name)}:", json_text(column)]
    return joined(*parts, "}" + ending)


def spreadsheet_cells(column: pa.Array) -> pa.Array:
    if _is_list(column):
        return _braced(column, str)
    if pa.types.is_struct(column.type):
        return json_text(column)
    if pa.types.is_floating(column.type):
        undefined = pc.is_nan(column)
        column = pc.if_else(undefined, None, column) if undefined.true_count else column
        # A spreadsheet would take -inf for a formula.
        lowest = pc.equal(column, -np.inf)
        return pc.if_else(lowest, "'-inf", column.cast(pa.string())) if lowest.true_count else column
    return column if pa.types.is_primitive(column.type) else _each_label(column, defused)


def defused(text: str) -> str:
    """Text that a spreadsheet will not run."""
    return f"'{text}" if _FORMULA.match(text) else text


def plain_text(column: pa.Array) -> pa.Array:
    if _is_list(column):
        text = _braced(column, printable)
    elif pa.types.is_struct(column.type):
        text = json_text(column)
    elif pa.types.is_floating(column.type):
        text = _short_floats(column)
    elif pa.types.is_primitive(column.type):
        text = column.cast(pa.string())
    else:
        text = _each_label(column, lambda label: printable(label.replace("\n", " ")))
    return text.fill_null("")


def _quoted(label: str) -> str:
    return json.dumps(label, ensure_ascii=False)


def _is_list(column: pa.Array) -> bool:
    return bool(pa.types.is_list(column.type) or pa.types.is_large_list(column.type))


def _json_floats(column: pa.Array) -> pa.Array:
    text = column.cast(pa.string())
    if not pc.is_finite(column).false_count:
        return text
    return pc.if_else(pc.is_nan(column), "null", pc.if_else(pc.is_inf(column), joined('"', text, '"'), text))


def _short_floats(column: pa.Array) -> pa.Array:
    """Four decimals, and more where a small number needs them to show three digits."""
    values = column.to_numpy(zero_copy_only=False).astype(np.float64)
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.maximum(4, 2 - np.floor(np.log10(np.abs(values))))
        rounded = np.round(values * scale) / scale
    shown = np.where(np.isfinite(rounded), rounded, values)
    return pa.array(shown, mask=np.isnan(shown)).cast(pa.string())


def _each_label(column: pa.Array, change: Callable[[str], str]) -> pa.Array:
    coded = column if pa.types.is_dictionary(column.type) else column.cast(pa.string()).dictionary_encode()
    if len(coded.dictionary) > len(coded):
        coded = coded.dictionary_decode().dictionary_encode()
    labels = [None if label is None else change(str(label)) for label in coded.dictionary.to_pylist()]
    return pa.array(labels, pa.string()).take(coded.indices)


def _join_lists(column: pa.Array, write: Callable[[pa.Array], pa.Array], between: str) -> pa.Array:
    offsets = column.offsets.to_numpy()
    values = write(column.values[offsets[0] : offsets[-1]])
    missing = column.is_null() if column.null_count else None
    return pc.binary_join(pa.ListArray.from_arrays(offsets - offsets[0], values, mask=missing), between)


def _braced(column: pa.Array, finish: Callable[[str], str]) -> pa.Array:
    """{a, b}, with quotes round an item that holds a comma, a brace or a quote."""

    def write(values: pa.Array) -> pa.Array:
        if _is_list(values):
            return _braced(values, finish)
        if pa.types.is_struct(values.type):
            return json_text(values)
        return _each_label(values, lambda label: finish(_quoted(label) if _NEEDS_QUOTES.search(label) else label))

    opening, closing = "<>" if pa.types.is_nested(column.type.value_type) else "{}"
    return joined(opening, _join_lists(column, write, ", "), closing)
