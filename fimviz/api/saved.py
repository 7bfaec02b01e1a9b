"""Opening a result that was saved as Parquet."""

from fimviz.io.saved import SavedSource, read_saved
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules


def open_result(source: SavedSource) -> Itemsets | Rules:
    """The itemsets or rules in a file written with `-o result.parquet`, from its path or its bytes.

    Saved frequent sets can stand for the data in `mine_itemsets` and `mine_rules`, at their threshold or above.
    """
    return read_saved(source)
