"""The filters that hide a pattern, each with the least change that shows it."""

import math
from collections.abc import Iterator
from fractions import Fraction

from fimviz.analysis.explaining.case import Case, Cause
from fimviz.analysis.filters import judge_itemsets, judge_rules
from fimviz.analysis.settings import Settings
from fimviz.measures.wording import format_value
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import counted, listed
from fimviz.model.types import Itemset


def filter_causes(case: Case, settings: Settings) -> Iterator[Cause]:
    if case.is_rule:
        verdicts = judge_rules(settings, case.rule)
    else:
        verdicts = judge_itemsets(settings, ItemLists.of([case.items]))
    for name, passes in verdicts.items():
        # A pattern that never occurs has no lift worth lowering the bar to.
        if not passes[0] and (case.count or name != "min_lift"):
            reason, nearest = _account(case, settings, name)
            yield Cause(name, f"A filter hides it: {reason}.", {name: nearest})


def _account(case: Case, settings: Settings, name: str) -> tuple[str, object]:
    size, right, names = len(case.items), case.pattern.consequent, case.db.names
    match name:
        case "min_len":
            return f"it has {counted(size, 'item')}, and the least length is {settings.min_len}", size
        case "max_len":
            return f"it has {counted(size, 'item')}, and the greatest length is {settings.max_len}", size
        case "max_consequent":
            return f"its consequent has {len(right)} items, and the most allowed is {settings.max_consequent}", len(
                right
            )
        case "consequent":
            return f"the consequent is fixed to {names.itemset(settings.consequent)}", ()
        case "min_lift":
            lift = Fraction(case.count * case.db.total, math.prod(map(case.subsets.count, case.pattern)))
            least = format_value(float(min(settings.min_lift or 0, 10**30)), 6)
            nearest = Fraction(math.floor(100 * lift), 100) or None
            return f"its lift is {format_value(float(lift), 4)}, under the minimum of {least}", nearest
    return _item_account(case, name, getattr(settings, name))


def _item_account(case: Case, name: str, chosen: Itemset) -> tuple[str, Itemset]:
    """For `require` and `exclude`, on the whole pattern or on one side."""
    verb, _, side = name.partition("_")
    held: Itemset = getattr(case.pattern, side or "items")
    offending = [item for item in chosen if (item in held) == (verb == "exclude")]
    subject = f"its {side}" if side else "it"
    labels = listed([case.db.labels[item] for item in offending])
    fault = f"holds the excluded {labels}" if verb == "exclude" else f"lacks the required {labels}"
    return f"{subject} {fault}", tuple(item for item in chosen if item not in offending)
