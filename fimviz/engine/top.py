"""The k commonest itemsets or rules, with no threshold to guess."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count

import numpy as np

from fimviz.engine.itemsets import mine
from fimviz.engine.rules import RuleSearch
from fimviz.engine.sizes import fitting_count
from fimviz.engine.workers import Workers
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.item_lists import ItemLists
from fimviz.model.transactions import Transactions
from fimviz.model.types import DEFAULT_LIMIT, Itemset, Kind, Progress
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules


def top_itemsets(
    db: Transactions,
    k: int,
    *,
    kind: Kind = "frequent",
    max_len: int | None = None,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Itemsets:
    """The k sets of highest count, in that order. Of sets with one count, the shorter come first."""
    _require_size(k, limit)
    if kind == "maximal":
        raise FimvizError("Maximal sets depend on the threshold, so they have no top list; give --min-support instead.")
    mine_at = partial(mine, db, kind=kind, limit=limit, threads=threads, progress=progress)
    if kind == "generators":
        # The search counts sets that prove to be no generators, so the budget may have to grow.
        budget = k
        while (
            len(sets := mine_at(fits := _count_of_next(db, budget, kind, max_len, threads, progress), max_len=max_len))
            < k
        ):
            if fits == 1:
                break
            budget *= 4
    else:
        least = _count_of_next(db, k, kind, max_len, threads, progress)
        sets = mine_at(least, max_len=max_len) if kind == "closed" else _with_shortest_ties(mine_at, least, k, max_len)
    top = sets.take(np.lexsort((sets.sets.lengths, -sets.counts))[:k])
    return replace(top, min_count=int(top.counts.min(initial=db.total)), max_len=max_len)


def top_rules(
    db: Transactions,
    k: int,
    min_confidence: Fraction,
    *,
    max_len: int | None = None,
    max_consequent: int | None = None,
    consequent_items: Itemset | None = None,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Rules:
    """The k confident rules of highest count, in that order. Of rules with one count, the shorter come first."""
    _require_size(k, limit)
    budget, most_sets = max(k, 1024), max(limit, DEFAULT_LIMIT)
    while True:
        sets = top_itemsets(db, budget, max_len=max_len, limit=most_sets, threads=threads, progress=progress)
        search = RuleSearch(sets, min_confidence, max_consequent, consequent_items, Workers(threads, progress))
        sizes = search.sizes(np.arange(len(sets)), k - 1)
        if sizes.sum() >= k or len(sets) < budget:
            rules = search.build(np.arange(len(sizes)), sizes)
            rules = rules.take(np.arange(min(k, len(rules))))
            return replace(rules, min_count=int(rules.counts.min(initial=db.total)))
        if budget >= most_sets // 4:
            raise TooLargeError(
                f"The {budget:,} commonest itemsets give only {sizes.sum():,} such rules; "
                "ask for fewer, or lower --min-confidence."
            )
        budget = min(8 * budget, most_sets // 4)


def _require_size(k: int, limit: int) -> None:
    if not 1 <= k <= limit:
        raise FimvizError(f"The top list is to have {k:,} rows; ask for 1 to {limit:,}, or raise --limit.")


def _count_of_next(
    db: Transactions, k: int, kind: Kind, max_len: int | None, threads: int | None, progress: Progress | None
) -> int:
    """The count of the k-th commonest set, or 1 if there are fewer."""
    return max(1, fitting_count(db, k - 1, kind, max_len, threads=threads, progress=progress) - 1)


def _with_shortest_ties(mine_at: partial[Itemsets], least: int, k: int, max_len: int | None) -> Itemsets:
    """The sets above count `least`, and enough of those at it. All of those can be 2^100 sets."""
    sure = mine_at(least + 1, max_len=max_len)
    for length in count(1):
        short = mine_at(least, max_len=length)
        tied = short.take(short.counts == least)
        if len(sure) + len(tied) >= k or length == max_len or short.sets.lengths.max(initial=0) < length:
            break
    return replace(sure, sets=ItemLists.joined([sure.sets, tied.sets]), counts=np.r_[sure.counts, tied.counts])
