"""Rules that conclude on a mean or a sum (Aumann and Lindell 1999): sum(price) > 50 → mean age 41, against 33."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtr

from fimviz.analysis.generalised.mining import Search
from fimviz.analysis.generalised.quantities import Quantity, condition
from fimviz.engine.totals import sum_over_sets
from fimviz.model.columns import without_columns
from fimviz.model.errors import FimvizError
from fimviz.model.item_lists import ItemLists, offsets_of
from fimviz.model.transactions import Transactions
from fimviz.model.types import Bools, Floats, Ints, Itemset
from fimviz.results.differences import AggregateRules


@dataclass(frozen=True, eq=False)
class Study:
    """The transactions that have a target, with its `values`. `selected` are those that meet every condition."""

    db: Transactions
    target: str
    values: Floats
    conditions: tuple[str, ...]
    selected: Bools

    @classmethod
    def of(cls, db: Transactions, target: str, where: Sequence[str]) -> Study:
        quantity = Quantity.parse(target, db)
        if not len(quantity.rows):
            raise FimvizError(f"No transaction has a value of {quantity.name!r}; choose another target.")
        conditions = dict(condition(text, db) for text in where)
        selected = np.logical_and.reduce([np.ones(len(db), np.bool_), *conditions.values()])
        # A rule from the target's own intervals to its mean would say nothing.
        db = without_columns(db, [quantity.name])
        known = db if len(quantity.rows) == len(db) else db.take(quantity.rows)
        return cls(known, quantity.name, quantity.ratios.to_floats(), tuple(conditions), selected[quantity.rows])

    def matching(self, conditions: Itemset) -> Bools:
        """The rows that meet one rule's conditions."""
        items = [label - len(self.conditions) for label in conditions[len(self.conditions) :]]
        holding: Bools = self.db.rows.how_many_of(items) == len(items)
        return self.selected & holding


def aggregate_rules(study: Study, search: Search) -> AggregateRules:
    """A rule for the study's conditions, alone and with each set that is frequent under them; the clearest first."""
    rows = np.flatnonzero(study.selected)
    within = study.db.take(rows)
    # Moments about a middle value lose no digits to a large mean.
    centre = float(np.median(study.values))
    moments = study.db.weights[:, None] * (study.values - centre)[:, None] ** np.arange(3)
    sets = ItemLists.of([])
    if search.max_len != 0 and len(rows):
        sets = search.among(within, np.arange(len(within.labels))).sets
    inside = sum_over_sets(within, sets, moments[rows], search.progress)
    if study.conditions and within.total >= search.min_count:
        sets = replace(sets, offsets=np.append(0, sets.offsets))
        inside = np.vstack([moments[rows].sum(axis=0), inside])
    overall = moments.sum(axis=0)
    t_values, p_values, rest_means = _welch(inside, overall - inside)
    order = np.argsort(-np.abs(t_values).round(9), kind="stable")
    return AggregateRules(
        conditions=_after_conditions(sets.take(order), len(study.conditions)),
        counts=inside[order, 0].astype(np.int64),
        sums=(inside[:, 1] + centre * inside[:, 0])[order],
        rest_means=rest_means[order] + centre,
        t_values=t_values[order],
        p_values=p_values[order],
        labels=(*study.conditions, *study.db.labels),
        target=study.target,
        total=study.db.total,
        overall_mean=float(overall[1] / overall[0] + centre),
    )


def _welch(inside: Floats, rest: Floats) -> tuple[Floats, Floats, Floats]:
    """The t, the p and the mean of the rest, from each side's count, sum and sum of squares."""
    counts, sums, squares = np.stack([inside, rest]).transpose(2, 0, 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        means = np.where(counts > 0, sums / counts, np.nan)
        errors = np.where(counts > 1, np.maximum(squares - sums * means, 0) / (counts - 1) / counts, np.nan)
        t_values = (means[0] - means[1]) / np.sqrt(errors.sum(axis=0))
        freedom = errors.sum(axis=0) ** 2 / (errors**2 / (counts - 1)).sum(axis=0)
    return t_values, np.where(np.isinf(t_values), 0, 2 * stdtr(freedom, -np.abs(t_values))), means[1]


def _after_conditions(sets: ItemLists, conditions: int) -> ItemLists:
    """The labels 0 .. conditions - 1, then each set's items renumbered to follow them."""
    places: Ints = np.repeat(sets.offsets[:-1], conditions)
    items = np.insert(sets.items.astype(np.int32) + conditions, places, np.tile(np.arange(conditions), len(sets)))
    return ItemLists(offsets_of(sets.lengths + conditions), items)
