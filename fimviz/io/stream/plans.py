"""One plan for many blocks, whose files may order their columns differently."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from fimviz.io.layouts.decide import decide
from fimviz.io.layouts.plan import Columns, Plan
from fimviz.io.options import AmbiguousError, Choice, ReadOptions
from fimviz.io.sheet import Sheet
from fimviz.model.errors import FimvizError
from fimviz.model.names import listed
from fimviz.model.transactions import spelling_key

_TELLING_ROWS = 100


@dataclass(frozen=True)
class Reading:
    """`names` are the columns that the plan's positions refer to; with no header there are none."""

    plan: Plan
    names: tuple[str, ...]

    @property
    def needed_names(self) -> list[str]:
        """The columns that hold the keys and the items, or none where every column matters."""
        plan = self.plan
        if plan.items_from is not None or plan.layout not in ("baskets", "long"):
            return []
        needed = {*plan.ids, *plan.items, plan.quantity, plan.status, plan.weight}
        return [name for at, name in enumerate(self.names) if at in needed]

    def plan_for(self, sheet: Sheet) -> Plan:
        plan = self.plan
        if not self.names or sheet.names[: len(sheet.dialect.header)] == self.names:
            return plan
        if plan.items_from is not None:
            # Baskets spread over Item 1, Item 2 ... are as wide as the longest in each file.
            if all(map(str.__eq__, sheet.names[: plan.items_from], self.names, strict=False)):
                return replace(plan, items=tuple(at for at in plan.items if at < sheet.width))
            raise FimvizError("Its columns differ from those of the other files; give all files one header.")
        known = set(map(spelling_key, self.names))
        if not self.needed_names and (extra := [name for name in sheet.names if spelling_key(name) not in known]):
            raise FimvizError(f"Other files lack its column {extra[0]!r}; give all files the same columns.")

        def moved(columns: Columns) -> Columns:
            return tuple(sheet.find(self.names[at]) for at in columns)

        return replace(
            plan,
            ids=moved(plan.ids),
            items=moved(plan.items),
            flags=moved(plan.flags),
            attributes=moved(plan.attributes),
            quantity=None if plan.quantity is None else moved((plan.quantity,))[0],
            status=None if plan.status is None else moved((plan.status,))[0],
            weight=None if plan.weight is None else moved((plan.weight,))[0],
        )


def agree_on(sample: Sheet, head: Callable[[], Sheet] | None, options: ReadOptions, files: int) -> Reading:
    """`sample` has runs of rows from all over the data, and `head` opens just the first run."""
    plan = decide(sample, options)
    if plan.layout == "baskets" and head and not sample.has_header:
        # A first column that numbers the rows shows as such only in an unbroken run.
        with suppress(FimvizError):
            if (
                (run := head()).height >= _TELLING_ROWS
                and (own := decide(run, options)).layout == "baskets"
                and own.ids
            ):
                plan = own
    if plan.binned:
        raise FimvizError(
            f"The numbers in {listed([sample.names[at] for at in plan.binned])} cannot be cut into intervals while "
            "streaming; --ignore them, or keep them as they are with --bins 0."
        )
    if files > 1 and plan.layout == "long" and plan.item_separator and not (options.layout or options.id):
        choices = [
            Choice("Each row is a basket", replace(options, layout="baskets")),
            Choice("Rows with one id make a basket", replace(options, layout="long")),
        ]
        raise AmbiguousError("Each row has a list of items, but the ids repeat.", choices, options)
    return Reading(plan, sample.names[: len(sample.dialect.header)])
