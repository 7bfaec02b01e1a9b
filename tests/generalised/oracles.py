"""Brute force for the generalised rules, straight from the definitions. It imports nothing from fimviz."""

import random
from collections import Counter
from itertools import product

from tests.oracle import subsets


def sequential_patterns(sequences, min_count, max_len=None):
    """Keyed by tuples of frozensets. Every subsequence of every sequence is listed."""
    counts = Counter()
    for sequence in sequences:
        choices = product(*[[None, *subsets(set(element))] for element in sequence])
        counts.update({tuple(filter(None, choice)) for choice in choices} - {()})
    return {
        pattern: count
        for pattern, count in counts.items()
        if count >= min_count and (max_len is None or sum(map(len, pattern)) <= max_len)
    }


def random_sequences(seed):
    chance = random.Random(seed)
    items = "ABCDE"[: chance.randint(1, 5)]
    return [
        [chance.sample(items, chance.randint(1, min(3, len(items)))) for _ in range(chance.randint(1, 4))]
        for _ in range(chance.randint(1, 7))
    ]
