"""How every kernel is compiled and cached."""

import hashlib
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba.core import event
from numba.misc.appdirs import AppDirs
from numpy.typing import DTypeLike, NDArray

_ENGINE_IMPORT = re.compile(r"^from (fimviz\.engine\.[\w.]+) import", re.MULTILINE)
_CACHE = Path(numba.config.CACHE_DIR or AppDirs("fimviz", appauthor=False).user_cache_dir)


class _Announcer(event.Listener):  # type: ignore[misc]  # Numba has no annotations
    """Explains the one long wait, on the first run."""

    told = False

    def on_start(self, _: object) -> None:
        if not self.told:
            self.told = True
            logging.getLogger("fimviz").info("Compiling part of the engine for this machine; that is done only once.")

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _Announcer())


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first use and cache on disk. The GIL is released, so that plain threads run kernels side by side."""
    return _cached(function)


def lean_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A kernel that makes no array, and so can do without reference counts, which are costly in an inner loop."""
    return _cached(function, _nrt=False)


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A step of a lean kernel. Only kernels can call it."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(Function, numba.njit(function, _nrt=False, forceinline=True, **options))


def frozen(array: NDArray[Any], dtype: DTypeLike) -> NDArray[Any]:
    """A read-only view in one width. Numba compiles a kernel again for every other width or write flag it meets."""
    view = np.ascontiguousarray(array, dtype).view()
    view.flags.writeable = False
    return view


def _cached[Function: Callable[..., Any]](function: Function, **options: bool) -> Function:
    # Numba notices edits to a kernel's own file only, so the folder is named for all the source that it draws on.
    # It is the user's folder, which also serves a read-only install.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE / _source_digest(function.__module__))
    try:
        compiled = numba.njit(function, nogil=True, no_cfunc_wrapper=True, error_model="numpy", **options)
        # Numba raises if it can write nowhere, as in a read-only container. Each process then compiles anew.
        with suppress(RuntimeError):
            compiled.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
    return cast(Function, compiled)


@cache
def _source_digest(module: str) -> str:
    spec = find_spec(module)
    assert spec
    assert spec.origin
    source = Path(spec.origin).read_text("utf-8")
    imported = "".join(map(_source_digest, _ENGINE_IMPORT.findall(source)))
    return hashlib.sha256((source + imported).encode()).hexdigest()[:16]
