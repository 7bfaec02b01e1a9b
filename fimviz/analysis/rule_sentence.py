"""A rule in one plain sentence."""

from fimviz.measures.wording import format_share, format_value
from fimviz.model.names import counted, listed
from fimviz.results.rules import Rules


def rule_sentence(rule: Rules) -> str:
    """`rule` is a table of one rule."""
    left, right = (listed([rule.labels[item] for item in side[0]]) for side in (rule.antecedents, rule.consequents))
    both, held, overall = (int(counts[0]) for counts in (rule.counts, rule.antecedent_counts, rule.consequent_counts))
    lift = format_value(float(rule.measure("lift")[0]))
    comparison = "about the same as" if lift == "1" else f"{lift} times"
    return (
        f"Of the {counted(held, 'transaction')} with {left}, {both:,} also {'has' if both == 1 else 'have'} {right}: "
        f"{comparison} the overall rate of {format_share(overall / rule.total)}."
    )
