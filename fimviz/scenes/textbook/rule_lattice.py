"""The lattice of one set's rules: step by step at one confidence, or swept over every confidence."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from fimviz.model.names import Names
from fimviz.model.types import Itemset
from fimviz.scenes.labels import short_names
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Link, Status
from fimviz.scenes.textbook.fold import MAX_STEPS, Fold, fitting_names
from fimviz.scenes.textbook.lattices import rule_out
from fimviz.textbook.candidates import immediate_subsets
from fimviz.textbook.rule_pruning import (
    PSEUDOCODE,
    Merged,
    MergingStarted,
    RuleSkipped,
    RulesStarted,
    RuleTested,
    every_rule,
    percent,
    prune_rules,
)
from fimviz.textbook.tally import Counts
from fimviz.trace import Event, record

MOST_RULE_ITEMS = 8
# A first look is clearest with at most 30 rules.
USUAL_RULE_ITEMS = 5
LEGEND = {Status.FREQUENT: "kept", Status.FAILED: "tested, failed", Status.UNSEEN: "never tested"}


def rule_sets(frequent: Counts) -> list[Itemset]:
    """The sets whose rules can be drawn: the longest first, then the commonest."""
    drawable = (itemset for itemset in frequent if 1 < len(itemset) <= MOST_RULE_ITEMS)
    return sorted(drawable, key=lambda itemset: (-len(itemset), -frequent[itemset]))


def usual_rule_set(sets: Iterable[Itemset]) -> Itemset:
    return next((itemset for itemset in sets if len(itemset) <= USUAL_RULE_ITEMS), ())


class RuleLattice:
    """The rules of `itemset` as nodes, keyed by their consequents, under the set itself."""

    def __init__(self, scene: Scene, itemset: Itemset, counts: Counts, names: Names, short: Names) -> None:
        self.scene = scene
        self.rules = {rule.consequent: rule for rule in every_rule(itemset, counts)}
        self._short = short
        count = f"count {counts[itemset]:,}"
        scene.add((), short.itemset(itemset), Status.PLAIN, note=count, name=names.itemset(itemset))
        scene.kin = "rules above", "rules below"
        for consequent, rule in self.rules.items():
            # With the confident rules on the left, the pruned region is one shape at any threshold.
            label, name, order = rule.name(short), rule.name(names), -float(rule.confidence)
            level = len(consequent)
            scene.add(consequent, label, Status.UNSEEN, note=rule.fraction, name=name, level=level, order=order)
            self.link(consequent, Link.FAINT)
        scene.legend.update(LEGEND.items())
        scene.legend["shade", "orange"] = "pruned by a failed rule"
        self.kept = scene.table("Kept rules", ["rule", "confidence"])

    def link(self, consequent: Itemset, link: Link) -> None:
        for above in immediate_subsets(consequent):
            self.scene.link(above, consequent, link)

    def keep(self, consequent: Itemset) -> None:
        rule = self.rules[consequent]
        self.link(consequent, Link.LIVE)
        self.kept.put(consequent, rule.name(self._short), rule.reading, status=Status.FREQUENT)


class RuleFold(Fold):
    stops: ClassVar[Mapping[str, str]] = {"prune": "next prune", "merge": "next merge"}
    costs = ("generated", "comparisons")

    def __init__(self, itemset: Itemset, counts: Counts, names: Names) -> None:
        super().__init__("Rule pruning", PSEUDOCODE, names, itemset)
        self._consequents = self.scene.table("H(1)", ["consequent"])
        self._lattice = RuleLattice(self.scene, itemset, counts, names, self.short)
        self._failed: list[Itemset] = []

    def prepare(self, events: Sequence[Event]) -> None:
        self.scene.legend[Status.CANDIDATE] = "to be tested"
        self.scene.count("failed", 0, Status.FAILED)
        self.scene.count("pruned", 0, Status.UNSEEN)

    def prunes(self, event: Event) -> bool:
        dooms_others = isinstance(event, RuleTested) and not event.kept and len(event.rule.antecedent) > 1
        return dooms_others or super().prunes(event)

    def apply(self, event: Event) -> None:
        match event:
            case RulesStarted(itemset):
                for item in itemset:
                    self._propose((item,))
            case MergingStarted(size=size):
                self._consequents.clear()
                self._consequents.head(f"H({size})", ["consequent"])
            case Merged(_, consequent, left, right):
                self._propose(consequent)
                self.scene.ring(left, right)
                self.scene.beam(left, consequent)
                self.scene.beam(right, consequent)
            case RuleSkipped(_, consequent, missing):
                self._decide(consequent, Status.UNSEEN)
                self.scene.ring(*missing, tone="orange")
                for cause in missing:
                    self.scene.beam(cause, consequent, Link.GUILTY)
            case RuleTested():
                self._test(event)

    def _propose(self, consequent: Itemset) -> None:
        self.scene.update(consequent, Status.CANDIDATE)
        self._consequents.put(consequent, self.short.itemset(consequent), status=Status.CANDIDATE)

    def _decide(self, consequent: Itemset, status: Status) -> None:
        self.scene.decide(consequent, status)
        self._consequents.mark(consequent, status)

    def _test(self, event: RuleTested) -> None:
        consequent = event.rule.consequent
        self._decide(consequent, Status.FREQUENT if event.kept else Status.FAILED)
        self.scene.ring(consequent, tone="blue" if event.kept else "orange")
        if event.kept:
            self._lattice.keep(consequent)
        else:
            self._failed.append(consequent)
            shaded = rule_out(self.scene, self._failed, self._lattice.rules)
            self.scene.count("failed", len(self._failed), Status.FAILED)
            self.scene.count("pruned", shaded - len(self._failed), Status.UNSEEN)


def sweep_values(itemset: Itemset, counts: Counts, present: Fraction) -> tuple[Fraction, ...]:
    """Whole percents, each rule's own confidence, and the present threshold."""
    confidences = (rule.confidence for rule in every_rule(itemset, counts))
    return tuple(sorted({present, *confidences, *(Fraction(step, 100) for step in range(101))}))


