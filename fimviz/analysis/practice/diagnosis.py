"""The likely bug behind a wrong output.

A bug is named only if a miner with that bug gives exactly the student's output. Repeated items are the exception:
the data no longer holds them, so that bug is told by its traces.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fimviz.analysis.practice.comparison import Comparison, agrees
from fimviz.analysis.practice.truth import Fact, Task, solve
from fimviz.analysis.typed import Pattern
from fimviz.model.errors import TooLargeError
from fimviz.model.names import counted, listed
from fimviz.model.transactions import Transactions
from fimviz.model.types import KINDS, Kind, Progress
from fimviz.textbook.sifting import ADJECTIVES, WITNESSES

Output = dict[Pattern, Fact]


class Bug(NamedTuple):
    title: str
    advice: str


def diagnose(comparison: Comparison, repeats: int = 0, progress: Progress | None = None) -> list[Bug]:
    """The fewest bugs that explain every difference. `repeats` counts the repeated items in the raw data."""
    if not comparison.faults:
        return []
    claims = comparison.claims.of
    explanations = []
    for bugs, task in _mistaken_tasks(comparison):
        try:
            whole = solve(task, progress) if bugs else comparison.right
        except TooLargeError:
            continue
        for more, output in _cut_short(whole, task, {len(pattern.items) for pattern in claims}):
            if output.keys() == claims.keys() and all(agrees(claims[p], output[p], task.db.total) for p in claims):
                explanations.append(bugs + more)
    if explanations:
        return min(explanations, key=len)
    return [_repeats_counted(repeats)] if repeats and _only_overcounts(comparison) else []


def _mistaken_tasks(comparison: Comparison) -> Iterator[tuple[list[Bug], Task]]:
    """The task as it was set, and the tasks that a miner may have solved in its place."""
    task = comparison.task
    lowest = min((comparison.facts[pattern].both for pattern in comparison.claims.of), default=0)
    for count in dict.fromkeys([task.min_count, task.min_count + 1, max(lowest, 1)]):
        wrong_count = [] if count == task.min_count else [_other_threshold(task.min_count, count)]
        for kind in KINDS if task.min_confidence is None else ("frequent", "closed", "maximal"):
            wrong_kind = [] if kind == task.kind else [_other_kind(task, kind)]
            if task.min_confidence is None or not (wrong_count and wrong_kind):
                yield wrong_count + wrong_kind, replace(task, min_count=count, kind=kind)
    if not all(agrees(claim, comparison.facts[p], task.db.total) for p, claim in comparison.claims.of.items()):
        for bug, db in _misread(task.db):
            yield [bug], replace(task, db=db)


def _cut_short(whole: Output, task: Task, sizes: set[int]) -> Iterator[tuple[list[Bug], Output]]:
    """The output as it is, and with the parts gone that a miner may lose."""
    yield [], whole
    if lost := sorted({len(pattern.items) for pattern in whole} - sizes):
        kept = {pattern: fact for pattern, fact in whole.items() if len(pattern.items) in sizes}
        yield [_lost_level(lost, sizes)], kept
    if task.min_confidence is not None:
        yield [_STRICT_CONFIDENCE], {p: fact for p, fact in whole.items() if fact.confidence > task.min_confidence}
        yield [_ONE_ITEM_CONSEQUENTS], {p: fact for p, fact in whole.items() if len(p.consequent) == 1}
        yield [_SIDES_SWAPPED], {Pattern(p.consequent, p.antecedent): fact for p, fact in whole.items()}


def _misread(db: Transactions) -> Iterator[tuple[Bug, Transactions]]:
    if len(db) < 2:
        return
    rows = np.arange(len(db))
    yield Bug("The first row is lost", "Your counts lack the first row. Is it read as a header?"), db.take(rows[1:])
    yield Bug("The last row is lost", "Your counts lack the last row. Check where reading ends."), db.take(rows[:-1])
    distinct = db.take(np.array(sorted({row: at for at, row in enumerate(db.rows)}.values())))
    advice = "Your counts take equal rows as one. Keep the rows in a list, not in a set."
    yield Bug("Equal rows are counted once", advice), replace(distinct, weights=np.ones(len(distinct), np.int64))


def _only_overcounts(comparison: Comparison) -> bool:
    """Whether every difference could come from counts that are too high."""
    task, claims = comparison.task, comparison.claims.of
    plain_task = task.kind == "frequent" and task.min_confidence is None
    if plain_task and comparison.having("missing"):
        return False
    too_high = False
    for pattern, claim in claims.items():
        true, support = comparison.facts[pattern].both, claim.support
        if claim.count is not None:
            excess = float(claim.count - true)
        else:
            excess = support.value * task.db.total - true if support and not support.fits(true / task.db.total) else 0
        if excess < 0 or (excess > 0 and true == 0):
            return False
        too_high |= excess > 0
    return too_high


def _other_threshold(wanted: int, used: int) -> Bug:
    if used == wanted + 1:
        return Bug("> in place of ≥", f"Results with a count of exactly {wanted:,} are lost. Test count >= minimum.")
    rounding = " A share of the rows must be rounded up, not down." if used == wanted - 1 else ""
    return Bug("Another threshold", f"This is the answer at a minimum count of {used:,}, not {wanted:,}.{rounding}")


def _other_kind(task: Task, found: Kind) -> Bug:
    if task.min_confidence is not None:
        return Bug(f"Rules from the {found} sets only", "Every frequent set gives rules.")
    plural = {kind: kind if kind == "generators" else f"{kind} sets" for kind in KINDS}
    confused = {found, task.kind} == {"closed", "maximal"}
    definitions = [
        f"A frequent set is {ADJECTIVES[kind]} if it has no {WITNESSES[kind]}."
        for kind in (task.kind, found)
        if kind != "frequent"
    ]
    return Bug(
        "Closed confused with maximal" if confused else f"{plural[found].capitalize()} in place of {plural[task.kind]}",
        " ".join([f"These are the {plural[found]}, not the {plural[task.kind]}.", *definitions]),
    )


def _lost_level(lost: list[int], kept: set[int]) -> Bug:
    if kept and lost[0] > max(kept):
        hint = "Check when your loop stops, and that it saves its last level."
    else:
        hint = "Check that each level is added to the output before the next one replaces it."
    return Bug("A lost level", f"Everything of size {listed([*map(str, lost)])} is missing. {hint}")


def _repeats_counted(repeats: int) -> Bug:
    return Bug(
        "Repeated items counted",
        f"The data has {counted(repeats, 'repeat')} of an item within a row, and your counts err only upwards. "
        "A row counts once: make each row a set.",
    )


_STRICT_CONFIDENCE = Bug("> in place of ≥ for confidence", "Rules at exactly the minimum confidence are lost.")
_ONE_ITEM_CONSEQUENTS = Bug(
    "One-item consequents only", "Rules with a longer consequent are missing. arules leaves them out by design."
)
_SIDES_SWAPPED = Bug("Confidence the wrong way round", "Divide by the antecedent's count, not the consequent's.")
