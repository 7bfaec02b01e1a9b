"""The digest and the size of a value, for the cache."""

import gc
import hashlib
import io
import pickle
import sys
from contextlib import suppress
from dataclasses import fields, is_dataclass
from types import FunctionType, ModuleType
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa

# Frozen dataclasses that compare by identity hold the large arrays, so each is read only once.
_KNOWN: WeakKeyDictionary[object, bytes] = WeakKeyDictionary()


class _Digester(pickle.Pickler):
    """Pickles a dataclass as its fields alone, as its cached properties come and go, and a function as its code."""

    def persistent_id(self, value: object) -> bytes | None:
        if isinstance(value, FunctionType):
            code, cells = value.__code__, [cell.cell_contents for cell in value.__closure__ or ()]
            return digest((code.co_filename, code.co_firstlineno, code.co_code, repr(code.co_consts), cells))
        if isinstance(value, type) or not is_dataclass(value):
            return None
        by_identity = type(value).__eq__ is object.__eq__
        if by_identity and value in _KNOWN:
            return _KNOWN[value]
        found = digest((type(value).__qualname__, [getattr(value, field.name) for field in fields(value)]))
        if by_identity:
            with suppress(TypeError):  # a class with slots takes no weak reference
                _KNOWN[value] = found
        return found


def digest(value: object) -> bytes:
    """Equal only for equal content."""
    hashed, stream = hashlib.sha256(), io.BytesIO()

    def add_buffer(buffer: pickle.PickleBuffer) -> None:
        hashed.update(hashlib.sha256(buffer.raw()).digest())

    digester = _Digester(stream, protocol=5, buffer_callback=add_buffer)
    # Without its memo, pickle writes equal values alike whether or not they are one object.
    digester.fast = True
    digester.dump(value)
    hashed.update(stream.getbuffer())
    return hashed.digest()


def size_of(value: object) -> int:
    """The bytes that a value keeps alive, near enough."""
    size, seen, waiting = 0, set(), [value]
    while waiting:
        part = waiting.pop()
        if id(part) in seen or isinstance(part, type | ModuleType | FunctionType):
            continue
        seen.add(id(part))
        if isinstance(part, np.ndarray):
            size += part.nbytes
        elif isinstance(part, pa.Array | pa.ChunkedArray | pa.Table):
            size += part.get_total_buffer_size()
        else:
            size += sys.getsizeof(part)
            waiting += gc.get_referents(part)
    return size
