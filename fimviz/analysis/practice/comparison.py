"""A student's output against the right answer: what is missing, extra or miscounted."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from fimviz.analysis.practice.claims import Claim, Claims
from fimviz.analysis.practice.truth import Fact, Task, facts_of, solve
from fimviz.analysis.typed import Pattern
from fimviz.model.types import Progress
from fimviz.textbook.sifting import ADJECTIVES, WITNESSES

Fault = Literal["missing", "extra", "miscounted"]
FAULTS: tuple[Fault, ...] = get_args(Fault)


def agrees(claim: Claim, fact: Fact, total: int) -> bool:
    return claim.fits(fact.both, total, float(fact.confidence))


@dataclass(frozen=True, eq=False)
class Comparison:
    """`facts` holds the true counts of all that is right or was claimed."""

    task: Task
    claims: Claims
    right: dict[Pattern, Fact]
    facts: dict[Pattern, Fact]

    @cached_property
    def faults(self) -> dict[Pattern, Fault]:
        """Shortest first."""
        found = ((pattern, self._fault(pattern)) for pattern in sorted(self.facts, key=lambda p: (len(p.items), p)))
        return {pattern: fault for pattern, fault in found if fault}

    def _fault(self, pattern: Pattern) -> Fault | None:
        if pattern not in self.claims.of:
            return "missing"
        if pattern not in self.right:
            return "extra"
        return None if agrees(self.claims.of[pattern], self.facts[pattern], self.task.db.total) else "miscounted"

    def having(self, fault: Fault) -> list[Pattern]:
        return [pattern for pattern, found in self.faults.items() if found == fault]

    def name(self, pattern: Pattern) -> str:
        names = self.task.db.names
        return names.rule(*pattern) if pattern.consequent else names.itemset(pattern.antecedent)

    def claimed(self, pattern: Pattern) -> str:
        """The student's numbers, as printed."""
        claim = self.claims.of[pattern]
        parts = {"count": claim.count, "support": claim.support, "confidence": claim.confidence}
        return ", ".join(f"{name} {value}" for name, value in parts.items() if value is not None)

    def reason(self, pattern: Pattern, fact: Fact) -> str:
        task = self.task
        count = f"count of {fact.both:,}"
        confidence = f"confidence of {fact.both:,}/{fact.antecedent_count:,}"
        if self.faults.get(pattern) == "miscounted":
            rule = f" and a {confidence}" if pattern.consequent else ""
            return f"It has a {count} of {task.db.total:,}{rule}; your output says {self.claimed(pattern)}."
        if set(pattern.antecedent) & set(pattern.consequent):
            return "An item stands on both sides."
        if fact.both < task.min_count:
            return f"Its {count} is below the minimum of {task.min_count:,}."
        frequent = f"Its {count} reaches the minimum of {task.min_count:,}"
        right = pattern in self.right
        if task.min_confidence is not None:
            relation = "and its {} reaches" if right else "but its {} is below"
            return f"{frequent}, {relation.format(confidence)} {float(task.min_confidence):g}."
        if task.kind == "frequent":
            return f"{frequent}."
        witness, adjective = WITNESSES[task.kind], ADJECTIVES[task.kind]
        if right:
            return f"{frequent}, and it is {adjective}: it has no {witness}."
        return f"{frequent}, but it is not {adjective}: it has a {witness}."


def compare(task: Task, claims: Claims, progress: Progress | None = None) -> Comparison:
    right = solve(task, progress)
    extra = facts_of(task.db, [pattern for pattern in claims.of if pattern not in right])
    return Comparison(task, claims, right, right | extra)
