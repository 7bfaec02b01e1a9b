"""Why a frequent set is not closed, not maximal, or not a generator."""

from fimviz.analysis.explaining.case import Case, Cause
from fimviz.analysis.typed import Pattern
from fimviz.model.names import counted
from fimviz.model.types import Kind


def kind_cause(case: Case, kind: Kind, min_count: int) -> Cause | None:
    if kind == "generators":
        return _generator_cause(case)
    standing = case.standing
    superset = standing.superset_reaching(min_count if kind == "maximal" else case.count)
    if kind == "frequent" or superset is None:
        return None
    reason = f"Only {kind} sets count here. {standing.reason(case.db.names, min_count)}"
    # A closed set becomes maximal once its commonest superset is infrequent.
    change = {"min_count": superset.support + 1} if superset.support < case.count else {"kind": "frequent"}
    return Cause("kind", reason, change, Pattern(superset.itemset))


def _generator_cause(case: Case) -> Cause | None:
    names, rarest = case.db.names, case.standing.rarest_subset
    subset, count = (rarest.itemset, rarest.support) if rarest else ((), case.db.total)
    if count > case.count:
        return None
    return Cause(
        "kind",
        f"{names.itemset(case.items)} is not a generator: "
        f"its subset {names.itemset(subset)} is in the same {counted(count, 'transaction')}.",
        {"kind": "frequent"},
        Pattern(subset) if subset else None,
    )
