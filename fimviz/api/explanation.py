"""Why an itemset or a rule is in a result, or missing from it."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from fimviz.analysis.explaining.explanation import Explanation, explain_pattern
from fimviz.analysis.settings import Settings, confidence_or_default, split_filters
from fimviz.analysis.significance import rules_tested
from fimviz.analysis.typed import parse_pattern, pattern_of
from fimviz.api.reading import read_transactions
from fimviz.model.thresholds import Share, resolve_min_count
lazy from fimviz.engine.itemsets import mine
lazy from fimviz.io.source import Source


def explain(
    source: Source,
    pattern: str | Iterable[str],
    then: str | Iterable[str] | None = None,
    *,
    min_support: Share | None = None,
    min_count: int | None = None,
    min_confidence: Share | None = None,
    **options: Any,
) -> Explanation:
    """Why `mine_itemsets` or `mine_rules`, given these same keywords, lists the pattern or leaves it out.

    An itemset is `"A, B"` or `["A", "B"]`. A rule is `"A, B -> C"`, or its antecedent followed by its consequent.
    `options` are the filters of `mine_rules` and the options of `read_transactions`.
    """
    filters, reading = split_filters(options)
    confidence = confidence_or_default(min_confidence)
    db = read_transactions(source, **reading)
    is_typed = isinstance(pattern, str) and then is None
    parsed = parse_pattern(db.labels, str(pattern)) if is_typed else pattern_of(db.labels, pattern, then)
    settings = Settings.read(db.labels, resolve_min_count(db.total, min_support, min_count), confidence, **filters)

    @cache
    def tested(count: int, max_len: int | None) -> int:
        return rules_tested(mine(db, count, max_len=max_len))

    return explain_pattern(db, parsed, settings, tested)
