"""What is explored, data or a saved result: mined once at a floor, and filtered for every setting above it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from fimviz.analysis.filters import filter_itemsets
from fimviz.analysis.rule_counts import RuleCounts
from fimviz.analysis.selection import length_to_mine, narrow_rules, select_rules
from fimviz.analysis.settings import Settings
from fimviz.engine.family import Family
from fimviz.engine.itemsets import mine
from fimviz.engine.sizes import SizeProfile, family_profile, fitting_count
from fimviz.model.errors import FimvizError
from fimviz.model.transactions import Transactions
from fimviz.model.types import Kind, Progress
from fimviz.results.itemsets import Itemsets
from fimviz.results.qualified import Selection, caveat_of
from fimviz.results.rules import Rules
from fimviz.ui.cache import cached, remembered
from fimviz.ui.work import heavy, limits

Ground = Transactions | Itemsets | Rules

STOCK_SETS = 300_000
MOST_RULES = 2_000_000
# On data whose floor lies above this share, a cut in length is worth a lower floor.
_DENSE = 0.005
_OPENING_LENGTHS = (None, 4, 3, 2)


@dataclass(frozen=True)
class Opening:
    min_count: int
    min_confidence: Fraction
    max_len: int | None = None


def has_family(ground: Ground) -> bool:
    """Whether all the frequent sets can be had, and with them rules, kinds, redundancy and significance."""
    if isinstance(ground, Itemsets):
        return ground.kind == "frequent" and caveat_of(ground) is None
    return isinstance(ground, Transactions)


def lowest_count(ground: Ground, max_len: int | None) -> int:
    """Where the support slider ends."""
    if not isinstance(ground, Transactions):
        return ground.min_count
    floor = _floor(ground, None)
    return _floor(ground, max_len) if max_len and floor > _DENSE * ground.total else floor


def family_of(ground: Transactions | Itemsets, min_count: int, kind: Kind, max_len: int | None) -> Family:
    if isinstance(ground, Itemsets):
        return Family(ground)
    if min_count >= (floor := _floor(ground, None)):
        return _stock(ground, floor, None)
    return _stock(ground, min(min_count, lowest_count(ground, max_len)), length_to_mine(kind, max_len))


def itemsets_of(ground: Ground, settings: Settings) -> Itemsets:
    if isinstance(ground, Rules):
        raise FimvizError("Saved rules hold no itemsets; open the data or saved itemsets.")
    if isinstance(ground, Itemsets) and not has_family(ground):
        return _itemsets(ground, settings)
    return _itemsets(family_of(ground, settings.min_count, settings.kind, settings.max_len).frequent, settings)


def rules_of(ground: Ground, settings: Settings) -> Rules:
    if isinstance(ground, Rules):
        return cached(narrow_rules)(ground, settings)
    return _rules(family_of(ground, settings.min_count, settings.kind, settings.max_len).frequent, settings)


def rule_counts(ground: Ground, max_len: int | None) -> RuleCounts | None:
    if isinstance(ground, Rules) or not has_family(ground):
        return None
    return _rule_counts(family_of(ground, lowest_count(ground, max_len), "frequent", max_len).frequent, max_len)


def rule_counts_cheapest_first(ground: Ground, max_len: int | None) -> Iterator[RuleCounts]:
    """Those of any length are at hand, and bound the others. A new length takes longer to count than to draw."""
    return filter(None, (rule_counts(ground, length) for length in dict.fromkeys([None, max_len])))


def itemset_counts(ground: Ground, kind: Kind, max_len: int | None) -> SizeProfile | None:
    if isinstance(ground, Rules) or not has_family(ground):
        return None
    family = family_of(ground, lowest_count(ground, max_len), kind, max_len)
    return remembered(family_profile, (family.frequent, kind, max_len), lambda: family_profile(family, kind, max_len))


def opening(ground: Ground) -> Opening:
    """Settings that give neither nothing nor an explosion. Rows that are long and alike need a cut in length."""
    if isinstance(ground, Rules):
        return Opening(ground.min_count, ground.min_confidence)
    for max_len in _OPENING_LENGTHS:
        counts = rule_counts(ground, max_len)
        if counts and (thresholds := counts.opening(ground.total)):
            return Opening(*thresholds, max_len)
    return Opening(min(lowest_count(ground, max_len), ground.total), Fraction(1, 2), max_len if counts else None)


@heavy("Sizing up the data")
def _floor(progress: Progress, db: Transactions, max_len: int | None) -> int:
    return fitting_count(db, STOCK_SETS, max_len=max_len, progress=progress)


@heavy("Mining itemsets")
def _stock(progress: Progress, db: Transactions, min_count: int, max_len: int | None) -> Family:
    return Family(mine(db, min_count, max_len=max_len, limit=limits().rows, progress=progress))


@cached
def _itemsets(stock: Itemsets, settings: Settings) -> Itemsets:
    if has_family(stock):
        sets = Family(stock).at(settings.min_count, settings.kind, settings.max_len)
    else:
        sets = replace(stock.take(stock.counts >= settings.min_count), min_count=settings.min_count)
    kept = filter_itemsets(sets, settings)
    return kept if len(kept) == len(sets) or caveat_of(kept) else Selection(**vars(kept))


@heavy("Deriving rules")
def _rules(progress: Progress, stock: Itemsets, settings: Settings) -> Rules:
    frequent = Family(stock).at(settings.min_count, max_len=length_to_mine(settings.kind, settings.max_len))
    most = min(MOST_RULES, limits().rows)
    return select_rules(frequent, settings, limit=most, most_unfiltered=most, progress=progress)


@cached
def _rule_counts(stock: Itemsets, max_len: int | None) -> RuleCounts:
    return RuleCounts.of(Family(stock).at(stock.min_count, max_len=max_len))
