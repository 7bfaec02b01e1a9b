"""Settings as the parameters of a link, and back."""

import base64
import csv
import io
import zlib
from collections.abc import Mapping, Sequence
from fractions import Fraction

from fimviz.model.errors import FimvizError

VERSION = "1"
LONGEST_PLAIN = 200
LONGEST_PACKED = 4_000
LONGEST_UNPACKED = 50_000
_PACKED = "~"

Value = str | float | Fraction | Sequence[str] | None


def spell(value: str | float | Fraction | Sequence[str]) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, Fraction):
        decimal = f"{float(value):g}"
        return decimal if Fraction(decimal) == value else str(value)
    if isinstance(value, str) or not isinstance(value, Sequence):
        return str(value)
    line = io.StringIO()
    csv.writer(line).writerow(value)
    return line.getvalue().removesuffix("\r\n")


def split(text: str) -> list[str]:
    """The list that `spell` wrote."""
    try:
        return next(csv.reader(io.StringIO(text, newline="")), [])
    except csv.Error as error:
        raise ValueError(text) from error


def encode(settings: Mapping[str, str]) -> dict[str, str]:
    """A setting too long to travel is left out."""
    packed = {name: pack(text) for name, text in settings.items()}
    return {"v": VERSION} | {name: text for name, text in packed.items() if text is not None}


def decode(parameters: Mapping[str, str]) -> dict[str, str]:
    if parameters.get("v", VERSION) != VERSION:
        raise FimvizError("This link is damaged or comes from another version of fimviz, so this is the default view.")
    try:
        return {name: _unpack(text) for name, text in parameters.items() if name != "v"}
    except ValueError, zlib.error:
        raise FimvizError("This link is damaged or cut short, so this is the default view; copy it again.") from None


def pack(text: str) -> str | None:
    """The text as a link holds it, or None if it is too long."""
    if len(text) <= LONGEST_PLAIN and text.isprintable() and not text.startswith(_PACKED):
        return text
    if len(raw := text.encode()) > LONGEST_UNPACKED:
        return None
    packed = _PACKED + base64.urlsafe_b64encode(zlib.compress(raw, 9)).decode().rstrip("=")
    return packed if len(packed) <= LONGEST_PACKED else None


def _unpack(text: str) -> str:
    if len(text) > LONGEST_PACKED:
        raise ValueError("too long")
    if not text.startswith(_PACKED):
        return text
    inflater = zlib.decompressobj()
    raw = inflater.decompress(base64.urlsafe_b64decode(text[1:] + "=="), LONGEST_UNPACKED + 1)
    if not inflater.eof or len(raw) > LONGEST_UNPACKED:
        raise ValueError("cut short or too long")
    return raw.decode()
