"""One rule as a card: its sentence, measures, confidence interval and 2x2 table."""

from collections.abc import Iterable
from html import escape

import streamlit as st

from fimviz.analysis.rule_sentence import rule_sentence
from fimviz.measures.intervals import proportion_interval
from fimviz.measures.wording import format_share, format_value
from fimviz.results.rules import Rules


def rule_card(rule: Rules) -> None:
    """`rule` is a table of one rule."""
    left, right = (chips(rule.labels[item] for item in side[0]) for side in (rule.antecedents, rule.consequents))
    support, confidence, lift = (float(rule.measure(key)[0]) for key in ("support", "confidence", "lift"))
    show_card(
        f'<div class="sides">{left}<span class="arrow">→</span><span class="then">{right}</span></div>',
        f"<p>{escape(rule_sentence(rule))}</p>",
        numbers(
            support=format_share(support),
            confidence=format_share(confidence),
            lift=f"{lift:.1f}" if 10 <= lift < 100 else format_value(lift),
        ),
        _interval(rule, confidence),
        _two_by_two(rule),
    )


def show_card(*parts: str) -> None:
    st.html(f'<div class="pattern-card">{"".join(parts)}</div>')


def chips(labels: Iterable[str]) -> str:
    return " ".join(f'<span class="chip">{escape(label)}</span>' for label in labels)


def numbers(**values: str) -> str:
    cells = (f"<div><b>{escape(value)}</b> <span>{name}</span></div>" for name, value in values.items())
    return f'<div class="numbers">{"".join(cells)}</div>'


def _interval(rule: Rules, confidence: float) -> str:
    low, high = (float(end[0]) for end in proportion_interval(rule.counts, rule.antecedent_counts))
    base = float(rule.consequent_counts[0] / rule.total)
    return (
        '<div class="track" aria-hidden="true">'
        f'<i class="range" style="left:{low:.2%};width:{high - low:.2%}"></i>'
        f'<i class="base" style="left:{base:.2%}"></i><i class="dot" style="left:{confidence:.2%}"></i></div>'
        f'<div class="key"><span><i class="dot"></i>95% interval {format_share(low)} to {escape(format_share(high))}'
        f'</span><span><i class="base"></i>overall {escape(format_share(base))}</span></div>'
    )


def _two_by_two(rule: Rules) -> str:
    both, left_only, right_only, neither = (int(cell[0]) for cell in rule.contingency.cells)
    return (
        '<table aria-label="Transactions with and without each side of the rule">'
        '<tr><td></td><th scope="col">consequent</th><th scope="col">without</th><th scope="col">all</th></tr>'
        f'<tr><th scope="row">antecedent</th><td class="match">{both:,}</td><td class="break">{left_only:,}</td>'
        f"<td>{both + left_only:,}</td></tr>"
        f'<tr><th scope="row">without</th><td class="rest">{right_only:,}</td><td class="rest">{neither:,}</td>'
        f"<td>{right_only + neither:,}</td></tr>"
        f'<tr><th scope="row">all</th><td>{both + right_only:,}</td><td>{left_only + neither:,}</td>'
        f"<td>{rule.total:,}</td></tr></table>"
    )
