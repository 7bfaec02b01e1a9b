"""An interactive explorer of frequent itemsets and association rules."""

# Public names load on first use, so that a command pays only for the layers it needs.
lazy from fimviz.api.explanation import explain
lazy from fimviz.api.generalised import mine_aggregates, mine_constrained, mine_multilevel, mine_quantitative
lazy from fimviz.api.itemsets import count_itemsets, mine_itemsets
lazy from fimviz.api.judging import find_reversals, measure_table, mine_correlated, simpson
lazy from fimviz.api.lattice import plot_lattice
lazy from fimviz.api.reading import read_transactions
lazy from fimviz.api.rules import mine_rules
lazy from fimviz.api.saved import open_result
lazy from fimviz.api.sequences import mine_sequences, read_sequences
lazy from fimviz.io.options import AmbiguousError
lazy from fimviz.model.errors import FimvizError, TooLargeError
lazy from fimviz.model.transactions import Transactions
lazy from fimviz.results.itemsets import Itemsets
lazy from fimviz.results.rules import Rules

__all__ = [
    "AmbiguousError",
    "FimvizError",
    "Itemsets",
    "Rules",
    "TooLargeError",
    "Transactions",
    "count_itemsets",
    "explain",
    "find_reversals",
    "measure_table",
    "mine_aggregates",
    "mine_constrained",
    "mine_correlated",
    "mine_itemsets",
    "mine_multilevel",
    "mine_quantitative",
    "mine_rules",
    "mine_sequences",
    "open_result",
    "plot_lattice",
    "read_sequences",
    "read_transactions",
    "simpson",
]
