"""Judging rules: measures of a table, correlated itemsets and Simpson's paradox.

The layers are imported where they are used, so that the measures of one table wait for none of them.
"""

from collections.abc import Sequence

lazy from numpy.typing import ArrayLike

from fimviz.measures.catalogue import MEASURES, find_measure
from fimviz.measures.contingency import Contingency
from fimviz.measures.typed import read_cells
from fimviz.model.errors import FimvizError
from fimviz.model.thresholds import Share, exact, resolve_min_count
from fimviz.textbook.correlated import CELL_SHARE, CUTOFF, Criteria
lazy from fimviz.analysis.correlated import Correlated, correlated_sets
lazy from fimviz.analysis.simpson.reversals import Reversals, search_reversals
lazy from fimviz.analysis.simpson.strata import split_by
lazy from fimviz.analysis.simpson.stratified import Stratified, stratify
lazy from fimviz.analysis.typed import TypedItems, parse_items
lazy from fimviz.api.reading import read_transactions
lazy from fimviz.io.source import Source
lazy from fimviz.model.types import Progress


def measure_table(table: ArrayLike, measures: Sequence[str] | None = None) -> dict[str, float]:
    """Every measure of A → B, or the named ones, from the counts (both, A only, B only, neither).

    An undefined value is NaN.

    >>> measure_table([20, 5, 70, 5], ["confidence", "conviction"])
    {'confidence': 0.8, 'conviction': 0.5}
    """
    counts = Contingency.from_cells(*read_cells(table))
    chosen = map(find_measure, [measures] if isinstance(measures, str) else measures) if measures else MEASURES
    return {measure.key: float(measure.of(counts)) for measure in chosen}


def mine_correlated(
    source: Source,
    *,
    min_support: Share | None = None,
    min_count: int | None = None,
    cell_share: Share = CELL_SHARE,
    cutoff: float = CUTOFF,
    progress: Progress | None = None,
) -> Correlated:
    """The minimal sets whose chi-square against independence reaches `cutoff`.

    A set is looked at only if `cell_share` of the cells of its table each reach the minimum support.
    """
    db = read_transactions(source)
    criteria = Criteria(
        resolve_min_count(db.total, min_support, min_count), exact(cell_share, "share of cells"), cutoff
    )
    return correlated_sets(db, criteria, progress=progress)


def simpson(source: Source, antecedent: TypedItems, consequent: TypedItems, by: str) -> Stratified:
    """The rule's table, pooled and in each stratum of the column or item `by`, with the verdict."""
    db = read_transactions(source)
    return stratify(db, parse_items(db.labels, antecedent), parse_items(db.labels, consequent), split_by(db, by))


def find_reversals(
    source: Source,
    antecedent: TypedItems = (),
    consequent: TypedItems = (),
    by: str | None = None,
    *,
    pairs: bool = False,
    top: int = 20,
    progress: Progress | None = None,
) -> Reversals:
    """The `top` rules that turn round within strata. Whatever is left out of the first arguments is searched for.

    With `pairs`, antecedents of two items are tried too.
    """
    if top < 1:
        raise FimvizError(f"The number of findings to list is {top}, but it must be at least 1.")
    db = read_transactions(source)
    x, y = parse_items(db.labels, antecedent), parse_items(db.labels, consequent)
    split = None if by is None else split_by(db, by)
    return search_reversals(db, x, y, split, pairs=pairs, top=top, progress=progress)
