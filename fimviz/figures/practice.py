"""The films of the Practice page."""

from fimviz.analysis.practice.comparison import Comparison
from fimviz.analysis.practice.exercise import Exercise
from fimviz.analysis.practice.itemset_exercises import SIFTED_KINDS, ClosedExercise, PruneExercise
from fimviz.analysis.practice.rule_exercise import RuleExercise
from fimviz.analysis.practice.tree_exercises import DIGITS, CharmExercise, LeafExercise
from fimviz.figures import lessons
from fimviz.figures.film import Film, scene_film
from fimviz.figures.layouts import grid, layered, tree
from fimviz.model.types import Itemset
from fimviz.scenes.exercises import Marks, exercise_scene
from fimviz.scenes.miner_check import itemset_differences, rule_differences
from fimviz.textbook.catalogue import ALGORITHMS
from fimviz.textbook.hash_lesson import HashProblem


def exercise_film(exercise: Exercise, marks: Marks, checked: bool) -> Film:
    layout = tree if isinstance(exercise, LeafExercise) else grid if isinstance(exercise, CharmExercise) else layered
    return scene_film(exercise_scene(exercise, marks, checked), layout)


def solution_film(exercise: Exercise, question: int) -> Film:
    """The algorithm at work on the exercise's data. Each option's `step` is the sentence of one of its frames."""
    match exercise:
        case ClosedExercise(db=db):
            return lessons.sifting_film(exercise.frequent, SIFTED_KINDS[question], db.total, db.names)
        case PruneExercise(db=db):
            return lessons.levelwise_film(ALGORITHMS["apriori"], db, exercise.min_count)
        case LeafExercise(tree=hashed):
            problem = HashProblem(DIGITS, exercise.candidates, exercise.transaction)
            return lessons.hash_tree_film(problem, hashed.modulus, hashed.capacity)
        case CharmExercise(db=db):
            return lessons.charm_film(db, exercise.min_count, "alphabetical")
        case RuleExercise(db=db):
            return lessons.rule_film(exercise.itemset, exercise.counts, db.names, exercise.min_confidence)
    raise TypeError(exercise)


def differences_film(comparison: Comparison, items: Itemset) -> Film:
    """The lattice of these items, or of this set's rules."""
    draw = rule_differences if comparison.claims.are_rules else itemset_differences
    return scene_film(draw(comparison, items), layered)
