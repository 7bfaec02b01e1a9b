"""An interactive explorer of frequent itemsets and association rules."""

from importlib import import_module
from typing import TYPE_CHECKING

# Public names load on first use, so that a command pays only for the layers it needs.
_HOMES = {
    "AmbiguousError": "io.options",
    "FimvizError": "model.errors",
    "Itemsets": "results.itemsets",
    "Rules": "results.rules",
    "TooLargeError": "model.errors",
    "Transactions": "model.transactions",
    "count_itemsets": "api.itemsets",
    "explain": "api.explanation",
    "find_reversals": "api.judging",
    "measure_table": "api.judging",
    "mine_aggregates": "api.generalised",
    "mine_constrained": "api.generalised",
    "mine_correlated": "api.judging",
    "mine_itemsets": "api.itemsets",
    "mine_multilevel": "api.generalised",
    "mine_quantitative": "api.generalised",
    "mine_rules": "api.rules",
    "mine_sequences": "api.sequences",
    "open_result": "api.saved",
    "plot_lattice": "api.lattice",
    "read_sequences": "api.sequences",
    "read_transactions": "api.reading",
    "simpson": "api.judging",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from fimviz.api.explanation import explain as explain
    from fimviz.api.generalised import mine_aggregates as mine_aggregates
    from fimviz.api.generalised import mine_constrained as mine_constrained
    from fimviz.api.generalised import mine_multilevel as mine_multilevel
    from fimviz.api.generalised import mine_quantitative as mine_quantitative
    from fimviz.api.itemsets import count_itemsets as count_itemsets
    from fimviz.api.itemsets import mine_itemsets as mine_itemsets
    from fimviz.api.judging import find_reversals as find_reversals
    from fimviz.api.judging import measure_table as measure_table
    from fimviz.api.judging import mine_correlated as mine_correlated
    from fimviz.api.judging import simpson as simpson
    from fimviz.api.lattice import plot_lattice as plot_lattice
    from fimviz.api.reading import read_transactions as read_transactions
    from fimviz.api.rules import mine_rules as mine_rules
    from fimviz.api.saved import open_result as open_result
    from fimviz.api.sequences import mine_sequences as mine_sequences
    from fimviz.api.sequences import read_sequences as read_sequences
    from fimviz.io.options import AmbiguousError as AmbiguousError
    from fimviz.model.errors import FimvizError as FimvizError
    from fimviz.model.errors import TooLargeError as TooLargeError
    from fimviz.model.transactions import Transactions as Transactions
    from fimviz.results.itemsets import Itemsets as Itemsets
    from fimviz.results.rules import Rules as Rules
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'fimviz' has no attribute {name!r}")
        return getattr(import_module(f"fimviz.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted(_HOMES)
