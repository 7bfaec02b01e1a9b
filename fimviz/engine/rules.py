"""Derives association rules from the frequent sets, with no second look at the data."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fimviz.engine.bits import bit_count, lowest_bit
from fimviz.engine.jit import frozen, inlined, lean_kernel
from fimviz.engine.lookup import ABSENT, subset_positions
from fimviz.engine.workers import Workers, spans
from fimviz.model.errors import FimvizError, TooLargeError
from fimviz.model.item_lists import offsets_of
from fimviz.model.types import DEFAULT_LIMIT, Bools, Ints, Itemset, Progress
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules

_LONGEST = 64
_BATCH = 1 << 16


class _Lattice(NamedTuple):
    offsets: Ints
    subsets: Ints  # for each item of each set, the set without it
    counts: Ints
    ceilings: Ints  # for each set, the highest count that a confident antecedent can have
    movable: Bools  # for each item of each set, whether it may stand in a consequent
    max_consequent: int


class RuleSearch:
    """The rules of each frequent set, counted before any is built."""

    def __init__(
        self,
        frequent: Itemsets,
        min_confidence: Fraction,
        max_consequent: int | None,
        consequent_items: Itemset | None,
        workers: Workers,
    ) -> None:
        sets = frequent.sets
        subsets = subset_positions(sets, workers)
        if np.count_nonzero(subsets == ABSENT) > np.count_nonzero(sets.lengths == 1):
            raise FimvizError("Rules need the counts of all the frequent sets; mine them with --kind frequent.")
        self._frequent, self._min_confidence, self._workers = frequent, min_confidence, workers
        self._lattice = _Lattice(
            offsets=frozen(sets.offsets, np.int64),
            subsets=subsets,
            counts=frozen(frequent.counts, np.int64),
            ceilings=_ceilings(frequent.counts, min_confidence, frequent.total),
            movable=np.ones(len(subsets), np.bool_)
            if consequent_items is None
            else np.isin(sets.items, consequent_items),
            max_consequent=min(max_consequent or _LONGEST, _LONGEST),
        )

    def sizes(self, order: Ints, enough: int) -> Ints:
        """How many rules each of the sets in `order` gives, up to the set that takes the sum past `enough`."""
        sizes: list[Ints] = [np.empty(0, np.int64)]
        total = 0
        for start in range(0, len(order), _BATCH * self._workers.threads):
            batch = order[start : start + _BATCH * self._workers.threads]
            sizes.append(self._run(batch, np.zeros(len(batch), np.int64), np.empty((2, 0), np.int32), enough - total))
            total += int(sizes[-1].sum())
            if total > enough:
                break
        joined = np.concatenate(sizes)
        return joined[: np.searchsorted(np.cumsum(joined), enough, "right") + 1]

    def build(self, chosen: Ints, sizes: Ints) -> Rules:
        firsts, frequent = offsets_of(sizes), self._frequent
        sides = np.empty((2, firsts[-1]), np.int32)
        self._run(chosen[sizes > 0], firsts[:-1][sizes > 0], sides, int(firsts[-1]))
        (antecedents, antecedent_counts), (consequents, consequent_counts) = self._workers.map(
            lambda side: (frequent.sets.take(side), frequent.counts.take(side)), list(sides)
        )
        return Rules(
            antecedents=antecedents,
            consequents=consequents,
            counts=np.repeat(frequent.counts[chosen], sizes),
            antecedent_counts=antecedent_counts,
            consequent_counts=consequent_counts,
            labels=frequent.labels,
            total=frequent.total,
            min_count=frequent.min_count,
            min_confidence=self._min_confidence,
        )

    def _run(self, chosen: Ints, firsts: Ints, sides: Ints, enough: int) -> Ints:
        sizes = np.zeros(len(chosen), np.int64)

        def work(span: tuple[int, int]) -> None:
            part, scratch = slice(*span), np.empty((3, _LONGEST + 1), np.int64)
            _split_all(self._lattice, chosen[part], firsts[part], sides, sizes[part], enough, scratch)

        self._workers.map(work, spans(len(chosen), 4096, 8 * self._workers.threads))
        return sizes


def derive_rules(
    frequent: Itemsets,
    min_confidence: Fraction,
    *,
    max_consequent: int | None = None,
    consequent_items: Itemset | None = None,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Rules:
    """Every confident rule, or only those whose consequent lies within `consequent_items`."""
    rules = RuleSearch(frequent, min_confidence, max_consequent, consequent_items, Workers(threads, progress))
    every_set = np.arange(len(frequent))
    sizes = rules.sizes(every_set, limit)
    if sizes.sum() <= limit:
        return rules.build(every_set, sizes)
    order = np.argsort(-frequent.counts, kind="stable")
    fits = int(frequent.counts[order[len(rules.sizes(order, limit)) - 1]]) + 1
    raise TooLargeError(
        f"At count {frequent.min_count:,} the rules pass the limit of {limit:,}; --min-count {fits} fits, "
        "or try a higher --min-confidence, --max-consequent 1, --max-len or a higher --limit.",
        fits,
    )


def _ceilings(counts: Ints, min_confidence: Fraction, total: int) -> Ints:
    numerator, denominator = min_confidence.as_integer_ratio()
    if not numerator:
        return np.full(len(counts), total, np.int64)
    # Python's integers where the product would not fit in 64 bits.
    exact = counts.astype(np.int64 if (total + 1) * denominator < 2**63 else object)
    ceilings: Ints = np.minimum(exact * denominator // numerator, total).astype(np.int64)
    return ceilings


@lean_kernel
def _split_all(
    lattice: _Lattice, chosen: Ints, firsts: Ints, sides: Ints, sizes: Ints, enough: int, scratch: Ints
) -> None:
    """Count the rules of each chosen set, and write their two sides where `sides` has room."""
    for at in range(len(chosen)):
        sizes[at] = _split(lattice, chosen[at], sides, firsts[at], scratch)
        enough -= sizes[at]
        if enough < 0:
            return


@inlined
def _split(lattice: _Lattice, whole: int, sides: Ints, first: int, scratch: Ints) -> int:
    """Move items to the consequent, depth first. Confidence only falls, so nothing is tried below a failed rule."""
    antecedents, consequents, untried = scratch[0], scratch[1], scratch[2]
    start = lattice.offsets[whole]
    length = lattice.offsets[whole + 1] - start
    most_moved = min(lattice.max_consequent, length - 1)
    antecedents[0], consequents[0], untried[0] = whole, 0, 0
    for place in range(length if most_moved else 0):
        confident = lattice.counts[lattice.subsets[start + place]] <= lattice.ceilings[whole]
        untried[0] |= int(confident and lattice.movable[start + place]) << place

    found = moved = 0
    while moved >= 0:
        if not untried[moved]:
            moved -= 1
            continue
        place = lowest_bit(untried[moved])
        untried[moved] &= untried[moved] - 1
        antecedent = lattice.subsets[lattice.offsets[antecedents[moved]] + place - moved]
        if lattice.counts[antecedent] > lattice.ceilings[whole]:
            continue
        consequent = consequents[moved] | 1 << place
        if sides.size:
            sides[0, first + found] = antecedent
            sides[1, first + found] = _without(lattice, whole, (1 << length) - 1 ^ consequent)
        found += 1
        if moved + 1 < most_moved:
            moved += 1
            antecedents[moved], consequents[moved], untried[moved] = antecedent, consequent, untried[moved - 1]
    return found


@inlined
def _without(lattice: _Lattice, whole: int, places: int) -> int:
    for gone in range(bit_count(places)):
        whole = lattice.subsets[lattice.offsets[whole] + lowest_bit(places) - gone]
        places &= places - 1
    return whole
