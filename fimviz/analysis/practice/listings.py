"""Another program's output as records of text: fimviz, mlxtend, SPMF, arules, or plain lines such as `A C: 4`."""

import csv
import json
import re
from collections.abc import Iterator, Mapping

import pyarrow as pa
lazy import pyarrow.parquet as pq

from fimviz.io.source import NamedBytes, decode
from fimviz.model.errors import FimvizError, TooLargeError

MOST_RECORDS = 100_000
MOST_BYTES = 30_000_000
LONGEST_LINE = 5_000

# A record's keys are "set" (a rule's antecedent), "consequent", "count", "support", "confidence", and
# "last" for a closing number that may be a count or an item.
Record = dict[str, str]

_COLUMNS = {
    **dict.fromkeys(["items", "itemsets", "itemset", "antecedent", "antecedents", "lhs", "rules", "rule"], "set"),
    **dict.fromkeys(["consequent", "consequents", "rhs"], "consequent"),
    **dict.fromkeys(["count", "freq", "frequency"], "count"),
    **dict.fromkeys(["support", "supp", "sup"], "support"),
    **dict.fromkeys(["confidence", "conf"], "confidence"),
}
_SIDES = ("set", "consequent")
_NUMBER = r"[0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]{1,2})?%?"
_QUOTED = r"""(?<=[{(\[, ])(?:'[^']*'|"(?:[^"\\]|\\.)*")(?=[,})\]])"""
_BRACED = re.compile(rf"(?:frozenset\()?\{{((?:{_QUOTED}|[^{{}}])*+)\}}(?:\))?")
_BRACKETED = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*+)[)\]]")
_LABELLED = re.compile(rf"(?:#|\b)([A-Za-z]+)[:=] ?({_NUMBER})")
_ARROW = re.compile(r"\s(?:=+>|-+>)\s|→|->|(?<=\})=>")
_TRAILING = re.compile(rf"(?P<mark>\s*[:;\t]\s*|\s*\(\s*|\s*,\s*|\s+)(?P<number>{_NUMBER})\)?$")
_ROW_NUMBER = re.compile(r"^\[[0-9]+\]\s+(?=\{)")
_REMARK = re.compile(r"[#%@]|\[[0-9]+ rows x [0-9]+ columns\]")
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")


def read_records(name: str, content: bytes) -> list[Record]:
    data = NamedBytes(name, content, MOST_BYTES).unpacked().data
    records = []
    for record in _parquet(data) if data.startswith(b"PAR1") else _text(decode(data)[0].decode()):
        records.append(record)
        _check_size(len(records))
    if not records:
        raise FimvizError("The output lists no itemset or rule; give one a line, such as A C: 4.")
    return records


def _check_size(records: int) -> None:
    if records > MOST_RECORDS:
        raise TooLargeError(f"The output lists more than {MOST_RECORDS:,} results; mine at a higher threshold.")


