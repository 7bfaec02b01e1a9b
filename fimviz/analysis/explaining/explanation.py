"""The answer to "why is this missing?": the counts, every cause, and the nearest settings that bring it back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from fimviz.analysis.explaining.case import Case, Cause
from fimviz.analysis.explaining.filter_causes import filter_causes
from fimviz.analysis.explaining.kinds import kind_cause
from fimviz.analysis.explaining.rule_causes import (
    confidence_cause,
    confidence_text,
    redundancy_cause,
    significance_cause,
)
from fimviz.analysis.explaining.support import support_cause
from fimviz.analysis.settings import Option, Settings
from fimviz.analysis.typed import Pattern
from fimviz.model.errors import TooLargeError
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions

# Gives the number of rules that are tested at a minimum count and a greatest length.
Tested = Callable[[int, int | None], int]

_RULE_STATUSES = {
    "min_count": "infrequent",
    "min_confidence": "unconfident",
    "non_redundant": "redundant",
    "significance": "insignificant",
}


@dataclass(frozen=True, repr=False)
class Explanation:
    """`nearest` is the least changed settings under which a missing pattern is listed; None if it never occurs."""

    case: Case
    settings: Settings
    causes: tuple[Cause, ...]
    nearest: Settings | None

    def __repr__(self) -> str:
        return f"{self.reason} {self.advice}".strip()

    @property
    def count(self) -> int:
        return self.case.count

    @property
    def listed(self) -> bool:
        """Whether mining with these settings gives the pattern."""
        return not self.causes

    @property
    def status(self) -> str:
        """An itemset is infrequent, frequent, closed or maximal. A rule is kept, or named for its first cause."""
        if self.case.is_rule:
            return _RULE_STATUSES.get(self.causes[0].setting, "hidden") if self.causes else "kept"
        label = self.case.standing.label(self.settings.min_count)
        return "infrequent" if label == "negative border" else label

    @property
    def reason(self) -> str:
        return " ".join(self.reasons)

    @property
    def reasons(self) -> list[str]:
        case, min_count = self.case, self.settings.min_count
        if self.causes:
            return [cause.reason for cause in self.causes]
        support = f"in {case.count:,} of {counted(case.db.total, 'transaction')}, against a minimum of {min_count:,}"
        if not case.is_rule:
            frequent = f"{case.db.names.itemset(case.items)} is frequent: it is {support}."
            return [frequent, case.standing.reason(case.db.names, min_count)]
        confidence = confidence_text(case.count, case.subsets.count(case.pattern.antecedent))
        return [f"{case.rule.name(0)} is in the result: it is {support}, and has confidence {confidence}."]

    @property
    def remedy(self) -> dict[str, Option]:
        """The keywords of `mine_itemsets` or `mine_rules` to change."""
        nearest = self.nearest or self.settings
        return {name: nearest.option(name, self.case.db.labels) for name in self.settings.differences(nearest)}

    @property
    def advice(self) -> str:
        if self.nearest is None:
            return "No transaction holds it, so no setting brings it back."
        changes = self.settings.changes_to(self.nearest, self.case.db.labels)
        return f"To bring it back, change the {changes}." if changes else ""

    def to_dict(self) -> dict[str, Any]:
        case, labels = self.case, self.case.db.labels
        left, right = ([labels[item] for item in side] for side in case.pattern)
        record: dict[str, Any] = {"antecedent": left, "consequent": right} if case.is_rule else {"items": left}
        record |= {"status": self.status, "listed": self.listed, "count": self.count}
        record["support"] = self.count / case.db.total
        if case.is_rule:
            record |= {key: float(case.rule.measure(key)[0]) for key in ("confidence", "lift")}
        causes = [cause.setting for cause in self.causes]
        return record | {"reason": self.reason, "causes": causes, "remedy": self.remedy}


def explain_pattern(db: Transactions, pattern: Pattern, settings: Settings, tested: Tested) -> Explanation:
    case = Case(db, pattern)
    causes = _causes(case, settings, tested)
    return Explanation(case, settings, tuple(causes), _nearest(case, settings, causes, tested) if case.count else None)


def _causes(case: Case, settings: Settings, tested: Tested) -> list[Cause]:
    """Kind and significance are asked only of a frequent pattern, as they depend on the threshold."""
    infrequent = support_cause(case, settings.min_count)
    causes = [infrequent]
    if case.is_rule:
        causes.append(confidence_cause(case, settings.min_confidence))
    causes += filter_causes(case, settings)
    if not infrequent:
        causes.append(kind_cause(case, settings.kind, settings.min_count))
    if case.is_rule and case.count and settings.non_redundant:
        causes.append(redundancy_cause(case))
    if case.is_rule and not infrequent and settings.significance:
        causes.append(significance_cause(case, settings.significance, tested(settings.min_count, settings.max_len)))
    return [cause for cause in causes if cause]


def _nearest(case: Case, settings: Settings, causes: list[Cause], tested: Tested) -> Settings:
    """One change can raise a new cause or remove a later one, so they are made one at a time."""
    while causes:
        settings = replace(settings, **causes[0].change)
        try:
            causes = _causes(case, settings, tested)
        except TooLargeError:
            causes = [Cause("significance", "There are too many rules to test.", {"significance": None})]
    return settings
