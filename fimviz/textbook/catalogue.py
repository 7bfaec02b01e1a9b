"""One record for each textbook miner."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from fimviz.model.types import Kind
from fimviz.textbook import apriori_tid, charm, forecast, hash_tree, levelwise, naive, recovery, sifting
from fimviz.textbook.forecast import Level
from fimviz.textbook.tally import Counts
from fimviz.trace import Line, Steps

if TYPE_CHECKING:  # a dataclass would load a lazy import, and --help would wait for Arrow
    from fimviz.model.transactions import Transactions


# Effort is in units of about one simple Python operation on a tuple.
def scan_effort(level: Level, rows: int) -> float:
    return 15 * level.candidates + 25 * rows + 0.006 * level.size * level.touches


def _table_effort(level: Level, rows: int) -> float:
    # The table is held in memory, so its entries are charged well above their time.
    return 15 * level.candidates + 25 * rows + (0.02 if level.size <= 2 else 1) * level.touches


def _tree_effort(level: Level, rows: int) -> float:
    return 25 * level.candidates + 100 * rows + (0.2 if level.size <= 2 else 2) * level.touches


def _charm_effort(level: Level, rows: int) -> float:
    return level.candidates * (10 + rows / 4000)


@dataclass(frozen=True)
class Algorithm:
    """`search(db, min_count, max_len)` gives the sets named by `finds`; `steps` derives any kind from them."""

    key: str
    title: str
    pseudocode: tuple[Line, ...]
    search: Callable[[Transactions, int, int | None], Steps[Counts]]
    finds: Literal["frequent", "closed"] = "frequent"
    levels: Callable[[Transactions, int], Iterator[Level]] = forecast.frequent_sets
    effort: Callable[[Level, int], float] = scan_effort

    def depth(self, kind: Kind, max_len: int | None) -> int | None:
        """How long the sets must get: closed and maximal are judged before the length cut."""
        if max_len is None or self.finds == "closed":
            return None
        return max_len + (kind in ("closed", "maximal"))

    def steps(
        self, db: Transactions, min_count: int, kind: Kind = "frequent", max_len: int | None = None
    ) -> Steps[Counts]:
        found = yield from self.search(db, min_count, self.depth(kind, max_len))
        if kind != self.finds:
            if self.finds == "closed":
                found = yield from recovery.recover(found)
            if kind != "frequent":
                found = yield from sifting.sift(found, kind, db.total, max_len)
        return {itemset: count for itemset, count in found.items() if max_len is None or len(itemset) <= max_len}


def charm_in(order: charm.Order) -> Algorithm:
    return Algorithm(
        "charm",
        "CHARM",
        charm.PSEUDOCODE,
        lambda db, min_count, _: charm.Charm(db, min_count, order).steps(),
        finds="closed",
        levels=forecast.closed_sets,
        effort=_charm_effort,
    )


ALGORITHMS = {
    algorithm.key: algorithm
    for algorithm in (
        Algorithm(
            "naive",
            "Naive",
            naive.PSEUDOCODE,
            lambda db, min_count, max_len: naive.Naive(db, min_count).steps(max_len),
            levels=forecast.every_set,
        ),
        Algorithm(
            "apriori",
            "Apriori",
            levelwise.PSEUDOCODE,
            lambda db, min_count, max_len: levelwise.Apriori(db, min_count).steps(max_len),
        ),
        Algorithm(
            "apriori-tid",
            "AprioriTID",
            apriori_tid.PSEUDOCODE,
            lambda db, min_count, max_len: apriori_tid.AprioriTid(db, min_count).steps(max_len),
            effort=_table_effort,
        ),
        Algorithm(
            "hash-tree",
            "Apriori with a hash tree",
            hash_tree.COUNTING_PSEUDOCODE,
            lambda db, min_count, max_len: hash_tree.HashTreeApriori(db, min_count).steps(max_len),
            effort=_tree_effort,
        ),
        charm_in("support"),
    )
}


def _unpruned(key: str, variant: type[levelwise.Apriori]) -> Algorithm:
    pruning = ALGORITHMS[key]
    return replace(
        pruning,
        title=f"{pruning.title}, no pruning",
        pseudocode=tuple(line for line in pruning.pseudocode if line.key != "prune"),
        search=lambda db, min_count, max_len: variant(db, min_count, prune=False).steps(max_len),
    )


# The same miners counting whatever the join gives, to show what the subset prune saves.
UNPRUNED = {
    "apriori": _unpruned("apriori", levelwise.Apriori),
    "apriori-tid": _unpruned("apriori-tid", apriori_tid.AprioriTid),
}
