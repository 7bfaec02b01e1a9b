"""Rules that a more general rule, of the same consequent and at least as confident, makes redundant."""

import numpy as np

from fimviz.engine.bits import signed, unsigned
from fimviz.engine.jit import frozen, kernel
from fimviz.engine.lookup import for_kernels, positions, subset_positions
from fimviz.model.types import Bools, Ints
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules

# A set of k items has 2^k frequent subsets, so none that was mined is longer than this.
LONGEST = 64


def redundant(rules: Rules, frequent: Itemsets) -> Bools:
    """General rules are read from all the frequent sets, so it does not matter which other rules are listed."""
    sets = frequent.sets
    return _find_redundant(
        *for_kernels(sets),
        frozen(frequent.counts, np.int64),
        subset_positions(sets),
        positions(sets, rules.antecedents),
        positions(sets, rules.itemsets),
    )


@kernel
def _find_redundant(offsets: Ints, items: Ints, counts: Ints, without: Ints, lefts: Ints, wholes: Ints) -> Bools:
    found = np.zeros(len(lefts), np.bool_)
    places = np.empty(LONGEST, np.int64)
    stack = np.empty((LONGEST * LONGEST, 3), np.int64)
    for rule in range(len(lefts)):
        left, whole = lefts[rule], wholes[rule]
        size = 0
        for place in range(offsets[whole + 1] - offsets[whole]):
            at = offsets[left] + size
            if at < offsets[left + 1] and items[at] == items[offsets[whole] + place]:
                places[size] = place
                size += 1
        stack[0, 0], stack[0, 1], stack[0, 2] = left, whole, size
        found[rule] = _meets_general_rule(offsets, counts, without, places, stack)
    return found


@kernel
def _meets_general_rule(offsets: Ints, counts: Ints, without: Ints, places: Ints, stack: Ints) -> bool:
    """Walk every smaller antecedent. Items are dropped from right to left, so the rest keep their places."""
    own_left, own_both = counts[stack[0, 0]], counts[stack[0, 1]]
    depth = 1
    while depth:
        depth -= 1
        left, whole, droppable = stack[depth, 0], stack[depth, 1], stack[depth, 2]
        if offsets[left + 1] - offsets[left] == 1:
            continue
        for index in range(droppable):
            smaller_left, smaller_whole = without[offsets[left] + index], without[offsets[whole] + places[index]]
            if _at_least(counts[smaller_whole], counts[smaller_left], own_both, own_left):
                return True
            stack[depth, 0], stack[depth, 1], stack[depth, 2] = smaller_left, smaller_whole, index
            depth += 1
    return False


@kernel
def _at_least(a: int, b: int, c: int, d: int) -> bool:
    """a/b >= c/d. Where floats cannot tell, the cross products are so close that they may wrap unharmed."""
    if a / b != c / d:
        return a / b > c / d
    return signed(unsigned(a) * unsigned(d) - unsigned(c) * unsigned(b)) >= 0
