"""The differences between a student's output and the right answer, marked on a lattice."""

from collections.abc import Hashable
from itertools import combinations

from fimviz.analysis.practice.comparison import Comparison, Fault
from fimviz.analysis.practice.truth import facts_of
from fimviz.analysis.typed import Pattern
from fimviz.model.names import counted
from fimviz.model.types import Itemset
from fimviz.scenes.labels import short_names
from fimviz.scenes.lattice import add_lattice
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Link, Status
from fimviz.textbook.candidates import immediate_subsets

MOST_ITEMS_DRAWN = 6
_LOOKS: dict[Fault, Status] = {"missing": Status.BORDER, "extra": Status.PRUNED, "miscounted": Status.FLAGGED}
_LEGEND = {
    Status.FREQUENT: "rightly listed",
    Status.UNSEEN: "rightly left out",
    **{status: fault for fault, status in _LOOKS.items()},
}


def telling_items(comparison: Comparison) -> Itemset:
    """The items of the shortest differences, and then the most frequent, as many as can be drawn."""
    db = comparison.task.db
    chosen: set[int] = set()
    for items in (*(pattern.items for pattern in comparison.faults), *zip(db.most_frequent(MOST_ITEMS_DRAWN))):
        if len(chosen.union(items)) <= MOST_ITEMS_DRAWN:
            chosen.update(items)
    return tuple(sorted(chosen))


def telling_sets(comparison: Comparison, most: int) -> list[Itemset]:
    """The sets whose rules can be drawn: those with a difference if any has one, longest first."""
    sets = {tuple(sorted({*pattern.items})) for pattern in comparison.faults or comparison.right}
    drawable = (itemset for itemset in sets if 2 <= len(itemset) <= MOST_ITEMS_DRAWN)
    return sorted(drawable, key=lambda itemset: (-len(itemset), itemset))[:most]


def itemset_differences(comparison: Comparison, items: Itemset) -> Scene:
    db = comparison.task.db
    short = short_names(db.labels, items)
    scene = Scene("Your miner", key=short.key)
    patterns: dict[Hashable, Pattern] = {part: Pattern(part) for part in _parts(items)}
    add_lattice(scene, _parts(items), db.names, short, Status.UNSEEN)
    return _marked(scene, comparison, patterns)


def rule_differences(comparison: Comparison, itemset: Itemset) -> Scene:
    db = comparison.task.db
    short = short_names(db.labels, itemset)
    scene = Scene("Your miner", key=short.key)
    scene.add((), short.itemset(itemset), name=db.names.itemset(itemset))
    patterns: dict[Hashable, Pattern] = {}
    for consequent in _parts(itemset)[:-1]:
        rule = patterns[consequent] = Pattern(tuple(item for item in itemset if item not in consequent), consequent)
        scene.add(consequent, short.rule(*rule), Status.UNSEEN, name=comparison.name(rule), level=len(consequent))
        for above in immediate_subsets(consequent):
            scene.link(above, consequent, Link.FAINT)
    return _marked(scene, comparison, patterns)


def _parts(items: Itemset) -> list[Itemset]:
    return [part for size in range(1, len(items) + 1) for part in combinations(items, size)]


def _marked(scene: Scene, comparison: Comparison, patterns: dict[Hashable, Pattern]) -> Scene:
    facts = facts_of(comparison.task.db, list(patterns.values()))
    for key, pattern in patterns.items():
        fact, fault = facts[pattern], comparison.faults.get(pattern)
        note = f"{fact.both:,}/{fact.antecedent_count:,}" if pattern.consequent else f"{fact.both:,}"
        right = Status.FREQUENT if pattern in comparison.right else Status.UNSEEN
        status = _LOOKS[fault] if fault else right
        scene.update(key, status, note=note)
        scene.explain(key, f"{comparison.name(pattern)} is {_LEGEND[status]}. {comparison.reason(pattern, fact)}")
    scene.legend.update(_LEGEND.items())
    drawn = sum(pattern in comparison.faults for pattern in patterns.values())
    shown = (
        f"The picture has {drawn:,} of {counted(len(comparison.faults), 'difference')}. " if comparison.faults else ""
    )
    scene.frame(f"{shown}Nodes show the true counts; click one for its reason.")
    return scene
