"""The lattice under a constraint, as a sweep over the constraint's bound."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np

from fimviz.analysis.generalised.constraints import Constraint
from fimviz.analysis.generalised.histograms import round_steps
from fimviz.engine.counting import count_sets
from fimviz.measures.wording import clipped, format_value
from fimviz.model.aggregates import Bound
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.scenes.labels import short_names
from fimviz.scenes.lattice import add_lattice
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Status

_SLIDER_STOPS = 40


def constraint_scene(db: Transactions, items: Itemset, min_count: int, constraint: Constraint) -> Scene:
    """Every set of these items, at round bounds over the aggregate's range and at the constraint's own."""
    sweep = _Sweep(db, items, min_count, constraint)
    values = sweep.values.values()
    stops = {Fraction(repr(stop)) for stop in round_steps(min(values), max(values), _SLIDER_STOPS).tolist()}
    for limit in sorted(stops | {constraint.bound.limit}):
        sweep.show(Bound(constraint.bound.relation, limit))
    return sweep.scene


class _Sweep:
    def __init__(self, db: Transactions, items: Itemset, min_count: int, constraint: Constraint) -> None:
        self.constraint, self.min_count, self.name = constraint, min_count, db.names.itemset
        self.sets = [chosen for size in range(1, len(items) + 1) for chosen in combinations(items, size)]
        lists = ItemLists.of(self.sets)
        self.ratios = constraint.of(lists)
        self.values = dict(zip(self.sets, self.ratios.to_floats().tolist(), strict=True))
        self.counts = dict(zip(self.sets, count_sets(db, lists).tolist(), strict=True))
        self.frequent = [itemset for itemset in self.sets if self.counts[itemset] >= min_count]

        short = short_names(db.labels, items)
        self.scene = scene = Scene(f"Itemsets under a bound on {constraint.subject}", slider="Bound", key=short.key)
        add_lattice(scene, self.sets, db.names, short, Status.INFREQUENT, self._standings())
        for itemset in self.sets:
            scene.update(itemset, note=format_value(self.values[itemset], 4))
        scene.region("support", self.frequent, "border", "blue")
        self.cut = Status.PRUNED if constraint.prunes else Status.FAILED
        scene.legend[Status.FREQUENT] = "answer"
        if not constraint.prunes:
            scene.legend[Status.MAXIMAL] = "lost if pruned"
        scene.legend[self.cut] = "out of bound"
        scene.legend[Status.INFREQUENT] = "too rare"
        scene.legend["shade", "orange"] = "cut region"
        scene.legend["border", "blue"] = "support border"
        table = scene.table("Items", ["item", constraint.attribute, "count"])
        for item in items:
            table.put(item, clipped(db.labels[item], 16), format_value(self.values[item,], 4), self.counts[item,])

    def _standings(self) -> dict[Itemset, int]:
        """Frequent sets stand left, and the first to fail nearest the border, so each level's cut is one stretch."""
        safest_last = sorted(self.sets, key=self.values.__getitem__, reverse=self.constraint.bound.is_upper)
        return {
            each: rank if self.counts[each] >= self.min_count else -rank for rank, each in enumerate(safest_last, 1)
        }

    def show(self, bound: Bound) -> None:
        scene, constraint = self.scene, replace(self.constraint, bound=bound)
        failing = [self.sets[at] for at in np.flatnonzero(~bound.admits(self.ratios))]
        answers = [itemset for itemset in self.frequent if itemset not in failing]
        blockers = {answer: next((low for low in failing if set(low) < set(answer)), None) for answer in answers}
        lost = {answer: blocker for answer, blocker in blockers.items() if blocker}
        for itemset in self.sets:
            status = Status.MAXIMAL if itemset in lost else Status.FREQUENT if itemset in blockers else self.cut
            scene.update(itemset, status if self.counts[itemset] >= self.min_count else Status.INFREQUENT)
            scene.explain(itemset, self._reason(itemset, bound, itemset in failing, lost.get(itemset)))
        scene.region("cut", failing, "shade", "orange")
        scene.count("answers", len(answers), Status.FREQUENT)
        scene.count("out of bound", len(self.frequent) - len(answers), self.cut)
        if constraint.prunes:
            example = f"It spares the search {counted(len(self.frequent) - len(answers), 'frequent set')} drawn here."
        else:
            scene.count("lost if pruned", len(lost), Status.MAXIMAL)
            example = next(
                (self._loss(*pair) for pair in lost.items()), "At this bound pruning would lose no set drawn here."
            )
        scene.frame(f"{constraint.verdict} {example}", value=float(bound.limit), reading=str(bound))

    def _reason(self, itemset: Itemset, bound: Bound, fails: bool, blocker: Itemset | None) -> str:
        count = self.counts[itemset]
        facts = (
            f"{self.name(itemset)} has count {count:,} ({'frequent' if count >= self.min_count else 'too rare'}) and "
            f"{self.constraint.subject} {format_value(self.values[itemset], 4)}, which is {'not ' * fails}{bound}."
        )
        return f"{facts} Pruning at its failed subset {self.name(blocker)} would lose it." if blocker else facts

    def _loss(self, answer: Itemset, blocker: Itemset) -> str:
        failed, passed = (f"{self.name(each)} ({format_value(self.values[each], 4)})" for each in (blocker, answer))
        return f"Pruning at {failed} would lose {passed}."
