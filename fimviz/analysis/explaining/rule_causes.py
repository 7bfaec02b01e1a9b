"""Why a rule of a frequent set is missing: too little confidence, a more general rule, or chance."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction

from fimviz.analysis.explaining.case import Case, Cause
from fimviz.analysis.filters import reach
from fimviz.analysis.settings import decimal_text
from fimviz.analysis.significance import significant
from fimviz.analysis.typed import Pattern
from fimviz.measures.wording import format_share, format_value
from fimviz.model.names import counted


def confidence_text(hits: int, trials: int) -> str:
    return f"{hits:,}/{trials:,} ({format_share(hits / trials)})"


def confidence_cause(case: Case, least: Fraction) -> Cause | None:
    subsets, names = case.subsets, case.db.names
    held = subsets.count(case.pattern.antecedent)
    if not case.count or Fraction(case.count, held) >= least:
        return None
    reason = (
        f"{names.rule(*case.pattern)} has confidence {confidence_text(case.count, held)}, "
        f"under the minimum of {format_share(float(least))}."
    )
    consequents = subsets.parts_of(case.pattern.consequent)
    antecedent_counts = subsets.counts[subsets.whole ^ consequents]
    failed = subsets.smallest(consequents, antecedent_counts > case.count // least, -antecedent_counts)
    witness = None
    if failed:
        witness = Pattern(tuple(item for item in case.items if item not in failed), failed)
        reason += (
            f" It is never tested: {names.rule(*witness)} fails first, at "
            f"{confidence_text(case.count, subsets.count(witness.antecedent))}, and confidence only falls "
            "as items move to the consequent."
        )
    return Cause("min_confidence", reason, {"min_confidence": _typable(Fraction(case.count, held))}, witness)


def _typable(share: Fraction) -> Fraction:
    """2/3 stays as it is; 176/419 is rounded down to 0.42."""
    return share if share.denominator <= 12 else Fraction(Context(3, ROUND_FLOOR).divide(*share.as_integer_ratio()))


def redundancy_cause(case: Case) -> Cause | None:
    subsets, names, (left, right) = case.subsets, case.db.names, case.pattern
    held = subsets.count(left)
    smaller = subsets.parts_of(left)
    hits, trials = subsets.counts[smaller | subsets.mask(right)], subsets.counts[smaller]
    as_confident = reach(hits / trials, Fraction(case.count, held), [hits], [trials])
    general = subsets.smallest(smaller, as_confident, -hits)
    if general is None:
        return None
    return Cause(
        "non_redundant",
        f"{names.rule(left, right)} is redundant: the more general {names.rule(general, right)} has confidence "
        f"{confidence_text(subsets.count(general + right), subsets.count(general))}, "
        f"against its {confidence_text(case.count, held)}.",
        {"non_redundant": False},
        Pattern(general, right),
    )


def significance_cause(case: Case, level: Fraction, tested: int) -> Cause | None:
    if significant(case.rule, level, tested)[0]:
        return None
    p = float(case.rule.measure("fisher_p")[0])
    needed = Fraction(Context(2, rounding=ROUND_CEILING).create_decimal_from_float(p * tested))
    return Cause(
        "significance",
        f"{case.rule.name(0)} is not significant: Fisher's test gives p = {format_value(p)}, and a level of "
        f"{decimal_text(level)} shared among {counted(tested, 'rule')} tested asks for at most "
        f"{format_value(float(level) / tested)}.",
        {"significance": needed if needed < 1 else None},
    )
