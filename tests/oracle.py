"""Brute force, straight from the definitions. It imports nothing from fimviz.

Baskets are iterables of labels; results are keyed by frozensets of labels.
"""

import random
from fractions import Fraction
from itertools import combinations


def subsets(items):
    """Every subset but the empty one."""
    return [frozenset(chosen) for size in range(1, len(items) + 1) for chosen in combinations(sorted(items), size)]


def all_counts(baskets, weights=None):
    """The count of every set that occurs."""
    counts = {}
    for basket, weight in zip(baskets, weights or [1] * len(baskets), strict=True):
        for itemset in subsets(set(basket)):
            counts[itemset] = counts.get(itemset, 0) + weight
    return counts


def itemsets(baskets, min_count, kind="frequent", weights=None, max_len=None):
    counts = all_counts(baskets, weights)
    universe = frozenset().union(*counts)
    total = sum(weights) if weights else len(baskets)

    def qualifies(itemset):
        above = [counts.get(itemset | {item}, 0) for item in universe - itemset]
        below = [counts.get(itemset - {item}, total) for item in itemset]
        return {
            "frequent": True,
            "closed": counts[itemset] not in above,
            "maximal": all(count < min_count for count in above),
            "generators": counts[itemset] not in below,
        }[kind]

    return {
        itemset: count
        for itemset, count in counts.items()
        if count >= min_count and len(itemset) <= (max_len or len(itemset)) and qualifies(itemset)
    }


def rules(baskets, min_count, min_confidence, weights=None):
    """(antecedent, consequent) -> the counts of (both, antecedent, consequent)."""
    counts = itemsets(baskets, min_count, weights=weights)
    return {
        (left, itemset - left): (count, counts[left], counts[itemset - left])
        for itemset, count in counts.items()
        for left in subsets(itemset)
        if left != itemset and Fraction(count, counts[left]) >= Fraction(str(min_confidence))
    }


def random_baskets(seed, rows=None, items=None):
    """Small seeded data, from sparse to dense, with no empty row."""
    chance = random.Random(seed)
    universe = "ABCDEFGHIJKLMNOP"[: items or chance.randint(1, 7)]
    density = chance.uniform(0.2, 0.9)
    return [
        [item for item in universe if chance.random() < density] or [chance.choice(universe)]
        for _ in range(rows or chance.randint(1, 14))
    ]
