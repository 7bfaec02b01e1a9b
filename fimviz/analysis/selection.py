"""From frequent sets to the itemsets or rules that some settings ask for. The API and the page both come this way."""

from dataclasses import replace

import numpy as np

from fimviz.analysis.filters import filter_rules, reach
from fimviz.analysis.settings import Settings, decimal_text
from fimviz.analysis.significance import rules_tested, significant
from fimviz.engine.family import Family
from fimviz.engine.lookup import positions
from fimviz.engine.redundancy import redundant
from fimviz.engine.rules import derive_rules
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.types import DEFAULT_LIMIT, Kind, Progress
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules


def length_to_mine(kind: Kind, max_len: int | None) -> int | None:
    """Whether a set is closed or maximal shows only in the sets that are one item longer."""
    return max_len + 1 if max_len and kind in ("closed", "maximal") else max_len


def select_rules(
    frequent: Itemsets,
    settings: Settings,
    *,
    limit: int = DEFAULT_LIMIT,
    most_unfiltered: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Rules:
    """`frequent` holds every set at the minimum count, up to `length_to_mine`."""
    sources = frequent
    if frequent.max_len != settings.max_len:
        sources = Family(frequent).at(settings.min_count, "frequent", settings.max_len)
    # The engine applies these itself.
    remaining = replace(settings, max_len=None, max_consequent=None)
    rules = derive_rules(
        sources,
        settings.min_confidence,
        max_consequent=settings.max_consequent,
        consequent_items=settings.consequent or None,
        limit=max(limit, most_unfiltered) if remaining.filters_in_use() else limit,
        threads=threads,
        progress=progress,
    )
    rules = filter_rules(rules, remaining)
    if settings.kind != "frequent":
        of_kind = Family(frequent).at(settings.min_count, settings.kind, settings.max_len)
        rules = rules.take(positions(of_kind.sets, rules.itemsets) >= 0)
    if settings.non_redundant:
        rules = rules.take(~redundant(rules, sources))
    if settings.significance:
        rules = rules.take(significant(rules, settings.significance, rules_tested(sources)))
    return within_limit(rules, limit)


def narrow_rules(rules: Rules, settings: Settings) -> Rules:
    """For saved rules, which come without the frequent sets."""
    if settings.min_count < rules.min_count or settings.min_confidence < rules.min_confidence:
        raise FimvizError(
            f"These rules were mined at count {rules.min_count:,} and confidence {decimal_text(rules.min_confidence)}; "
            "mine again to go below that."
        )
    if settings.kind != "frequent" or settings.non_redundant or settings.significance:
        raise FimvizError(
            "Kind, redundancy and significance are judged on the frequent sets, which saved rules do not hold; "
            "start from the data or from saved itemsets."
        )
    confident = reach(rules.measure("confidence"), settings.min_confidence, [rules.counts], [rules.antecedent_counts])
    kept = filter_rules(rules.take(confident & (rules.counts >= settings.min_count)), settings)
    return replace(kept, min_count=settings.min_count, min_confidence=settings.min_confidence)


def within_limit(rules: Rules, limit: int) -> Rules:
    if len(rules) <= limit:
        return rules
    fitting = int(np.sort(rules.counts)[-limit - 1]) + 1
    raise TooLargeError(
        f"These settings give {len(rules):,} rules, past the limit of {limit:,}; "
        f"try --min-count {fitting}, a higher confidence or a larger --limit.",
        fitting,
    )
