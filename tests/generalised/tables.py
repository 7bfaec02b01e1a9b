"""Results in the oracles' form."""


def sets_of(result):
    return {frozenset(row["items"]): row["count"] for row in result.to_arrow().to_pylist()}


def rules_of(result):
    """Each rule's row, by its two sides."""
    return {(frozenset(row["antecedent"]), frozenset(row["consequent"])): row for row in result.to_arrow().to_pylist()}


def patterns_of(result):
    return {tuple(map(frozenset, row["sequence"])): row["count"] for row in result.to_arrow().to_pylist()}


def rule(left, right):
    return frozenset(left.split(";")), frozenset(right.split(";"))
