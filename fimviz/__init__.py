"""An interactive explorer of frequent itemsets and association rules."""

from importlib import import_module
from typing import TYPE_CHECKING

# Public names load on first use, so that a command pays only for the layers it needs.
_HOMES = {
    "FimvizError": "model.errors",
    "Itemsets": "results.itemsets",
    "Rules": "results.rules",
    "Transactions": "model.transactions",
    "mine_itemsets": "api.mining",
    "mine_rules": "api.mining",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from fimviz.api.mining import mine_itemsets as mine_itemsets
    from fimviz.api.mining import mine_rules as mine_rules
    from fimviz.model.errors import FimvizError as FimvizError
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
