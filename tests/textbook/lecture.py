"""The published examples, and short ways to read a trace."""

from fimviz.model.transactions import Transactions
from fimviz.trace import record

BOOKSHOP = Transactions.from_baskets(["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"])
FIVE_BASKETS = Transactions.from_baskets(["ABC", "ABCD", "BCE", "ACDE", "DE"])
NINE_ORDERS = Transactions.from_baskets(["125", "24", "23", "124", "13", "23", "13", "1235", "123"])
BREAKFAST = Transactions.from_baskets(["BCW", "CM", "CJ", "BCM", "BJ", "CJ", "BJ", "BCJW", "BCJ"])
# Bread, Milk, Diapers, Eggs, Cola, and R for beer.
DIAPERS = Transactions.from_baskets(["BM", "BDRE", "MDRC", "BMDR", "BMDC"])


def events_of(steps, kind=object):
    return [event for event in record(steps, 100_000).events if isinstance(event, kind)]


def spelt(itemsets, names):
    return " ".join(map(names.itemset, itemsets))


def with_counts(counts, names):
    return {f"{names.itemset(itemset)}:{count}" for itemset, count in counts.items()}
