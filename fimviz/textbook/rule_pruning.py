"""The rules of one frequent set, by merging the consequents that pass (Agrawal and Srikant 1994)."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from fimviz.model.names import Names, counted
from fimviz.model.types import Itemset
from fimviz.textbook.candidates import join, missing_subsets
from fimviz.textbook.wording import some
from fimviz.trace import Cost, Event, Grain, Line, Steps

PSEUDOCODE = (
    Line("rules", 0, "H(1) ← each item of the set, as a consequent"),
    Line("test", 0, "keep a rule of H(m) if confidence ≥ minimum"),
    Line("grow", 0, "build H(m+1) from the kept, and test again:"),
    Line("merge", 1, "merge two that differ in the last item only"),
    Line("skip", 1, "skip it if a subset was not kept"),
    Line("kept", 0, "return the kept rules"),
)


def without(itemset: Itemset, items: Itemset) -> Itemset:
    return tuple(item for item in itemset if item not in items)


def percent(share: Fraction) -> str:
    return f"{float(100 * share):.4g}%"


class Rule(NamedTuple):
    antecedent: Itemset
    consequent: Itemset
    both: int
    antecedent_count: int

    @classmethod
    def of(cls, itemset: Itemset, consequent: Itemset, counts: Mapping[Itemset, int]) -> Rule:
        antecedent = without(itemset, consequent)
        return cls(antecedent, consequent, counts[itemset], counts[antecedent])

    @property
    def confidence(self) -> Fraction:
        return Fraction(self.both, self.antecedent_count)

    @property
    def fraction(self) -> str:
        """The confidence with its counts unreduced: 2/4."""
        return f"{self.both:,}/{self.antecedent_count:,}"

    @property
    def reading(self) -> str:
        return f"{self.fraction} = {percent(self.confidence)}"

    def name(self, names: Names) -> str:
        return names.rule(self.antecedent, self.consequent)


@dataclass(frozen=True)
class RuleEvent(Event):
    """A step among the rules of `itemset`, which are told apart by their consequents."""

    itemset: Itemset

    def rule_name(self, consequent: Itemset, names: Names) -> str:
        return names.rule(without(self.itemset, consequent), consequent)


@dataclass(frozen=True)
class RulesStarted(RuleEvent):
    grain = Grain.PHASE
    line = "rules"
    count: int

    def narrate(self, names: Names) -> str:
        size = len(self.itemset)
        return (
            f"{names.itemset(self.itemset)}, with a count of {self.count:,}, gives {2**size - 2:,} rules; "
            f"the {size} with one item in the consequent are tested first."
        )

    @property
    def cost(self) -> Cost:
        return Cost(generated=len(self.itemset))


@dataclass(frozen=True)
class RuleTested(RuleEvent):
    line = "test"
    rule: Rule
    min_confidence: Fraction

    @property
    def kept(self) -> bool:
        return self.rule.confidence >= self.min_confidence

    def narrate(self, names: Names) -> str:
        verdict, relation = ("is kept", "reaches") if self.kept else ("fails", "is below")
        below = 2 ** len(self.rule.antecedent) - 2
        doomed = f", so the {below:,} rules below it must fail too" if below and not self.kept else ""
        return (
            f"{self.rule.name(names)} {verdict}: its confidence of {self.rule.reading} "
            f"{relation} the minimum of {percent(self.min_confidence)}{doomed}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(counted=1, comparisons=1)


@dataclass(frozen=True)
class MergingStarted(RuleEvent):
    grain = Grain.PHASE
    line = "grow"
    size: int
    kept: int

    def narrate(self, names: Names) -> str:
        return f"The {self.kept:,} kept consequents are merged into consequents of {self.size} items."


@dataclass(frozen=True)
class Merged(RuleEvent):
    line = "merge"
    consequent: Itemset
    left: Itemset
    right: Itemset

    def narrate(self, names: Names) -> str:
        return (
            f"The kept consequents {names.itemset(self.left)} and {names.itemset(self.right)} merge, "
            f"to give the candidate {self.rule_name(self.consequent, names)}."
        )

    @property
    def cost(self) -> Cost:
        return Cost(generated=1)


@dataclass(frozen=True)
class RuleSkipped(RuleEvent):
    line = "skip"
    consequent: Itemset
    missing: tuple[Itemset, ...]

    def narrate(self, names: Names) -> str:
        return (
            f"{self.rule_name(self.consequent, names)} is never tested: it lies below "
            f"{self.rule_name(self.missing[0], names)}, which was not kept."
        )

    @property
    def cost(self) -> Cost:
        return Cost(pruned=1)


@dataclass(frozen=True)
class RulesFinished(RuleEvent):
    grain = Grain.PHASE
    line = "kept"
    kept: int
    failed: tuple[Rule, ...]

    def narrate(self, names: Names) -> str:
        rules = 2 ** len(self.itemset) - 2
        untested = rules - self.kept - len(self.failed)
        if not self.failed:
            return f"{names.itemset(self.itemset)} keeps all of its {rules:,} rules."
        failed = some([rule.name(names) for rule in self.failed], len(self.failed), most=3)
        return (
            f"{names.itemset(self.itemset)} keeps {self.kept:,} of its {counted(rules, 'rule')}: "
            f"{failed} failed{f', so {untested:,} never needed a test' if untested else ''}."
        )


def every_rule(itemset: Itemset, counts: Mapping[Itemset, int]) -> list[Rule]:
    sizes = range(1, len(itemset))
    return [Rule.of(itemset, consequent, counts) for size in sizes for consequent in combinations(itemset, size)]


def prune_rules(itemset: Itemset, counts: Mapping[Itemset, int], min_confidence: Fraction) -> Steps[list[Rule]]:
    """The confident rules of a set of two or more items. `counts` covers the set and its subsets."""
    yield RulesStarted(itemset, counts[itemset])
    rules: list[Rule] = []
    failed: list[Rule] = []
    consequents: list[Itemset] = [(item,) for item in itemset]
    while consequents:
        kept: list[Itemset] = []
        for consequent in consequents:
            test = RuleTested(itemset, Rule.of(itemset, consequent, counts), min_confidence)
            yield test
            if test.kept:
                rules.append(test.rule)
                kept.append(consequent)
            else:
                failed.append(test.rule)
        consequents = yield from _merge(itemset, kept)
    yield RulesFinished(itemset, len(rules), tuple(failed))
    return rules


def _merge(itemset: Itemset, kept: list[Itemset]) -> Steps[list[Itemset]]:
    if len(kept) < 2 or len(kept[0]) + 1 == len(itemset):
        return []
    yield MergingStarted(itemset, len(kept[0]) + 1, len(kept))
    known = set(kept)
    merged = []
    for consequent, left, right in join(kept):
        yield Merged(itemset, consequent, left, right)
        if missing := missing_subsets(consequent, known):
            yield RuleSkipped(itemset, consequent, missing)
        else:
            merged.append(consequent)
    return merged


def all_rules(frequent: Mapping[Itemset, int], min_confidence: Fraction) -> Steps[list[Rule]]:
    rules: list[Rule] = []
    for itemset in frequent:
        if len(itemset) > 1:
            rules += yield from prune_rules(itemset, frequent, min_confidence)
    return rules
