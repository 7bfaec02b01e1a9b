"""An exercise as a picture that shows the student's marks and gives no answer away."""

from collections.abc import Collection, Mapping, Sequence

from fimviz.analysis.practice.exercise import Exercise
from fimviz.analysis.practice.itemset_exercises import ClosedExercise, PruneExercise
from fimviz.analysis.practice.rule_exercise import RuleExercise
from fimviz.analysis.practice.tree_exercises import DIGITS, CharmExercise, LeafExercise
from fimviz.model.types import Itemset
from fimviz.scenes.lattice import add_lattice
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Link, Status
from fimviz.textbook.candidates import immediate_subsets
from fimviz.textbook.hash_events import path_name
from fimviz.textbook.hash_tree import Node

Marks = Sequence[Collection[str]]


def exercise_scene(exercise: Exercise, marks: Marks, checked: bool) -> Scene:
    """A node that stands for an option is named by the option's label. Once checked, the wrong ones are ringed."""
    scene = Scene("Exercise")
    looks: list[tuple[Status, str]] = []
    match exercise:
        case ClosedExercise():
            _frequent_sets(scene, exercise)
            looks = [(Status.CLOSED, "you marked it closed"), (Status.MAXIMAL, "you marked it maximal")]
        case PruneExercise():
            _joins(scene, exercise)
            looks = [(Status.PRUNED, "you marked it pruned")]
        case LeafExercise():
            _hash_node(scene, exercise.tree.root, exercise.tree.modulus)
            looks = [(Status.CANDIDATE, "you marked it reached")]
        case RuleExercise():
            _rules(scene, exercise)
            looks = [(Status.REMOVED, "you marked it never tested")]
        case CharmExercise():
            _comparisons(scene, exercise, marks, checked)
    scene.legend.update(looks)
    keys = {target.name: key for key, target in scene.targets.items()}
    for question, marked, (status, _) in zip(exercise.questions, marks, looks, strict=False):
        for option in question.options:
            # A node with words of its own can be clicked, and the page makes a mark of the click.
            scene.explain(keys[option.label], exercise.task)
        for label in marked:
            scene.update(keys[label], status)
        if checked:
            scene.ring(*(keys[option.label] for option in question.mistakes(marked)), tone="orange")
    scene.frame(exercise.task)
    return scene


def _frequent_sets(scene: Scene, exercise: ClosedExercise) -> None:
    names = exercise.db.names
    add_lattice(scene, exercise.frequent, names, names, Status.FREQUENT)
    for subset, superset in list(scene.graph.edges):
        scene.link(subset, superset)
    _note_counts(scene, exercise.frequent)


def _note_counts(scene: Scene, counts: Mapping[Itemset, int]) -> None:
    for itemset, count in counts.items():
        scene.update(itemset, note=str(count))


def _joins(scene: Scene, exercise: PruneExercise) -> None:
    names = exercise.db.names
    for order, pair in enumerate(exercise.pairs):
        scene.add(pair, names.itemset(pair), Status.FREQUENT, order=order)
    _note_counts(scene, exercise.pairs)
    for order, joined in enumerate(exercise.joins):
        scene.add(joined.itemset, names.itemset(joined.itemset), Status.CANDIDATE, level=1, order=order)
        scene.link(joined.left, joined.itemset)
        scene.link(joined.right, joined.itemset)
    scene.captions.update({0: "F(2)", 1: "joined"})


def _hash_node(scene: Scene, node: Node, modulus: int) -> None:
    path = node.path
    parent, order = (path[:-1], path[-1] or modulus) if path else (None, 0)
    if node.children:
        name = f"node {path_name(path) or 'at the root'}"
        scene.add(path, f"item {len(path) + 1}", Status.INFREQUENT, name=name, parent=parent, order=order)
    else:
        label, name = "\n".join(map(DIGITS.itemset, node.candidates)), path_name(path)
        scene.add(path, label, note=f"leaf {name}", name=name, parent=parent, order=order)
    if parent is not None:
        scene.link(parent, path, label=str(path[-1]))
    for child in node.children.values():
        _hash_node(scene, child, modulus)


def _rules(scene: Scene, exercise: RuleExercise) -> None:
    names = exercise.db.names
    scene.add((), names.itemset(exercise.itemset))
    for rule in exercise.rules:
        scene.add(rule.consequent, rule.name(names), note=rule.fraction, level=len(rule.consequent))
        for above in immediate_subsets(rule.consequent):
            scene.link(above, rule.consequent)


def _comparisons(scene: Scene, exercise: CharmExercise, marks: Marks, checked: bool) -> None:
    for at, (event, question, marked) in enumerate(zip(exercise.comparisons, exercise.questions, marks, strict=True)):
        scene.add(at, f"({at + 1})", Status.HEADING, order=at)
        for level, node in enumerate((event.x, event.y), 1):
            label = exercise.db.names.itemset(node.itemset)
            scene.add((at, level), label, Status.FREQUENT, note=node.rows.text or "", level=level, order=at)
            if checked and question.mistakes(marked):
                scene.ring((at, level), tone="orange")
        scene.link((at, 1), (at, 2), Link.FAINT)
    scene.captions.update({1: "X", 2: "Y"})
