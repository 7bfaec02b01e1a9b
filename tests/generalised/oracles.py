"""Brute force for the generalised rules, straight from the definitions. It imports nothing from fimviz."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from operator import ge, gt, le, lt
from statistics import mean, pvariance

from tests.oracle import all_counts, subsets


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


def aggregate(name, values):
    """Of decimals given as text, exactly."""
    values = [Fraction(value) for value in values]
    return {"sum": sum, "min": min, "max": max, "mean": mean, "variance": pvariance}[name](values)


def meets(value, relation, bound):
    return {"<=": le, "<": lt, ">=": ge, ">": gt}[relation](value, Fraction(bound))


def intervals(values, cuts, max_count):
    """Label -> the rows in it: each filled base interval, and each proper run that ends on filled ones and fits."""
    known = [value for value in values if value is not None]
    edges = [min(known), *sorted({cut for cut in cuts if min(known) < cut <= max(known)}), max(known)]
    last = len(edges) - 1

    def rows(first, end):
        return {
            row
            for row, value in enumerate(values)
            if value is not None and edges[first] <= value and (value < edges[end] or end == last)
        }

    return {
        f"[{edges[first]}, {edges[end]}{']' if end == last else ')'}": rows(first, end)
        for first, end in combinations(range(last + 1), 2)
        if rows(first, first + 1) and rows(end - 1, end)
        if end == first + 1 or len(rows(first, end)) <= min(max_count, len(known) - 1)
    }


def ancestors(node, parents):
    return [parents[node], *ancestors(parents[node], parents)] if node in parents else []


def generalised_sets(baskets, parents, min_counts):
    """Sets across the levels, each at the threshold of its deepest node, and none with a node's own ancestor."""
    extended = [{node for item in basket for node in (item, *ancestors(item, parents))} for basket in baskets]
    return {
        nodes: count
        for nodes, count in all_counts(extended).items()
        if not any(nodes.intersection(ancestors(node, parents)) for node in nodes)
        if count >= min_counts[max(len(ancestors(node, parents)) for node in nodes)]
    }
