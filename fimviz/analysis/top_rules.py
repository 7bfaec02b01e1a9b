"""The commonest rules that pass the filters, with no support threshold to guess."""

from dataclasses import replace
from typing import Any

import numpy as np

from fimviz.analysis.selection import length_to_mine, select_rules
from fimviz.analysis.settings import Settings
from fimviz.engine.itemsets import mine
from fimviz.engine.sizes import fitting_count
from fimviz.engine.top import top_rules
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Progress
from fimviz.results.rules import Rules

_MOST_SETS = DEFAULT_LIMIT // 4


def search_top_rules(
    db: Transactions, k: int, settings: Settings, *, limit: int, threads: int | None, progress: Progress | None
) -> Rules:
    """The minimum count of `settings` is not used."""
    if settings.kind == "maximal" or settings.significance:
        raise FimvizError("Maximal sets and significance depend on the support threshold; give one along with --top.")
    if set(settings.filters_in_use()) <= {"max_len", "max_consequent"}:
        sizes: dict[str, Any] = {"max_len": settings.max_len, "max_consequent": settings.max_consequent}
        return top_rules(db, k, settings.min_confidence, **sizes, limit=limit, threads=threads, progress=progress)
    length, budget = length_to_mine(settings.kind, settings.max_len), min(max(k, 1024), _MOST_SETS)
    while True:
        count = fitting_count(db, budget, max_len=length, threads=threads, progress=progress)
        frequent = mine(db, count, max_len=length, threads=threads, progress=progress)
        rules = select_rules(frequent, replace(settings, min_count=count), threads=threads, progress=progress)
        if len(rules) >= k or count == 1:
            return commonest(rules, k)
        if budget == _MOST_SETS:
            raise TooLargeError(
                f"Down to count {count:,} only {len(rules):,} rules pass the filters, and below it there are over "
                f"{_MOST_SETS:,} itemsets; ask for fewer rules, loosen a filter or set --max-len."
            )
        budget = min(8 * budget, _MOST_SETS)


def commonest(rules: Rules, k: int) -> Rules:
    """Of rules with one count, the shorter come first."""
    top = rules.take(np.lexsort((rules.antecedents.lengths + rules.consequents.lengths, -rules.counts))[:k])
    return replace(top, min_count=int(top.counts.min(initial=rules.total)))
