"""Why an itemset is infrequent, and where Apriori lets go of it."""

from fimviz.analysis.explaining.case import Case, Cause
from fimviz.analysis.typed import Pattern
from fimviz.model.names import counted
from fimviz.model.types import Itemset


def support_cause(case: Case, min_count: int) -> Cause | None:
    if case.count >= min_count:
        return None
    subsets, name = case.subsets, case.db.names.itemset(case.items)
    parts = subsets.parts_of(case.items)
    counts = subsets.counts[parts]
    guilty = subsets.smallest(parts, counts < min_count, counts)
    shortfall = (
        f"{name} is infrequent: it is in {case.count:,} of {counted(case.db.total, 'transaction')}, "
        f"{min_count - case.count:,} short of the minimum count of {min_count:,}."
    )
    return Cause(
        "min_count",
        f"{shortfall} {_fate(case, guilty, min_count)}",
        {"min_count": case.count} if case.count else {},
        Pattern(guilty) if guilty else None,
    )


def _fate(case: Case, guilty: Itemset | None, min_count: int) -> str:
    items, names = case.items, case.db.names
    if guilty is None:
        subsets = "All its subsets are frequent, so " if len(items) > 1 else ""
        return f"{subsets}Apriori counts it in pass {len(items)} and drops it there."
    parents = items[:-1], items[:-2] + items[-1:]
    joined = all(case.subsets.count(parent) >= min_count for parent in parents)
    end = f"is pruned before pass {len(items)}, uncounted" if joined else "is never generated"
    return (
        f"Its smallest infrequent subset is {names.itemset(guilty)}, of count {case.subsets.count(guilty):,}, "
        f"which Apriori drops in pass {len(guilty)}; so {names.itemset(items)} {end}."
    )
