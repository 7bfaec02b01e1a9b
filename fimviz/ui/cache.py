"""One cache for all visitors, bounded in bytes. Its keys are digests of the arguments' whole content, so a
visitor can reach only what they could have computed themselves."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Any
from weakref import WeakValueDictionary

from fimviz.ui.content import digest, size_of

CAPACITY = 1_500_000_000
MOST_ENTRIES = 600


class Cache:
    """Drops the entry that was used longest ago. The newest stays even if it alone is over capacity."""

    def __init__(self, capacity: int, most_entries: int) -> None:
        self._capacity, self._most_entries = capacity, most_entries
        self._entries: OrderedDict[bytes, tuple[Any, int]] = OrderedDict()
        self._makers: WeakValueDictionary[bytes, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()
        self.size = 0

    def get[R](self, key: bytes, make: Callable[[], R]) -> R:
        with self._lock:
            maker = self._makers.setdefault(key, threading.Lock())
        # A class that opens one link at once computes it once.
        with maker:
            with self._lock:
                if key in self._entries:
                    self._entries.move_to_end(key)
                    known: R = self._entries[key][0]
                    return known
            value = make()
            self._add(key, value, size_of(value))
            return value

    def _add(self, key: bytes, value: object, size: int) -> None:
        with self._lock:
            self._entries[key] = value, size
            self.size += size
            while len(self._entries) > 1 and (self.size > self._capacity or len(self._entries) > self._most_entries):
                self.size -= self._entries.popitem(last=False)[1][1]


_CACHE = Cache(CAPACITY, MOST_ENTRIES)


def remembered[R](function: Callable[..., object], arguments: object, make: Callable[[], R]) -> R:
    """What `make` gives, kept as the result of `function` for these arguments."""
    return _CACHE.get(digest((function, arguments)), make)


def cached[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Results are shared and not copied, so callers must not change them."""

    @wraps(function)
    def lookup(*args: P.args, **kwargs: P.kwargs) -> R:
        return remembered(function, (args, kwargs), lambda: function(*args, **kwargs))

    return lookup
