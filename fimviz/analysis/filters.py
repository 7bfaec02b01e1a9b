"""The filters that judge an itemset or a rule by its own items and counts."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import reduce

import numpy as np

from fimviz.analysis.settings import Settings
from fimviz.model.item_lists import ItemLists
from fimviz.model.types import Bools, Floats, Ints, Itemset
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules

# For each filter in use, by its name in `Settings`: which patterns pass it.
Verdicts = dict[str, Bools]


def filter_itemsets(itemsets: Itemsets, settings: Settings) -> Itemsets:
    verdicts = judge_itemsets(settings, itemsets.sets)
    return itemsets.take(_pass_all(verdicts)) if verdicts else itemsets


def filter_rules(rules: Rules, settings: Settings) -> Rules:
    verdicts = judge_rules(settings, rules)
    return rules.take(_pass_all(verdicts)) if verdicts else rules


def judge_itemsets(settings: Settings, *parts: ItemLists) -> Verdicts:
    """Itemset i is the union of list i of each part."""

    def held(items: Itemset) -> Ints:
        return reduce(np.add, (part.how_many_of(items) for part in parts))

    def lengths() -> Ints:
        return reduce(np.add, (part.lengths for part in parts))

    return _in_use(
        settings,
        min_len=lambda: lengths() >= (settings.min_len or 0),
        max_len=lambda: lengths() <= (settings.max_len or 0),
        require=lambda: held(settings.require) == len(settings.require),
        exclude=lambda: held(settings.exclude) == 0,
    )


def judge_rules(settings: Settings, rules: Rules) -> Verdicts:
    left, right = rules.antecedents, rules.consequents
    return judge_itemsets(settings, left, right) | _in_use(
        settings,
        require_antecedent=lambda: _hold_all(left, settings.require_antecedent),
        exclude_antecedent=lambda: left.how_many_of(settings.exclude_antecedent) == 0,
        require_consequent=lambda: _hold_all(right, settings.require_consequent),
        exclude_consequent=lambda: right.how_many_of(settings.exclude_consequent) == 0,
        consequent=lambda: equal_to(right, settings.consequent),
        max_consequent=lambda: right.lengths <= (settings.max_consequent or 0),
        min_lift=lambda: next(reach_lifts(rules, [settings.min_lift or Fraction(0)])),
    )


def equal_to(lists: ItemLists, items: Itemset) -> Bools:
    return _hold_all(lists, items) & np.equal(lists.lengths, len(items))


def _in_use(settings: Settings, **tests: Callable[[], Bools]) -> Verdicts:
    return {name: tests[name]() for name in settings.filters_in_use() if name in tests}


def _pass_all(verdicts: Verdicts) -> Bools:
    return reduce(np.logical_and, verdicts.values())


def _hold_all(lists: ItemLists, items: Itemset) -> Bools:
    return np.equal(lists.how_many_of(items), len(items))


def reach_lifts(rules: Rules, bars: Iterable[Fraction]) -> Iterator[Bools]:
    """For each bar, the rules whose lift is at least that."""
    lifts, above = rules.measure("lift"), [rules.counts, np.broadcast_to(rules.total, len(rules))]
    below = [rules.antecedent_counts, rules.consequent_counts]
    return (reach(lifts, min(bar, Fraction(rules.total + 1)), above, below) for bar in bars)


def reach(ratios: Floats, least: Fraction, above: list[Ints], below: list[Ints]) -> Bools:
    """Which ratios are at least `least`. Each is the product of its counts `above` over that of those `below`.

    Floats decide the clear cases, and whole numbers those within rounding of the threshold.
    """
    passes = ratios >= float(least)
    close = np.flatnonzero(np.abs(ratios - float(least)) <= 1e-12 * float(least))
    top, bottom = (reduce(np.multiply, (counts[close].astype(object) for counts in side)) for side in (above, below))
    passes[close] = top * least.denominator >= bottom * least.numerator
    return passes
