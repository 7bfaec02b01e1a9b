"""Exercises on the itemset lattice: closed and maximal sets, and Apriori's prune."""

from dataclasses import dataclass
from random import Random

from fimviz.analysis.practice.exercise import Exercise, Option, Question, events_of, random_baskets, rows_line
from fimviz.model.transactions import Transactions
from fimviz.model.types import Kind
from fimviz.textbook.candidates import immediate_subsets
from fimviz.textbook.level_events import Joined, Judged, Pruned
from fimviz.textbook.levelwise import Apriori
from fimviz.textbook.sifting import Spared, Struck, sift
from fimviz.textbook.tally import Counts
from fimviz.textbook.wording import some_sets
from fimviz.trace import run

# What each question of the exercise asks for.
SIFTED_KINDS: tuple[Kind, ...] = ("closed", "maximal")


@dataclass(frozen=True)
class ClosedExercise(Exercise):
    db: Transactions
    min_count: int
    frequent: Counts


@dataclass(frozen=True)
class PruneExercise(Exercise):
    db: Transactions
    min_count: int
    pairs: Counts
    joins: tuple[Joined, ...]


def closed_and_maximal(random: Random) -> ClosedExercise | None:
    """The three families all differ, and the maximal sets are not just the longest ones."""
    db, min_count = random_baskets(random, "ABCDE", rows=7, density=0.6), 3
    frequent, _ = run(Apriori(db, min_count).steps())
    closed, maximal = (run(sift(frequent, kind, db.total))[0] for kind in SIFTED_KINDS)
    apart = len(maximal) + 2 <= len(closed) <= len(frequent) - 3
    if not (apart and len(frequent) <= 15 and len(set(map(len, maximal))) > 1):
        return None
    counts = ",  ".join(f"{db.names.itemset(itemset)}: {count}" for itemset, count in frequent.items())
    return ClosedExercise(
        f"These are all the frequent sets at a minimum count of {min_count}, with their counts.",
        (rows_line(db), f"Frequent sets: {counts}"),
        tuple(_sifting_question(db, frequent, kind) for kind in SIFTED_KINDS),
        db,
        min_count,
        frequent,
    )


def _sifting_question(db: Transactions, frequent: Counts, kind: Kind) -> Question:
    verdicts = [event for event in events_of(sift(frequent, kind, db.total)) if isinstance(event, Struck | Spared)]
    options = (
        Option(db.names.itemset(event.itemset), isinstance(event, Spared), said := event.narrate(db.names), said)
        for event in verdicts
    )
    return Question(f"Mark the {kind} sets.", tuple(options))


def pruned_candidates(random: Random) -> PruneExercise | None:
    """Some candidates are pruned, one is frequent, and one is counted only to fail."""
    db, min_count = random_baskets(random, "ABCDEF", rows=9, density=0.5), 3
    events = events_of(Apriori(db, min_count).steps(max_len=3))
    joins = tuple(event for event in events if isinstance(event, Joined) and len(event.itemset) == 3)
    verdicts = {event.itemset: event for event in events if isinstance(event, Pruned | Judged)}
    fates = [verdicts[joined.itemset] for joined in joins]
    counted = [fate.frequent for fate in fates if isinstance(fate, Judged)]
    if not (len(set(counted)) == 2 and len(counted) + 2 <= len(joins) <= 8):
        return None
    pairs: Counts = {
        itemset: event.count
        for itemset, event in verdicts.items()
        if len(itemset) == 2 and isinstance(event, Judged) and event.frequent
    }
    return PruneExercise(
        f"Apriori, at a minimum count of {min_count}, has found the frequent pairs F(2) and joined them.",
        (rows_line(db), "F(2): " + ", ".join(map(db.names.itemset, pairs))),
        (
            Question(
                "Mark the candidates that are pruned without being counted.",
                tuple(_prune_option(db, fate) for fate in fates),
            ),
        ),
        db,
        min_count,
        pairs,
        joins,
    )


def _prune_option(db: Transactions, fate: Pruned | Judged) -> Option:
    label, step = db.names.itemset(fate.itemset), fate.narrate(db.names)
    if isinstance(fate, Pruned):
        return Option(label, True, step, step)
    subsets = some_sets(list(immediate_subsets(fate.itemset)), db.names)
    return Option(label, False, f"{label} is not pruned: {subsets} are all frequent, so it is counted. {step}", step)
