"""Quantitative, constrained, aggregation and multilevel rules. `source` is anything that `read_transactions` takes."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from fimviz.analysis.generalised.ancestors import DEFAULT_TOLERANCE, drill, with_predictions
from fimviz.analysis.generalised.constraints import Constraint, constrained_rules, constrained_sets
from fimviz.analysis.generalised.mining import Search
from fimviz.analysis.generalised.multilevel import Hierarchy, multilevel_rules, multilevel_sets
from fimviz.analysis.generalised.quantitative import Cutting, Method, discretise
from fimviz.analysis.settings import check_filters
from fimviz.analysis.typed import parse_pattern
from fimviz.api.reading import read_transactions
from fimviz.io.item_tables import read_taxonomy, with_attributes
from fimviz.io.source import Source
from fimviz.model.errors import FimvizError
from fimviz.model.thresholds import Share, exact, resolve_confidence, resolve_min_count
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Progress
from fimviz.results.annotated import Annotated
from fimviz.results.differences import AggregateRules
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules
lazy from fimviz.analysis.generalised.aggregation import Study, aggregate_rules


def mine_quantitative(
    source: Source,
    *,
    min_support: Share | None = None,
    min_count: int | None = None,
    min_confidence: Share | None = None,
    columns: str | Sequence[str] = (),
    method: Method = "equal-frequency",
    bins: int = 4,
    cuts: Mapping[str, Sequence[float]] | None = None,
    max_support: Share = "50%",
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
    progress: Progress | None = None,
) -> Itemsets | Rules:
    """Itemsets, or with `min_confidence` rules, over intervals of numeric `columns` (all by default).

    A column is cut at its `cuts`, or else into `bins` by the `method`. Neighbouring intervals also merge, for as long
    as they hold at most `max_support` of the transactions. No set has two intervals of one column.
    """
    cutting = Cutting(_each(columns), method, bins, cuts or {}, exact(max_support, "maximum support"))
    db = read_transactions(source)
    search = _search(resolve_min_count(db.total, min_support, min_count), max_len, limit, progress)
    data = discretise(db, cutting)
    return data.mine(search) if min_confidence is None else search.rules(data.mine, resolve_confidence(min_confidence))


def mine_constrained(
    source: Source,
    where: str | Sequence[str],
    *,
    attributes: Source | None = None,
    min_support: Share | None = None,
    min_count: int | None = None,
    min_confidence: Share | None = None,
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
    progress: Progress | None = None,
) -> Annotated[Itemsets] | Annotated[Rules]:
    """Itemsets, or with `min_confidence` rules, that meet every bound in `where`, such as "sum(price) <= 10".

    The aggregates are sum, min, max, mean and variance. `attributes` is a table of items and their values, for data
    that has none of its own.
    """
    db = _read(source, attributes)
    search = _search(resolve_min_count(db.total, min_support, min_count), max_len, limit, progress)
    constraints = [Constraint.parse(text, db, db.item_counts >= search.min_count) for text in _each(where)]
    if min_confidence is None:
        return constrained_sets(db, constraints, search)
    return constrained_rules(db, constraints, search, resolve_confidence(min_confidence))


def mine_aggregates(
    source: Source,
    target: str,
    *,
    where: str | Sequence[str] = (),
    attributes: Source | None = None,
    min_support: Share | None = None,
    min_count: int | None = None,
    max_len: int | None = 2,
    limit: int = DEFAULT_LIMIT,
    progress: Progress | None = None,
) -> AggregateRules:
    """How the mean and sum of `target` differ in the transactions that meet `where` and hold a frequent set.

    A quantity is a numeric column ("age") or an aggregate over a transaction's items ("sum(price)", "mean(price of
    wine, beer)"); a condition bounds one ("sum(price) > 50"). Transactions with no target are left out first.
    With `max_len=0` the conditions are tested alone.
    """
    check_filters({"max_len": max_len or None})
    study = Study.of(_read(source, attributes), target, _each(where))
    count = resolve_min_count(study.db.total, min_support, min_count)
    return aggregate_rules(study, Search(count, max_len, limit, progress))


def mine_multilevel(
    source: Source,
    taxonomy: Source | None = None,
    *,
    columns: str | Sequence[str] = (),
    keep_unplaced: bool = False,
    level: int | None = None,
    min_support: Share | Sequence[Share] | None = None,
    min_count: int | Sequence[int] | None = None,
    min_confidence: Share | None = None,
    tolerance: Share = DEFAULT_TOLERANCE,
    drill_into: str | None = None,
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
    progress: Progress | None = None,
) -> Annotated[Itemsets] | Annotated[Rules]:
    """Itemsets, or with `min_confidence` rules, at one `level` of a taxonomy (1 is the top) or across all.

    `taxonomy` is a table of items and their categories or a dict of child to parent; without it, the data's own item
    attributes serve. `columns` picks the levels. The threshold may be a list, with one for each level from the top.
    A rule is marked `predicted` if its count and confidence are within `tolerance` of what an ancestor predicts.
    With `drill_into`, such as "snacks -> drinks", the result is that rule's children.
    """
    db = read_transactions(source)
    tree = read_taxonomy(db, taxonomy, _each(columns), keep_unplaced)
    counts = _level_counts(db.total, min_support, min_count)
    hierarchy = Hierarchy(tree.extend(db), tree, counts * tree.depth if len(counts) == 1 else counts, level)
    search, margin = _search(min(counts), max_len, limit, progress), exact(tolerance, "tolerance")
    if margin < 0:
        raise FimvizError(f"The tolerance is {tolerance}, but it cannot be negative; write it like 20%.")
    if drill_into is not None:
        rule = parse_pattern(tree.labels, drill_into)
        confidence = Fraction(0) if min_confidence is None else resolve_confidence(min_confidence)
        return drill(hierarchy, rule.antecedent, rule.consequent, confidence, margin)
    if min_confidence is None:
        return multilevel_sets(hierarchy, search)
    return with_predictions(hierarchy, multilevel_rules(hierarchy, search, resolve_confidence(min_confidence)), margin)


def _read(source: Source, attributes: Source | None) -> Transactions:
    db = read_transactions(source)
    return db if attributes is None else with_attributes(db, attributes)


def _search(min_count: int, max_len: int | None, limit: int, progress: Progress | None) -> Search:
    check_filters({"max_len": max_len})
    return Search(min_count, max_len, limit, progress)


def _each(texts: str | Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _level_counts(
    total: int, shares: Share | Sequence[Share] | None, counts: int | Sequence[int] | None
) -> tuple[int, ...]:
    each_share = shares if isinstance(shares, Sequence) and not isinstance(shares, str) else [shares]
    each_count = counts if isinstance(counts, Sequence) else [counts]
    return tuple(
        resolve_min_count(total, share, count) for share in each_share or [None] for count in each_count or [None]
    )
