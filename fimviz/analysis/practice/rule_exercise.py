"""The exercise on rules that are never tested."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from random import Random

from fimviz.analysis.practice.exercise import Exercise, Option, Question, events_of, random_baskets, rows_line
from fimviz.model.names import Names
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.textbook.levelwise import Apriori
from fimviz.textbook.rule_pruning import Rule, RuleTested, prune_rules
from fimviz.textbook.tally import Counts
from fimviz.trace import run


@dataclass(frozen=True)
class RuleExercise(Exercise):
    db: Transactions
    itemset: Itemset
    min_confidence: Fraction
    counts: Counts
    rules: tuple[Rule, ...]


def rules_never_tested(random: Random) -> RuleExercise | None:
    """Rules fail at two levels, so a failed rule must be told from an untested one. One just reaches the minimum."""
    db, min_confidence = random_baskets(random, "ABCD", rows=9, density=0.7), Fraction(3, 5)
    itemset = (0, 1, 2, 3)
    counts, _ = run(Apriori(db, 1).steps())
    if itemset not in counts:
        return None
    events = events_of(prune_rules(itemset, counts, min_confidence))
    tests = {event.rule.consequent: event for event in events if isinstance(event, RuleTested)}
    failing_levels = {len(consequent) for consequent, test in tests.items() if not test.kept}
    if not ({1, 2} <= failing_levels and any(test.rule.confidence == min_confidence for test in tests.values())):
        return None
    rules = tuple(Rule.of(itemset, side, counts) for size in (1, 2, 3) for side in combinations(itemset, size))
    return RuleExercise(
        f"The rules of {db.names.itemset(itemset)} are made at a minimum confidence of {float(min_confidence):g}, "
        "by testing one-item consequents first and merging those that pass.",
        (rows_line(db), "Confidences: " + ",  ".join(f"{rule.name(db.names)}: {rule.fraction}" for rule in rules)),
        (Question("Mark the rules that are never tested.", tuple(_option(rule, tests, db.names) for rule in rules)),),
        db,
        itemset,
        min_confidence,
        counts,
        rules,
    )


def _option(rule: Rule, tests: dict[Itemset, RuleTested], names: Names) -> Option:
    label = rule.name(names)
    if test := tests.get(rule.consequent):
        why = "its consequent is one item" if len(rule.consequent) == 1 else "every rule above it was kept"
        return Option(label, False, f"{label} is tested, as {why}. {test.narrate(names)}", test.narrate(names))
    cause = next(test for side, test in tests.items() if not test.kept and set(side) < set(rule.consequent))
    reason = f"{label} is never tested: it lies below {cause.rule.name(names)}, which failed at {cause.rule.fraction}."
    return Option(label, True, reason, cause.narrate(names))
