"""Three vector operations that Numba's own loops do not compile to. LLVM fits them to the processor at hand.

A loop of short, uneven length costs a mispredicted branch, which is most of the time on sparse data. These do a fixed
amount of work instead.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fimviz.model.types import Ints

BLOCK = 16
WORD = 64

_INDEX, _INT = ir.IntType(32), ir.IntType(64)


def _copy_block(_context: Any, target: Any, _to: Any, source: Any, _start: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        to, start = _address(context, builder, target, *values[:2]), _address(context, builder, source, *values[2:])
        cgutils.raw_memcpy(builder, to, start, _INT(BLOCK), source.dtype.bitwidth // 8)

    return types.void(target, types.int64, source, types.int64), emit


def _count_block(_context: Any, masks: Any, weights: Any, _first: Any, counts: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        lanes, first = ir.VectorType(_INT, BLOCK), values[2]
        sums = cgutils.alloca_once_value(builder, lanes(None))
        with cgutils.for_range(builder, context.make_array(masks)(context, builder, values[0]).nitems) as row:
            mask = builder.load(_address(context, builder, masks, values[0], row.index))
            weight = builder.load(_address(context, builder, weights, values[1], row.index))
            bits = builder.trunc(builder.lshr(mask, first), ir.IntType(BLOCK))
            held = builder.bitcast(bits, ir.VectorType(ir.IntType(1), BLOCK))
            added = builder.select(held, _repeated(builder, weight, BLOCK), lanes(None))
            builder.store(builder.add(builder.load(sums), added), sums)
        target = builder.bitcast(_address(context, builder, counts, values[3], first), lanes.as_pointer())
        builder.store(builder.load(sums), target, align=8)

    return types.void(masks, weights, types.int64, counts), emit


def _at_least(_context: Any, counts: Any, _first: Any, _least: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        lanes = builder.bitcast(_address(context, builder, counts, *values[:2]), ir.VectorType(_INT, WORD).as_pointer())
        enough = builder.icmp_signed(">=", builder.load(lanes, align=8), _repeated(builder, values[2], WORD))
        return builder.bitcast(enough, _INT)

    return types.int64(counts, types.int64, types.int64), emit


def _address(context: Any, builder: Any, array_type: Any, array: Any, place: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [place])


def _repeated(builder: Any, value: Any, lanes: int) -> Any:
    first = builder.insert_element(ir.VectorType(_INT, lanes)(None), value, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, lanes)(None))


# copy_block(target, to, source, start): copy BLOCK elements. Both arrays need the room.
copy_block: Callable[[Ints, int, Ints, int], None] = intrinsic(_copy_block)
# count_block(masks, weights, first, counts): for BLOCK bits from `first`, counts[bit] = the weight of masks with it.
count_block: Callable[[Ints, Ints, int, Ints], None] = intrinsic(_count_block)
# at_least(counts, first, least): a word whose bit i tells whether counts[first + i] >= least.
at_least: Callable[[Ints, int, int], int] = intrinsic(_at_least)
