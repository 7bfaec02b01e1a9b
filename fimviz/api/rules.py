"""Association rules."""

import os
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from fimviz.analysis.narrowing import complete
from fimviz.analysis.selection import length_to_mine, narrow_rules, select_rules, within_limit
from fimviz.analysis.settings import Settings, confidence_or_default, split_filters
from fimviz.analysis.top_rules import commonest, search_top_rules
from fimviz.analysis.tuning import Tuning
from fimviz.api.itemsets import mine_itemsets
from fimviz.api.reading import read_transactions
from fimviz.io.saved import is_saved, read_saved
from fimviz.model.errors import FimvizError
from fimviz.model.thresholds import Share, resolve_min_count
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Progress
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules
lazy from fimviz.io.source import Source


def mine_rules(
    source: Source | Itemsets | Rules,
    *,
    min_support: Share | None = None,
    min_count: int | None = None,
    min_confidence: Share | None = None,
    top: int | None = None,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
    on_note: Callable[[str], None] | None = None,
    **options: Any,
) -> Rules:
    """The rules that reach `min_support` (0.01, "1%") or `min_count`, and `min_confidence` (by default 0.8).

    `source` is anything that `mine_itemsets` takes, or rules that were mined or saved before. `top` keeps the
    commonest rules, and needs no support threshold. A result past `limit` is refused.

    `options` are `algorithm`, `scheduler` and the reading options, as for `mine_itemsets`, and the filters:

    - `require`, `exclude`, `require_antecedent`, `exclude_antecedent`, `require_consequent`, `exclude_consequent`
    - `consequent` (exactly these items), `max_consequent`, `min_len`, `max_len`, `min_lift`
    - `kind`: both sides together form a closed or maximal set, or a generator
    - `non_redundant`: no more general rule of the same consequent is at least as confident
    - `significance`: a level for Fisher's test, which Bonferroni's correction shares among all the rules tested
    """
    filters, others = split_filters(options)
    confidence = confidence_or_default(min_confidence)
    if top is not None and not (1 <= top <= limit and top % 1 == 0):
        raise FimvizError(f"--top is {top}, but it must be a whole number from 1 to the limit of {limit:,}.")
    has_support = min_support is not None or min_count is not None
    earlier = read_saved(source) if isinstance(source, str | os.PathLike) and is_saved(source) else source
    roomy = max(limit, DEFAULT_LIMIT)

    if isinstance(earlier, Rules):
        count = resolve_min_count(earlier.total, min_support, min_count) if has_support else earlier.min_count
        confidence = earlier.min_confidence if min_confidence is None else confidence
        rules = narrow_rules(earlier, Settings.read(earlier.labels, count, confidence, **filters))
    elif top and not has_support and not isinstance(earlier, Itemsets):
        db = _read_whole(earlier, others, on_note)
        settings = Settings.read(db.labels, 1, confidence, **filters)
        return search_top_rules(db, top, settings, limit=limit, threads=threads, progress=progress)
    else:
        length = length_to_mine(filters.get("kind", "frequent"), filters.get("max_len"))
        others |= {"min_support": min_support, "min_count": min_count, "max_len": length, "on_note": on_note}
        frequent = complete(mine_itemsets(earlier, limit=roomy, threads=threads, progress=_half(progress, 0), **others))
        settings = Settings.read(frequent.labels, frequent.min_count, confidence, **filters)
        rules = select_rules(
            frequent, settings, limit=roomy if top else limit, threads=threads, progress=_half(progress, 1)
        )
    return commonest(rules, top) if top else within_limit(rules, limit)


def _read_whole(source: Source, options: dict[str, Any], on_note: Callable[[str], None] | None) -> Transactions:
    if options.get("algorithm", "auto") != "auto" or options.get("scheduler"):
        raise FimvizError("Only --algorithm auto finds --top with no threshold; add --min-support.")
    unused = {"algorithm", "scheduler", *(field.name for field in fields(Tuning))}
    db = read_transactions(source, **{name: value for name, value in options.items() if name not in unused})
    if on_note:
        for sentence in db.notes:
            on_note(sentence)
    return db


def _half(progress: Progress | None, which: int) -> Progress | None:
    """Mining the sets is the first half of the work, and deriving their rules the second."""
    return (lambda share: progress((which + share) / 2)) if progress else None
