"""Single-instruction operations on 64-bit words, which Numba has no names for."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

# Numba checks every signed index for being negative, so the hottest loops count in unsigned words.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint64)


def _word_operation(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _context, builder, _signature, words: emit(builder, words[0])

    operation: Callable[[int], int] = intrinsic(typed)
    return operation


bit_count = _word_operation(lambda builder, word: builder.ctpop(word))
lowest_bit = _word_operation(lambda builder, word: builder.cttz(word, ir.Constant(ir.IntType(1), 0)))
