"""What a part or a sample is mined with: the engine for real work, and Apriori where the work is to be counted."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from fimviz.model.item_lists import ItemLists
from fimviz.model.transactions import Transactions
from fimviz.model.types import Ints, Progress
from fimviz.results.itemsets import Itemsets
from fimviz.textbook.levelwise import Apriori
from fimviz.trace import Cost, run
lazy from fimviz.engine.counting import count_sets
lazy from fimviz.engine.itemsets import mine


def local_threshold(min_count: int | Fraction, size: int, total: int) -> int:
    """The same share of `size` transactions that `min_count` is of `total`."""
    return max(1, math.ceil(Fraction(min_count * size, total)))


class Miner(ABC):
    @abstractmethod
    def mine(self, db: Transactions, min_count: int, max_len: int | None, limit: int) -> tuple[Itemsets, Cost]: ...

    @abstractmethod
    def count(self, db: Transactions, sets: ItemLists) -> Ints: ...


@dataclass(frozen=True)
class EngineMiner(Miner):
    threads: int | None = 1
    progress: Progress | None = None

    def mine(self, db: Transactions, min_count: int, max_len: int | None, limit: int) -> tuple[Itemsets, Cost]:
        return mine(db, min_count, max_len=max_len, limit=limit, threads=self.threads, progress=self.progress), Cost()

    def count(self, db: Transactions, sets: ItemLists) -> Ints:
        return count_sets(db, sets, threads=self.threads, progress=self.progress)


class TextbookMiner(Miner):
    """For a lesson's few items, where no result comes near a limit."""

    def mine(self, db: Transactions, min_count: int, max_len: int | None, limit: int) -> tuple[Itemsets, Cost]:
        counts, cost = run(Apriori(db, min_count).steps(max_len))
        return Itemsets.from_counts(counts, db, min_count, max_len=max_len), cost

    def count(self, db: Transactions, sets: ItemLists) -> Ints:
        return np.array([db.count(itemset) for itemset in sets], np.int64)
