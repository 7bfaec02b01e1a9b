"""What one result holds and another lacks."""

from dataclasses import replace

from fimviz.engine.lookup import ABSENT, positions
from fimviz.model.item_lists import ItemLists
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules


def entered_and_left[Result: (Itemsets, Rules)](before: Result, after: Result) -> tuple[Result, Result]:
    old, new = _identities(before), _identities(after)
    return after.take(positions(old, new) == ABSENT), before.take(positions(new, old) == ABSENT)


def _identities(result: Itemsets | Rules) -> ItemLists:
    """A rule is told by one list, in which the items of its consequent are shifted past all others."""
    if isinstance(result, Itemsets):
        return result.sets
    right = result.consequents
    shifted = ItemLists(right.offsets, right.items.astype("int32") + len(result.labels))
    return replace(result, consequents=shifted).itemsets
