"""Fisher's exact test on rules, with Bonferroni's correction."""

from fractions import Fraction

import numpy as np

from fimviz.model.types import Bools
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules


def rules_tested(frequent: Itemsets) -> int:
    """Every rule that the frequent sets give, whatever its confidence.

    Counting only the confident ones would correct for the winners of a search and forget its losers.
    """
    by_length = np.bincount(frequent.sets.lengths).tolist()
    return int(sum(sets * (2**length - 2) for length, sets in enumerate(by_length) if length))


def significant(rules: Rules, level: Fraction, tested: int) -> Bools:
    # The slack keeps a p-value that equals the bound but for rounding, since thresholds are inclusive.
    return rules.measure("fisher_p") * tested <= float(level) * (1 + 1e-9)
