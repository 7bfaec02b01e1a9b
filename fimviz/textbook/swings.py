"""Evidence that confidence is not monotone across itemsets: a longer antecedent can raise it, or lower it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from fimviz.textbook.rule_pruning import Rule, without
from fimviz.textbook.tally import Counts


class Swing(NamedTuple):
    """Two rules with one consequent. The longer has one more item in its antecedent."""

    shorter: Rule
    longer: Rule

    @property
    def change(self) -> Fraction:
        return self.longer.confidence - self.shorter.confidence


def widest_swings(frequent: Counts) -> tuple[Swing | None, Swing | None]:
    """The largest rise and the largest fall among the rules of the frequent sets, where there is one."""
    swings = list(_swings(frequent))
    rise = max((swing for swing in swings if swing.change > 0), key=lambda swing: swing.change, default=None)
    fall = min((swing for swing in swings if swing.change < 0), key=lambda swing: swing.change, default=None)
    return rise, fall


def _swings(frequent: Counts) -> Iterator[Swing]:
    for itemset in frequent:
        for item in itemset if len(itemset) > 2 else ():
            longer = Rule.of(itemset, (item,), frequent)
            for added in longer.antecedent:
                yield Swing(Rule.of(without(itemset, (added,)), (item,), frequent), longer)
