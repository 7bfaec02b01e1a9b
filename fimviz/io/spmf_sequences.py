"""Sequences in SPMF's format: -1 ends an element, and -2 or the line's end ends a sequence."""

import re
from io import StringIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.model.sequences import Sequences
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Ints

_ELEMENT_END, _SEQUENCE_END = "-1", "-2"
_REMARK_MARKS = ("@", "#", "%")
_ITEM_NAME = re.compile(r"^@ITEM=(\d+)=(.*?)\s*$", re.MULTILINE)
_TIME_STAMP = re.compile(r"<\d+>")


def is_spmf(text: str) -> bool:
    words = next(filter(_holds_data, map(str.strip, StringIO(text))), "").split()
    return _ELEMENT_END in words or _SEQUENCE_END in words


def parse_spmf(text: str) -> Sequences:
    words = pc.utf8_split_whitespace(pa.array(filter(_holds_data, map(str.strip, text.splitlines())), pa.string()))
    encoded = words.flatten().dictionary_encode()
    codes, spellings = encoded.indices.to_numpy(), encoded.dictionary.to_pylist()

    def marked(flags: list[bool]) -> Bools:
        return np.asarray(np.array(flags)[codes], np.bool_)

    ends_element = marked([word == _ELEMENT_END for word in spellings])
    ends_sequence = marked([word == _SEQUENCE_END for word in spellings])
    is_item = ~(ends_element | ends_sequence | marked([bool(_TIME_STAMP.fullmatch(word)) for word in spellings]))
    ends_sequence[words.offsets.to_numpy()[1:] - 1] = True
    ends_element |= ends_sequence

    names = dict(_ITEM_NAME.findall(text))
    labels, label_codes = np.unique([names.get(word, word) for word in spellings], return_inverse=True)
    elements: Ints = np.cumsum(ends_element) - ends_element
    visits = Transactions.from_pairs(
        elements[is_item], label_codes[codes[is_item]], labels.tolist(), int(ends_element.sum())
    )
    customers: Ints = (np.cumsum(ends_sequence) - ends_sequence)[ends_element]
    return Sequences.from_visits(visits, customers, int(ends_sequence.sum()))


def _holds_data(line: str) -> bool:
    return bool(line) and not line.startswith(_REMARK_MARKS)
