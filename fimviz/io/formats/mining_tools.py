"""The text formats of other mining tools: Weka's ARFF, Orange's .tab and .basket, and SPMF."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from fimviz.io.formats.delimited import after_lines, head_lines, split_cells, split_lines
from fimviz.io.grid import RaggedGrid
from fimviz.io.layouts.words import NO, YES
from fimviz.io.sheet import Dialect, Sheet
from fimviz.io.tidy import without_empty_rows
from fimviz.model.errors import FimvizError

SPMF, BASKET = "FIMI or SPMF", "Orange basket"
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{[^}}]*\}}|\w+)", re.IGNORECASE | re.MULTILINE)
_SPARSE_CELL = re.compile(rf"(\d+)\s+({_QUOTED}|[^,}}\s]+)")
_ORANGE_TYPES = re.compile(r"|d|c|s|t|discrete|continuous|string|text|time|basket|\S+( \S+)+")
_ORANGE_FLAGS = re.compile(r"|c|m|i|w|class|meta|ignore|weight|\S+=.*")


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: str

    @property
    def values(self) -> list[str]:
        listing = self.kind[1:-1] if self.kind.startswith("{") else ""
        return [_unquoted(value) for value in re.findall(rf"{_QUOTED}|[^,\s][^,]*", listing)]

    @property
    def is_flag(self) -> bool:
        return all(value.lower() in YES | NO | {"0", "1"} for value in self.values)


def _unquoted(text: str) -> str:
    text = text.strip()
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if text[:1] in ("'", '"') else text


def read_arff(text: bytes) -> Sheet | None:
    if not re.match(rb"(?:\s|%[^\n]*\n)*+@(?:relation|attribute)\b", text, re.IGNORECASE):
        return None
    mark = re.search(rb"^[ \t]*@data\b[^\n]*\n?", text, re.IGNORECASE | re.MULTILINE)
    if mark is None:
        raise FimvizError("The ARFF file has no @data line; add it above the rows.")
    head = text[: mark.end()].decode()
    attributes = [_Attribute(_unquoted(name), kind) for name, kind in _ATTRIBUTE.findall(head)]
    body = re.sub(rb"(?m)^[ \t]*%.*\n?", b"", text[mark.end() :])
    if body.lstrip().startswith(b"{"):
        rows = RaggedGrid.of_rows(_sparse_rows(body.decode(), attributes))
        return Sheet(rows, Dialect("sparse ARFF", layout="baskets"))
    dialect = Dialect(
        "ARFF",
        tuple(attribute.name for attribute in attributes),
        head_lines=head.count("\n"),
        nominal=frozenset(at for at, attribute in enumerate(attributes) if attribute.values),
        set_aside=frozenset(at for at, attribute in enumerate(attributes) if attribute.kind.lower() == "date"),
    )
    quote = '"' if re.search(rb'(?m)(?:^|,)\s*"', body[:100_000]) else "'"
    separator = "," if b"," in body or len(attributes) == 1 else " "
    return without_empty_rows(Sheet(split_cells(body, separator, dialect.head_lines, quote), dialect))


def _sparse_rows(body: str, attributes: Sequence[_Attribute]) -> Iterator[list[str]]:
    """A cell that is left out holds zero, which for a nominal attribute is its first value."""
    flags = [attribute.is_flag for attribute in attributes]
    defaults = {at: attribute.values[0] for at, attribute in enumerate(attributes) if not flags[at]}
    for line in filter(str.strip, body.split("\n")):
        cells = defaults | {int(at): _unquoted(value) for at, value in _SPARSE_CELL.findall(line)}
        if max(cells, default=0) >= len(attributes) or line.count("{") != 1:
            raise FimvizError(f"The ARFF row {line[:40]!r} does not fit the attributes above it; mend or remove it.")
        yield [
            attributes[at].name if flags[at] else f"{attributes[at].name}={value}"
            for at, value in cells.items()
            if value != "?" and not (flags[at] and (value.lower() in NO or re.fullmatch(r"-.*|[0.]+", value)))
        ]


def read_orange_table(text: bytes) -> Sheet | None:
    """Three lines of header: names, types and flags."""
    rows = [
        [cell.strip() for cell in line.split("\t")] for line in text[: 1 << 18].decode(errors="ignore").split("\n")[:3]
    ]
    if len(rows) < 3 or len(rows[0]) < 2 or not all(map(_ORANGE_TYPES.fullmatch, rows[1])):
        return None
    names, kinds, flags = rows
    typed = sum(kind in ("d", "discrete", "continuous", "string") for kind in kinds) >= 2 or "class" in flags
    if not typed or not any(kinds) or not all(map(_ORANGE_FLAGS.fullmatch, flags)):
        return None
    dialect = Dialect(
        "Orange table",
        tuple(names),
        separator="\t",
        head_lines=3,
        nominal=frozenset(at for at, kind in enumerate(kinds) if kind in ("d", "discrete") or " " in kind),
        set_aside=frozenset(at for at, flag in enumerate(flags) if flag in ("m", "meta", "i", "ignore")),
    )
    return Sheet(split_cells(after_lines(text, 3), "\t", 3), dialect)


def split_orange_baskets(text: bytes) -> RaggedGrid:
    """An item may carry a quantity: `milk=2`."""
    grid = RaggedGrid.of_lists(pc.split_pattern(split_lines(text), ","))
    bought = pc.replace_substring_regex(grid.values.cells, r"^.*=\s*(0+\.?0*|-[0-9.]+)\s*$|\s*=\s*[0-9.]+\s*$", "")
    return RaggedGrid.of_lists(pa.LargeListArray.from_arrays(grid.offsets, bought.combine_chunks()))


def read_spmf(text: bytes) -> Sheet | None:
    """Rows of item numbers that carry SPMF's marks. Without any they are plain text, and are read as such."""
    lines = [line for line in head_lines(text) if line]
    rows = [line for line in lines if line[0] not in "#%@"]
    if rows and all(re.search(r"(?:^|\s)-1\s+-2$|\s-1\s.*\s-2$", row) for row in rows):
        raise FimvizError("The file holds sequences in SPMF's format (-1, -2); mine it with fimviz sequences.")
    plain = all(re.fullmatch(r"[\d ]+(?::[\d.]+:[\d. ]+)?", row) for row in rows)
    marked = len(rows) < len(lines) or any(" " in row and row.count(":") == 2 for row in rows)
    if not (plain and marked and (rows or lines[0].startswith("@"))):
        return None
    names = {number.decode(): name.decode().strip() for number, name in re.findall(rb"(?m)^@ITEM=(\d+)=(.*)$", text)}
    return Sheet(split_spmf(text), Dialect(SPMF, separator=" ", layout="baskets", item_names=names))


def split_spmf(text: bytes) -> RaggedGrid:
    """Lines of # % or @ are no data, and utilities follow a colon."""
    lines = pc.ascii_trim_whitespace(split_lines(text))
    lines = lines.filter(pc.invert(pc.match_substring_regex(lines, "^[#%@]")))
    return RaggedGrid.of_lists(pc.ascii_split_whitespace(pc.replace_substring_regex(lines, ":.*", "")))
