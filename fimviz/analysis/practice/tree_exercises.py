"""Exercises on the two trees: the leaves that a transaction reaches, and CHARM's properties."""

from dataclasses import dataclass
from itertools import combinations
from random import Random

from fimviz.analysis.practice.exercise import Exercise, Option, Question, events_of, random_baskets, rows_line, some_of
from fimviz.model.names import Names, listed
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset
from fimviz.textbook.charm import Charm
from fimviz.textbook.charm_events import Infrequent, Property
from fimviz.textbook.hash_events import LeafChecked, LeafSkipped, Path, path_name
from fimviz.textbook.hash_tree import HashTree, hash_values

DIGITS = Names(tuple("123456789"))
_TOO_RARE = "not frequent"
_CHARM_ANSWERS = {
    "1": "Property 1 needs equal row sets.",
    "2": "Property 2 needs the rows of X to lie within those of Y, and to be fewer.",
    "3": "Property 3 needs the rows of Y to lie within those of X, and to be fewer.",
    "4": "Property 4 needs each to have a row that the other lacks.",
    _TOO_RARE: "The union is dropped only if the shared rows are fewer than the minimum.",
}


@dataclass(frozen=True)
class LeafExercise(Exercise):
    candidates: tuple[Itemset, ...]
    tree: HashTree
    transaction: Itemset


@dataclass(frozen=True)
class CharmExercise(Exercise):
    db: Transactions
    min_count: int
    comparisons: tuple[Property | Infrequent, ...]


def leaves_reached(random: Random) -> LeafExercise | None:
    """One leaf is reached twice, one in vain, and one only by a walk that hashes an item too late."""
    items = range(len(DIGITS.labels))
    candidates = tuple(some_of(random, list(combinations(items, 3)), 13))
    transaction = tuple(sorted(some_of(random, items, 5)))
    tree = HashTree(hash_values(DIGITS.labels), modulus=3, capacity=3)
    events_of(tree.build(candidates))
    events = events_of(tree.walk(transaction))
    checked = {event.path: event for event in events if isinstance(event, LeafChecked)}
    leaves = sorted(tree.root.leaves(), key=lambda leaf: leaf.path)
    missed = [leaf.path for leaf in leaves if leaf.path not in checked]
    if not (
        len(missed) >= 3
        and len({bool(event.matched) for event in checked.values()}) == 2
        and any(isinstance(event, LeafSkipped) for event in events)
        and any(_way_to(path, tree, transaction) for path in missed)
    ):
        return None
    end = events[-1].narrate(DIGITS)
    options = (
        _reached(checked[leaf.path]) if leaf.path in checked else _missed(leaf.path, tree, transaction, end)
        for leaf in leaves
    )
    return LeafExercise(
        f"The transaction {DIGITS.itemset(transaction)} walks this tree of candidates. An item p takes the branch "
        f"p mod {tree.modulus}, and a leaf is named by the branches that lead to it.",
        tuple(f"Leaf {path_name(leaf.path)}: {' '.join(map(DIGITS.itemset, leaf.candidates))}" for leaf in leaves),
        (Question("Mark the leaves that it reaches.", tuple(options)),),
        candidates,
        tree,
        transaction,
    )


def _way_to(path: Path, tree: HashTree, transaction: Itemset) -> Itemset | None:
    """Items of the transaction that hash to this path, whether or not enough items follow them."""
    ways = combinations(transaction, len(path))
    return next((way for way in ways if tuple(tree.residues[item] for item in way) == path), None)


def _reached(check: LeafChecked) -> Option:
    label, step = path_name(check.path), check.narrate(DIGITS)
    return Option(label, True, f"Leaf {label} is reached by hashing {_spelt(check.chosen)}. {step}", step)


def _missed(path: Path, tree: HashTree, transaction: Itemset, step: str) -> Option:
    label = path_name(path)
    if way := _way_to(path, tree, transaction):
        why = f"hashing {_spelt(way)} would lead there, but too few items follow to make a set of {tree.size}"
    else:
        why = f"no items of {DIGITS.itemset(transaction)}, taken in order, hash to {label}"
    return Option(label, False, f"Leaf {label} is not reached: {why}.", step)


def _spelt(items: Itemset) -> str:
    return listed([DIGITS.item(item) for item in items], "then")


def charm_properties(random: Random) -> CharmExercise | None:
    """All four properties occur in one run, and so does an infrequent union."""
    db, min_count = random_baskets(random, "ABCDE", rows=6, density=0.65), 3
    events = events_of(Charm(db, min_count, "alphabetical").steps())
    comparisons = [event for event in events if isinstance(event, Property | Infrequent)]
    one_of_each = {_charm_answer(event): event for event in some_of(random, comparisons, len(comparisons))}
    if len(one_of_each) < len(_CHARM_ANSWERS):
        return None
    # One answer comes twice, so that the last cannot be had by elimination.
    spare = some_of(random, [event for event in comparisons if event not in one_of_each.values()], 1)
    asked = tuple(event for event in comparisons if event in [*one_of_each.values(), *spare])
    return CharmExercise(
        f"CHARM, at a minimum count of {min_count}, compares a node X with a later sibling Y. "
        "Name the property that applies, or say that their union is not frequent.",
        (rows_line(db),),
        tuple(_charm_question(number, db.names, event) for number, event in enumerate(asked, 1)),
        db,
        min_count,
        asked,
    )


def _charm_answer(event: Property | Infrequent) -> str:
    return str(event.number) if isinstance(event, Property) else _TOO_RARE


def _charm_question(number: int, names: Names, event: Property | Infrequent) -> Question:
    x, y, _ = event.spelled(names)
    step, answer = event.narrate(names), _charm_answer(event)
    too_rare = "No property applies before the union is known to be frequent."
    options = (
        Option(
            label,
            label == answer,
            step if label == answer else f"{too_rare if answer == _TOO_RARE else why} {step}",
            step,
        )
        for label, why in _CHARM_ANSWERS.items()
    )
    return Question(
        f"({number}) X = {x} in {event.x.rows.phrase}; Y = {y} in {event.y.rows.phrase}", tuple(options), single=True
    )
