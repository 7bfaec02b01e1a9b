"""Operations on rows held as 64-bit masks, each with a weight. The loops are free of branches."""

from fimviz.engine.bits import lowest_bit, signed, unsigned
from fimviz.engine.jit import inlined, lean_kernel
from fimviz.engine.search.vectors import BLOCK, WORD, at_least, count_block
from fimviz.model.types import Ints

SLOT_BITS = 16
_GOLDEN_RATIO = unsigned(0x9E3779B97F4A7C15)


@inlined
def select(masks: Ints, weights: Ints, start: int, end: int, bit: int) -> int:
    """Copy the rows that hold `bit` to just after `end`, and return where the copies end."""
    from_masks, from_weights, to_masks, to_weights = masks[start:end], weights[start:end], masks[end:], weights[end:]
    kept = unsigned(0)
    for row in range(len(from_masks)):
        mask = from_masks[row]
        to_masks[kept], to_weights[kept] = mask, from_weights[row]
        kept += unsigned((mask >> bit) & 1)
    return end + signed(kept)


@inlined
def common_bits(masks: Ints) -> int:
    common = -1
    for row in range(len(masks)):
        common &= masks[row]
    return common


@inlined
def frequent_among(masks: Ints, weights: Ints, candidates: int, min_count: int, counts: Ints) -> int:
    """The candidate bits that enough rows hold. Their counts are left in `counts`."""
    uncounted = candidates
    while uncounted:
        first = min(lowest_bit(uncounted), WORD - BLOCK)
        count_block(masks, weights, first, counts)
        uncounted &= -(1 << BLOCK) << first
    return candidates & at_least(counts, 0, min_count) if candidates else 0


@inlined
def any_holds(masks: Ints, wanted: int) -> bool:
    found = 0
    for row in range(len(masks)):
        found += masks[row] & wanted == wanted
    return found > 0


@inlined
def move_holders_last(masks: Ints, bit: int) -> int:
    """Reorder the masks so that those with `bit` come last, and return how many come before them."""
    others = unsigned(0)
    for row in range(len(masks)):
        mask = masks[row]
        masks[row] = masks[others]
        masks[others] = mask
        others += unsigned(~(mask >> bit) & 1)
    return signed(others)


@lean_kernel
def merge(masks: Ints, weights: Ints, key_bits: int, slots: Ints) -> int:
    """Join rows that agree on `key_bits`, in place, and return how many are left.

    A joined row keeps the other bits that all its parts had. `slots` is a hash table that is never cleared or probed:
    a stale or lost entry only leaves two equal rows apart.
    """
    slot_bits = 6
    while slot_bits < SLOT_BITS and 1 << slot_bits < 2 * len(masks):
        slot_bits += 1
    shift = unsigned(64 - slot_bits)
    kept = unsigned(0)
    for row in range(len(masks)):
        mask, weight = masks[row], weights[row]
        key = mask & key_bits
        slot = (unsigned(key) * _GOLDEN_RATIO) >> shift
        masks[kept], weights[kept] = mask, 0
        twin = min(unsigned(slots[slot]), kept)
        twin = twin if masks[twin] & key_bits == key else kept
        masks[twin] &= mask
        weights[twin] += weight
        slots[slot] = twin
        kept += unsigned((twin == kept) & (key != 0))
    return signed(kept)
