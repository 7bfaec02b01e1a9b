"""The digest and the size of a value, for the cache."""

import gc
import hashlib
import io
import pickle
import secrets
import sys
from dataclasses import fields, is_dataclass
from types import FunctionType, MethodType, ModuleType
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa

# Frozen dataclasses that compare by identity hold the large arrays, so each is read only once.
_KNOWN: WeakKeyDictionary[object, bytes] = WeakKeyDictionary()
_OWNERS: WeakKeyDictionary[object, bytes] = WeakKeyDictionary()


class _Digester(pickle.Pickler):
    def persistent_id(self, value: object) -> bytes | None:
        if isinstance(value, FunctionType):
            code, cells = value.__code__, [cell.cell_contents for cell in value.__closure__ or ()]
            return digest((code.co_filename, code.co_firstlineno, code.co_code, repr(code.co_consts), cells))
        if isinstance(value, MethodType):
            # A method stands for a table that is not made yet. Its owner is told by identity, and never read.
            return _OWNERS.setdefault(value.__self__, secrets.token_bytes()) + value.__name__.encode()
        if isinstance(value, type) or not is_dataclass(value):
            return None
        kind = type(value)
        lasting = (
            kind.__eq__ is object.__eq__
            and kind.__setattr__ is not object.__setattr__
            and hasattr(value, "__weakref__")
        )
        if lasting and value in _KNOWN:
            return _KNOWN[value]
        # Only the fields count, as cached properties come and go. Lazy ones are taken as they are stored.
        stored = getattr(value, "__dict__", {})
        parts = [stored[f.name] if f.name in stored else getattr(value, f.name) for f in fields(value)]
        found = digest((kind.__module__, kind.__qualname__, parts))
        if lasting:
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
