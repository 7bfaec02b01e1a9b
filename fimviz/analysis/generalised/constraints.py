"""Itemsets under bounds on an aggregate of an item attribute, such as sum(price) ≤ 10."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np
import pyarrow as pa

from fimviz.analysis.generalised.mining import Search
from fimviz.engine.lookup import subset_positions
from fimviz.model.aggregates import AGGREGATES, Aggregate, Bound, Ratios, aggregate_over, split_call, split_comparison
from fimviz.model.columns import item_numbers
from fimviz.model.errors import FimvizError
from fimviz.model.item_lists import ItemLists
from fimviz.model.names import counted, listed
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Floats
from fimviz.results.annotated import Annotated
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules


@dataclass(frozen=True, eq=False)
class Constraint:
    """`values` has the attribute's value for each item."""

    aggregate: Aggregate
    attribute: str
    bound: Bound
    values: Floats

    @classmethod
    def parse(cls, text: str, db: Transactions, needed: Bools) -> Constraint:
        """Only the `needed` items, such as the frequent ones, must have a value."""
        subject, bound = split_comparison(text)
        call = split_call(subject)
        if call is None:
            raise FimvizError(
                f"{subject!r} is not an aggregate; write one like sum(price), with {listed(AGGREGATES, 'or')}."
            )
        attribute, values = item_numbers(db, call[1])
        lacking = np.flatnonzero(needed & np.isnan(values))
        if len(lacking):
            raise FimvizError(
                f"There is no {attribute!r} for {counted(len(lacking), 'item')}, such as "
                f"{db.labels[lacking[0]]!r}; add the value, or leave the item out with --drop."
            )
        return cls(call[0], attribute, bound, np.where(needed, values, 0))

    def __str__(self) -> str:
        return f"{self.subject} {self.bound}"

    @property
    def subject(self) -> str:
        return f"{self.aggregate}({self.attribute})"

    @property
    def prunes(self) -> bool:
        """Anti-monotone: adding an item never brings a failed set back."""
        if self.aggregate == "sum":
            return self.bound.is_upper and bool((self.values >= 0).all())
        return self.aggregate == ("max" if self.bound.is_upper else "min")

    @property
    def verdict(self) -> str:
        """Why the constraint prunes the search, or why it may not."""
        if self.prunes:
            way = "lower" if self.aggregate == "min" else "raise"
            return f"{self} prunes the search: adding an item can only {way} the {self.aggregate}."
        negative = " with a negative value" if self.aggregate == "sum" and self.bound.is_upper else ""
        way = "lower" if self.bound.is_upper else "raise"
        return f"{self} is checked afterwards: adding an item{negative} can {way} the {self.aggregate}."

    def of(self, sets: ItemLists) -> Ratios:
        return aggregate_over(sets, self.values, self.aggregate)

    def admits(self, sets: ItemLists) -> Bools:
        return self.bound.admits(self.of(sets))


def all_admit(constraints: Sequence[Constraint], sets: ItemLists) -> Bools:
    passes = np.ones(len(sets), np.bool_)
    for constraint in constraints:
        passes &= constraint.admits(sets)
    return passes


def constrained_sets(db: Transactions, constraints: Sequence[Constraint], search: Search) -> Annotated[Itemsets]:
    """`lost_by_pruning` marks an answer with a subset that fails: a search that pruned there would have missed it."""
    family = _pruned_family(db, constraints, search)
    passes = all_admit(constraints, family.sets)
    answers = family.take(passes)
    columns = _aggregates(constraints, answers.sets)
    if not all(constraint.prunes for constraint in constraints):
        columns["lost_by_pruning"] = pa.array(_above_a_failure(family.sets, passes)[passes])
    return Annotated(answers, columns)


def constrained_rules(
    db: Transactions, constraints: Sequence[Constraint], search: Search, min_confidence: Fraction
) -> Annotated[Rules]:
    """The rules whose two sides together pass."""
    rules = search.rules(partial(_pruned_family, db, constraints), min_confidence)
    whole = rules.itemsets
    passes = all_admit(constraints, whole)
    return Annotated(rules.take(passes), _aggregates(constraints, whole.take(passes)))


def _pruned_family(db: Transactions, constraints: Sequence[Constraint], search: Search) -> Itemsets:
    """The frequent sets that pass every anti-monotone constraint."""
    pruning = [constraint for constraint in constraints if constraint.prunes]
    if any(constraint.aggregate == "sum" for constraint in pruning):
        return search.admitted(db, lambda sets: all_admit(pruning, ItemLists.of_rows(sets)))
    # A bound on the minimum or maximum is a choice of items, after which the plain miner does.
    items = np.flatnonzero(all_admit(pruning, ItemLists.of_rows(np.arange(len(db.labels))[:, None])))
    return search.among(db, items)


def _aggregates(constraints: Sequence[Constraint], sets: ItemLists) -> dict[str, pa.Array]:
    return {constraint.subject: pa.array(constraint.of(sets).to_floats()) for constraint in constraints}


def _above_a_failure(family: ItemLists, passes: Bools) -> Bools:
    subsets, lengths = subset_positions(family), family.lengths
    owners, cut_off = family.owners, ~passes
    for length in range(2, int(lengths.max(initial=0)) + 1):
        entries = np.flatnonzero(lengths[owners] == length)
        cut_off[owners[entries[cut_off[subsets[entries]]]]] = True
    return cut_off
