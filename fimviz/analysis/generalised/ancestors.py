"""A rule beside its ancestors and its children.

If chips are in 60% of the baskets with snacks, then snacks → drinks predicts chips → drinks with 60% of its count
and the same confidence (Srikant and Agrawal 1995). A rule close to such a prediction says nothing new.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fimviz.analysis.generalised.multilevel import Hierarchy
from fimviz.engine.counting import count_sets
from fimviz.measures.wording import format_count, format_share
from fimviz.model.aggregates import Bound, Ratios
from fimviz.model.errors import FimvizError
from fimviz.model.item_lists import ItemLists
from fimviz.model.types import Bools, Floats, Ints, Itemset
from fimviz.results.annotated import Annotated
from fimviz.results.rules import Rules

DEFAULT_TOLERANCE = Fraction(1, 5)
# A rule exactly at the tolerance is within it, whatever the rounding of the prediction.
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class _Block:
    """Rules of one shape, a rule a row: the first `split` nodes are its antecedent."""

    hierarchy: Hierarchy
    nodes: Ints
    split: int

    @cached_property
    def counts(self) -> Ints:
        return self.count(self.nodes)

    @cached_property
    def antecedent_counts(self) -> Ints:
        return self.count(self.nodes[:, : self.split])

    def count(self, sets: Ints) -> Ints:
        return count_sets(self.hierarchy.db, _sorted_lists(sets))

    def holds(self, min_confidence: Fraction) -> Bools:
        thresholds = self.hierarchy.thresholds_at(self.hierarchy.taxonomy.levels[self.nodes].max(axis=1))
        return (self.counts >= thresholds) & Bound("≥", min_confidence).admits(
            Ratios(self.counts, self.antecedent_counts)
        )

    def prediction(self, ancestors: _Block) -> tuple[Floats, Floats]:
        """The count that each ancestor predicts, and the larger relative miss in count and in confidence."""
        node_counts = self.hierarchy.db.item_counts
        with np.errstate(invalid="ignore", divide="ignore"):
            shares = node_counts[self.nodes] / node_counts[ancestors.nodes]
            expected = ancestors.counts * shares.prod(axis=1)
            confidence = ancestors.counts / ancestors.antecedent_counts * shares[:, self.split :].prod(axis=1)
            misses = np.abs([self.counts / expected - 1, self.counts / self.antecedent_counts / confidence - 1])
        return expected, misses.max(axis=0)

    def names(self) -> pa.Array:
        labels = pa.array(self.hierarchy.db.labels, pa.string())
        sides = [
            pc.binary_join_element_wise(*map(labels.take, np.sort(side).T), ", ")
            for side in np.hsplit(self.nodes, [self.split])
        ]
        return pc.binary_join_element_wise("{", sides[0], "} → {", sides[1], "}", "")


def with_predictions(hierarchy: Hierarchy, mined: Annotated[Rules], tolerance: Fraction) -> Annotated[Rules]:
    """Adds the ancestor that predicts each rule best, among those that hold, and whether it is within the tolerance."""
    rules = mined.found
    expected, misses = np.full(len(rules), np.nan), np.full(len(rules), np.inf)
    names, name_at = [pa.nulls(1, pa.string())], np.zeros(len(rules), np.int64)
    for rows, block in _blocks(hierarchy, rules):
        for ancestors, proper in _close_ancestors(block):
            counts, miss = block.prediction(ancestors)
            better = proper & ancestors.holds(rules.min_confidence) & (miss < misses[rows])
            expected[rows[better]], misses[rows[better]] = counts[better], miss[better]
            name_at[rows[better]] = sum(map(len, names)) + np.arange(better.sum())
            names.append(_Block(hierarchy, ancestors.nodes[better], block.split).names())
    columns = {
        "ancestor": pa.concat_arrays(names).take(name_at),
        "expected_count": pa.array(expected, from_pandas=True),
        "predicted": pa.array(misses <= tolerance + _ROUNDING),
    }
    return Annotated(rules, {**mined.columns, **columns})


def drill(
    hierarchy: Hierarchy, antecedent: Itemset, consequent: Itemset, min_confidence: Fraction, tolerance: Fraction
) -> Annotated[Rules]:
    """The rule with one of its categories replaced by a child, for each category and child, whether it holds or not."""
    db, nodes = hierarchy.db, np.array([*antecedent, *consequent])
    if not consequent:
        raise FimvizError("Only a rule can be drilled into; write it like snacks -> drinks.")
    if not hierarchy.unrelated(nodes[None])[0]:
        raise FimvizError("The rule holds an item together with its own ancestor; leave one of the two out.")
    swaps = [(at, child) for at, node in enumerate(nodes) for child in hierarchy.taxonomy.children(node)]
    places, replacements = np.array(swaps, np.int64).reshape(-1, 2).T
    parents = _Block(hierarchy, np.tile(nodes, (len(swaps), 1)), len(antecedent))
    children = _Block(hierarchy, parents.nodes.copy(), parents.split)
    children.nodes[np.arange(len(swaps)), places] = replacements
    left, right = np.hsplit(children.nodes, [children.split])
    counts = children.counts, children.antecedent_counts, children.count(right)
    rules = Rules(
        _sorted_lists(left),
        _sorted_lists(right),
        *counts,
        db.labels,
        db.total,
        min(hierarchy.min_counts),
        min_confidence,
    )
    expected, misses = children.prediction(parents)
    labels = pa.array(db.labels, pa.string())
    columns = {
        "category": labels.take(nodes[places]),
        "child": labels.take(replacements),
        "holds": pa.array(children.holds(min_confidence)),
        "expected_count": pa.array(expected),
        "predicted": pa.array(misses <= tolerance + _ROUNDING),
    }
    return Annotated(rules, columns)


def _blocks(hierarchy: Hierarchy, rules: Rules) -> Iterator[tuple[Ints, _Block]]:
    left, right = rules.antecedents, rules.consequents
    shapes = (left.lengths.astype(np.int64) << 32) | right.lengths
    for shape in np.unique(shapes).tolist():
        rows = np.flatnonzero(shapes == shape)
        nodes = np.hstack([side.take(rows).items.reshape(len(rows), -1) for side in (left, right)])
        yield rows, _Block(hierarchy, nodes.astype(np.int32), shape >> 32)


def _close_ancestors(block: _Block) -> Iterator[tuple[_Block, Bools]]:
    """Each node in turn replaced by its parent, then all at once; with the rows for which that makes a new rule."""
    parents = block.hierarchy.taxonomy.parents[block.nodes]
    width = block.nodes.shape[1]
    for raised in [*np.eye(width, dtype=np.bool_), np.ones(width, np.bool_)]:
        nodes = np.where(raised & (parents >= 0), parents, block.nodes)
        proper = (nodes != block.nodes).any(axis=1) & block.hierarchy.unrelated(nodes)
        yield _Block(block.hierarchy, np.where(proper[:, None], nodes, block.nodes), block.split), proper


def _sorted_lists(sets: Ints) -> ItemLists:
    return ItemLists.of_rows(np.sort(sets).astype(np.int32))


def prediction_sentence(mined: Annotated[Rules], at: int) -> str:
    """One rule of `with_predictions`, in words."""
    names = "ancestor", "expected_count", "predicted"
    rules, (ancestor, expected, predicted) = mined.found, (mined.columns[name][at].as_py() for name in names)
    confidence = format_share(rules.counts[at] / rules.antecedent_counts[at])
    facts = f"{rules.name(at)} has count {rules.counts[at]:,} and confidence {confidence}."
    if ancestor is None:
        return f"{facts} No rule one step above it holds, so none predicts it."
    verdict = "so it says nothing new" if predicted else "so it is a surprise"
    return f"{facts} Its ancestor {ancestor} predicts a count of {format_count(expected)}, {verdict}."
