"""What each column of a sheet is for."""

from dataclasses import dataclass

from fimviz.io.options import Layout

Columns = tuple[int, ...]


@dataclass(frozen=True)
class Plan:
    """Columns are given by position. Those not named here stay with the transactions or the items as attributes.

    `items` hold item names, and so does every column from `items_from` on. A filled cell in `flags` means that the
    column's own name is present, and one in `attributes` is the item `column=value`. `item_separator` parts the items
    of one cell; "" stands for a cell of one item. A cell that holds the `padding` is blank. A log that
    `fills_down` has each id only on the first line of its basket. A word such as Return in its `status` marks a line
    that is no purchase.
    """

    layout: Layout
    reason: str
    ids: Columns = ()
    items: Columns = ()
    items_from: int | None = None
    flags: Columns = ()
    attributes: Columns = ()
    binned: Columns = ()
    quantity: int | None = None
    status: int | None = None
    weight: int | None = None
    item_separator: str = ""
    padding: str = ""
    letters: bool = False
    fills_down: bool = False
    bins: int = 0

    def name_columns(self, width: int) -> Columns:
        return self.items if self.items_from is None else (*self.items, *range(self.items_from, width))

    def item_columns(self, width: int) -> Columns:
        return tuple(sorted((*self.name_columns(width), *self.flags, *self.attributes)))
