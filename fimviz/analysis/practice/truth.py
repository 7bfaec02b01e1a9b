"""The right answer to a mining task, which a student's output is held against."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from fimviz.analysis.practice.listings import MOST_RECORDS
from fimviz.analysis.typed import Pattern
from fimviz.model.errors import TooLargeError
from fimviz.model.item_lists import ItemLists
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset, Kind, Progress
from fimviz.textbook.catalogue import ALGORITHMS
from fimviz.textbook.rule_pruning import all_rules
from fimviz.textbook.tally import Counts
from fimviz.trace import run
lazy from fimviz.engine.counting import count_sets
lazy from fimviz.engine.itemsets import mine

_MOST_RULES_TRIED = 500_000


class Fact(NamedTuple):
    """An itemset's `antecedent_count` is its own count."""

    both: int
    antecedent_count: int

    @property
    def confidence(self) -> Fraction:
        return Fraction(self.both, self.antecedent_count or 1)


@dataclass(frozen=True)
class Task:
    """Itemsets of one kind or, with `min_confidence`, the rules of those itemsets."""

    db: Transactions
    min_count: int
    kind: Kind = "frequent"
    min_confidence: Fraction | None = None


def solve(task: Task, progress: Progress | None = None) -> dict[Pattern, Fact]:
    sets = _mine(task.db, task.min_count, task.kind, progress)
    if task.min_confidence is None:
        return {Pattern(itemset): Fact(count, count) for itemset, count in sets.items()}
    frequent = sets if task.kind == "frequent" else _mine(task.db, task.min_count, "frequent", progress)
    if sum(2 ** len(itemset) for itemset in frequent) > _MOST_RULES_TRIED:
        raise TooLargeError("These thresholds give too many rules to check; raise the minimum support.")
    rules, _ = run(all_rules(frequent, task.min_confidence))
    facts = {Pattern(rule.antecedent, rule.consequent): Fact(rule.both, rule.antecedent_count) for rule in rules}
    return {pattern: fact for pattern, fact in facts.items() if pattern.items in sets}


def facts_of(db: Transactions, patterns: Sequence[Pattern]) -> dict[Pattern, Fact]:
    """The true counts of any patterns, frequent or not."""
    sets = list({side for pattern in patterns for side in (tuple(sorted({*pattern.items})), pattern.antecedent)})
    counts = dict(zip(sets, _count(db, sets), strict=True))
    return {pattern: Fact(counts[tuple(sorted({*pattern.items}))], counts[pattern.antecedent]) for pattern in patterns}


def _is_small(db: Transactions) -> bool:
    """Textbook data is mined without waiting for Numba."""
    return len(db) <= 100 and len(db.labels) <= 9


def _mine(db: Transactions, min_count: int, kind: Kind, progress: Progress | None) -> Counts:
    if _is_small(db):
        return run(ALGORITHMS["apriori"].steps(db, min_count, kind))[0]
    return mine(db, min_count, kind=kind, limit=MOST_RECORDS, progress=progress).to_counts()


def _count(db: Transactions, sets: list[Itemset]) -> list[int]:
    if _is_small(db) or not sets:
        return [db.count(itemset) for itemset in sets]
    counts: list[int] = count_sets(db, ItemLists.of(sets)).tolist()
    return counts
