"""The table of exercises."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from fimviz.analysis.practice.exercise import Exercise, first_telling
from fimviz.analysis.practice.itemset_exercises import closed_and_maximal, pruned_candidates
from fimviz.analysis.practice.rule_exercise import rules_never_tested
from fimviz.analysis.practice.tree_exercises import charm_properties, leaves_reached

LAST_SEED = 99_999


class Topic(NamedTuple):
    title: str
    attempt: Callable[[Random], Exercise | None]


TOPICS = {
    "closed": Topic("Closed and maximal", closed_and_maximal),
    "pruned": Topic("Pruned candidates", pruned_candidates),
    "leaves": Topic("Hash tree", leaves_reached),
    "charm": Topic("CHARM", charm_properties),
    "rules": Topic("Untested rules", rules_never_tested),
}


def make_exercise(topic: str, seed: int) -> Exercise:
    """The same topic and seed always give the same exercise."""
    return first_telling(TOPICS[topic].attempt, seed)
