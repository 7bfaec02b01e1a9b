"""Every filter by brute force, from the definitions. It imports nothing from fimviz."""

import random
from fractions import Fraction
from math import comb

from tests import oracle


def fisher_p(both, left, right, total):
    ways = sum(comb(right, hits) * comb(total - right, left - hits) for hits in range(both, min(left, right) + 1))
    return Fraction(ways, comb(total, left))


def itemsets(baskets, weights, min_count, kind="frequent", min_len=1, max_len=None, require=(), exclude=(), **_):
    found = oracle.itemsets(baskets, min_count, kind, weights, max_len)
    return {
        items: count
        for items, count in found.items()
        if len(items) >= (min_len or 1) and items >= set(require) and not items & set(exclude)
    }


def rules(baskets, weights, min_count, min_confidence, **filters):
    total = sum(weights)
    every = oracle.rules(baskets, min_count, 0, weights)
    sources = itemsets(baskets, weights, min_count, **filters)
    tested = sum(len(left | right) <= (filters.get("max_len") or 99) for left, right in every)

    def confidence(left, right):
        return Fraction(*every[left, right][:2])

    def is_kept(left, right):
        both, left_count, right_count = every[left, right]
        generals = [general for general in oracle.subsets(left) if general != left]
        return (
            confidence(left, right) >= Fraction(min_confidence)
            and left | right in sources
            and left >= set(filters.get("require_antecedent", ()))
            and right >= set(filters.get("require_consequent", ()))
            and not left & set(filters.get("exclude_antecedent", ()))
            and not right & set(filters.get("exclude_consequent", ()))
            and right == set(filters.get("consequent") or right)
            and len(right) <= (filters.get("max_consequent") or 99)
            and Fraction(both * total, left_count * right_count) >= Fraction(filters.get("min_lift") or 0)
            and not (
                filters.get("non_redundant")
                and any(confidence(general, right) >= confidence(left, right) for general in generals)
            )
            and not (
                filters.get("significance")
                and fisher_p(both, left_count, right_count, total) * tested > Fraction(filters["significance"])
            )
        )

    return {rule: counts for rule, counts in every.items() if is_kept(*rule)}


def random_problem(seed):
    """Baskets, weights, and the keywords of `mine_rules` with a few filters on."""
    chance = random.Random(seed)
    baskets = oracle.random_baskets(seed, rows=chance.randint(3, 12), items=chance.randint(2, 5))
    weights = [chance.choice([1, 1, 2, 15]) for _ in baskets]
    items = sorted(set().union(*baskets))
    sided = [f"{verb}{side}" for verb in ("require", "exclude") for side in ("", "_antecedent", "_consequent")]
    offers = {name: [chance.choice(items)] for name in sided} | {
        "consequent": chance.sample(items, min(len(items), chance.randint(1, 2))),
        "min_len": chance.randint(2, 3),
        "max_len": chance.randint(3, 4),
        "max_consequent": chance.randint(1, 2),
        "min_lift": chance.choice(["1", "1.2", "4/3"]),
    }
    judged = {
        "kind": chance.choice(["closed", "maximal", "generators"]),
        "non_redundant": True,
        "significance": chance.choice(["0.05", "0.5"]),
    }
    keywords = {name: value for name, value in offers.items() if chance.random() < 0.12}
    keywords |= {name: value for name, value in judged.items() if chance.random() < 0.3}
    thresholds = {
        "min_count": chance.randint(1, max(1, sum(weights) // 3)),
        "min_confidence": chance.choice(["0", "0.3", "0.5", "2/3", "1"]),
    }
    return baskets, weights, thresholds | keywords


def as_dict(found):
    """A table of rules in the oracle's form."""
    sides = (
        [frozenset(found.labels[item] for item in itemset) for itemset in side]
        for side in (found.antecedents, found.consequents)
    )
    counts = zip(found.counts.tolist(), found.antecedent_counts.tolist(), found.consequent_counts.tolist(), strict=True)
    result = dict(zip(zip(*sides, strict=True), counts, strict=True))
    assert len(result) == len(found)
    return result