def _parquet(data: bytes) -> Iterator[Record]:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        _check_size(file.metadata.num_rows)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        _check_size(sum(group.column(at).num_values for group in groups for at in range(group.num_columns)) // 50)
        return map(_from_columns, file.read().to_pylist())
    except OSError, pa.ArrowException:
        raise FimvizError("The Parquet file is damaged; write it again.") from None


def _text(text: str) -> Iterator[Record]:
    text = _NUMPY_SCALAR.sub(r"\1", text.strip("\ufeff\n"))
    if re.match(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:', text):
        return _json(text)
    lines = [line for line in _whole_lines(text) if line.strip() and not _REMARK.match(line.strip())]
    for separator in "\t;," if lines else "":
        header = next(csv.reader(lines[:1], delimiter=separator))
        if len(header) > 1 and _is_header(header):
            rows = csv.reader(lines[1:], delimiter=separator)
            # R leaves its row names out of the header, so cells are matched from the right.
            return (_from_columns(dict(zip(header[::-1], row[::-1], strict=False))) for row in rows)
    names = re.sub(r"(cedent|sequent) support", r"\1_support", lines[0]).replace('"', "").split() if lines else []
    if _is_header(names):
        numbers = [name for name in names if _COLUMNS.get(name.lower()) not in _SIDES]
        return (_aligned(line.replace('"{', "{").replace('}"', "}"), numbers) for line in lines[1:])
    return map(_free, lines)


def _json(text: str) -> Iterator[Record]:
    try:
        objects = json.loads(text) if text.lstrip().startswith("[") else map(json.loads, text.strip().splitlines())
        return iter([_from_columns(dict(each)) for each in objects])
    except ValueError, TypeError, RecursionError:
        raise FimvizError("The JSON is not a list of records with items and count; write it as CSV.") from None


def _whole_lines(text: str) -> Iterator[str]:
    """arules breaks a long set after each comma."""
    for line in re.sub(r"(?<=,)[ \t]*\n[ \t]+(?=[^\n{}]*(?:\}|,[ \t]*\n))", "", text).split("\n"):
        if len(line) > LONGEST_LINE:
            raise FimvizError(f"A line runs past {LONGEST_LINE:,} characters; give one itemset or rule a line.")
        yield line


def _is_header(names: list[str]) -> bool:
    return any(_COLUMNS.get(name.strip().lower()) == "set" for name in names)


def _from_columns(cells: Mapping[str, object]) -> Record:
    record: Record = {}
    for name, cell in cells.items():
        column = _COLUMNS.get(str(name).strip().lower())
        if column and isinstance(cell, list):
            record[column] = ",".join(json.dumps(str(label), ensure_ascii=False) for label in cell)
        elif column in _SIDES:
            sides, _ = _sets_in(str(cell))
            record |= zip(_SIDES[_SIDES.index(column) :], sides or _ARROW.split(str(cell), 1), strict=False)
        elif column:
            record[column] = str(cell)
    if "set" not in record:
        raise FimvizError("A record has no items; name its column items, or antecedent and consequent.")
    return record


def _sets_in(line: str) -> tuple[list[str], str]:
    """What the line has in brackets, and the rest of it."""
    brackets = _BRACED if "{" in line else _BRACKETED
    if brackets is _BRACKETED and not re.match(r"[\s0-9.eE+-]*[(\[]", line):
        return [], line
    return brackets.findall(line), brackets.sub(" ", line)


def _aligned(line: str, numbers: list[str]) -> Record:
    """A printed table. Its row labels have no heading, so numbers are matched from the right."""
    sides, rest = _sets_in(_ROW_NUMBER.sub("", line.strip()))
    cells = [cell for cell in rest.split() if not _ARROW.search(f" {cell} ")]
    if not sides or "..." in line or len(cells) < len(numbers):
        raise FimvizError(
            f"The line {' '.join(line.split())[:60]!r} is from a table that was shortened or wrapped for printing; "
            "write the result as CSV."
        )
    record = {_COLUMNS.get(name.lower(), ""): cell for name, cell in zip(numbers[::-1], cells[::-1], strict=False)}
    return record | dict(zip(_SIDES, sides, strict=False))


def _free(line: str) -> Record:
    """`1 2 #SUP: 3`, `{A} -> {C} (conf: 0.8)`, `('A', 'C'): 4`, `A C (4)`, or a set alone."""
    line = _ROW_NUMBER.sub("", line.strip())
    labelled = [found for found in _LABELLED.finditer(line) if found[1].lower() in _COLUMNS]
    record = {_COLUMNS[found[1].lower()]: found[2] for found in labelled if _COLUMNS[found[1].lower()] not in _SIDES}
    if labelled:
        line = line[: labelled[0].start()].rstrip(" ([,")
    sides, rest = _sets_in(line)
    if sides and not re.fullmatch(rf"[0-9 ]+\({_NUMBER}\)", line):
        numbers = re.findall(_NUMBER.replace("[.,]", r"\."), rest)
        if len(sides) == 1 and numbers and not record:
            record["support"] = numbers[-1]
        return record | dict(zip(_SIDES, sides, strict=False))
    if len(sides := _ARROW.split(line, 1)) == 2:
        return record | {"set": sides[0], "consequent": re.sub(rf"\s*[:(]\s*{_NUMBER}.*", "", sides[1])}
    if not record and (end := _TRAILING.search(line)):
        # After a mere space or comma, the number could also be the last item.
        certain = end["mark"].strip(" ,") != ""
        return {"set": line[: end.start()], "support" if certain else "last": end["number"]}
    return record | {"set": line}