def confidence_sweep(itemset: Itemset, counts: Counts, names: Names, values: Sequence[Fraction]) -> Scene:
    short = short_names(names.labels, itemset)
    scene = Scene("Rule lattice", slider="Minimum confidence", key=short.key)
    lattice = RuleLattice(scene, itemset, counts, names, short)
    for value in values:
        *events, summary = record(prune_rules(itemset, counts, value), MAX_STEPS).events
        _show_outcome(
            lattice, {event.rule.consequent: event for event in events if isinstance(event, RuleTested)}, names
        )
        scene.frame(summary.narrate(fitting_names(summary, names, short)), value=float(value), reading=percent(value))
    return scene


def _show_outcome(lattice: RuleLattice, tests: dict[Itemset, RuleTested], names: Names) -> None:
    scene = lattice.scene
    failed = [consequent for consequent, test in tests.items() if not test.kept]
    rule_out(scene, failed, lattice.rules)
    for consequent in lattice.rules:
        test = tests.get(consequent)
        if test:
            scene.update(consequent, Status.FREQUENT if test.kept else Status.FAILED)
            scene.explain(consequent, test.narrate(names))
        else:
            cause = next(above for above in failed if set(above) < set(consequent))
            skipped = RuleSkipped(tests[cause].itemset, consequent, (cause,))
            scene.update(consequent, Status.UNSEEN)
            scene.explain(consequent, skipped.narrate(names))
        if test and test.kept:
            lattice.keep(consequent)
        elif consequent in lattice.kept:
            lattice.kept.drop(consequent)
            lattice.link(consequent, Link.FAINT)
    counts = {Status.FREQUENT: len(tests) - len(failed), Status.FAILED: len(failed)}
    for status, count in {**counts, Status.UNSEEN: len(lattice.rules) - len(tests)}.items():
        scene.count(LEGEND[status], count, status)
