"""The films of the textbook lessons, from plain arguments."""

from fractions import Fraction

from fimviz.figures.film import Film, scene_film
from fimviz.figures.layouts import layered, tree
from fimviz.model.names import Names
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset, Kind
from fimviz.scenes.textbook.charm import CharmFold
from fimviz.scenes.textbook.fold import check_drawable
from fimviz.scenes.textbook.hash_tree import HashTreeFold
from fimviz.scenes.textbook.levelwise import LevelwiseFold, TidFold
from fimviz.scenes.textbook.recovery import RecoveryFold
from fimviz.scenes.textbook.rule_lattice import RuleFold, confidence_sweep
from fimviz.scenes.textbook.sifting import SiftingFold
from fimviz.textbook.catalogue import Algorithm
from fimviz.textbook.charm import Charm, Order
from fimviz.textbook.hash_lesson import HashProblem
from fimviz.textbook.recovery import recover
from fimviz.textbook.rule_pruning import prune_rules
from fimviz.textbook.sifting import sift
from fimviz.textbook.tally import Counts


def levelwise_film(algorithm: Algorithm, db: Transactions, min_count: int, max_len: int | None = None) -> Film:
    fold = (TidFold if algorithm.key == "apriori-tid" else LevelwiseFold)(algorithm.title, algorithm.pseudocode, db)
    return scene_film(fold.play(algorithm.search(db, min_count, max_len)), layered)


def sifting_film(frequent: Counts, kind: Kind, total: int, names: Names) -> Film:
    return scene_film(SiftingFold(kind, frequent, names).play(sift(frequent, kind, total)), layered)


def recovery_film(closed: Counts, names: Names) -> Film:
    check_drawable(2 ** max(map(len, closed), default=0))
    return scene_film(RecoveryFold(names).play(recover(closed)), layered)


def hash_tree_film(problem: HashProblem, modulus: int, capacity: int) -> Film:
    check_drawable(len(problem.candidates))
    return scene_film(HashTreeFold(problem, modulus).play(problem.steps(modulus, capacity)), tree)


def charm_film(db: Transactions, min_count: int, order: Order) -> Film:
    return scene_film(CharmFold(db).play(Charm(db, min_count, order).steps()), tree)


def rule_film(itemset: Itemset, counts: Counts, names: Names, min_confidence: Fraction) -> Film:
    return scene_film(RuleFold(itemset, counts, names).play(prune_rules(itemset, counts, min_confidence)), layered)


def confidence_film(itemset: Itemset, counts: Counts, names: Names, values: tuple[Fraction, ...]) -> Film:
    return scene_film(confidence_sweep(itemset, counts, names, values), layered)
