"""The quantitative view: a column's cuts, and the rule that they make or break."""

from fractions import Fraction

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fimviz.analysis.generalised.mining import Search
from fimviz.analysis.generalised.quantitative import Cutting, Discretised, Method, cut_columns, discretise, parse_cuts
from fimviz.analysis.generalised.trials import telling_outcome, try_intervals
from fimviz.figures.generalised.intervals import interval_figure
from fimviz.model.errors import FimvizError
from fimviz.model.types import Itemset, Progress
from fimviz.results.rules import Rules
from fimviz.ui import charts, controls, items, link, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.data import Loaded
from fimviz.ui.extensions.shared import NO_RULES, UnsuitableError, row_limit, say
from fimviz.ui.rules.browser import rule_browser
from fimviz.ui.rules.export import download_buttons
from fimviz.ui.rules.table import rule_table
from fimviz.ui.work import heavy

_METHODS = {"equal-width": "Equal width", "equal-frequency": "Equal frequency", "typed": "Typed cut points"}
_MOST_BINS = 12


@heavy("Mining rules")
def _rules(progress: Progress, data: Discretised, min_count: int, confidence: Fraction, max_len: int) -> Rules:
    return Search(min_count, max_len, row_limit(), progress).rules(data.mine, confidence)


def show(loaded: Loaded, tabs: DeltaGenerator) -> None:
    columns = cut_columns(loaded.db)
    if not columns:
        raise UnsuitableError("This view needs a column of numbers, such as an age or a basket's total.")
    lesson = loaded.key == "residents"
    min_count = thresholds.support(loaded, None if lesson else -(-loaded.db.total // 25))
    confidence = thresholds.confidence(Fraction(3, 4) if lesson else Fraction(1, 2))
    with st.sidebar:
        column = controls.select("Column", "column", columns)
        cutting = _cutting(column, "equal-width" if lesson else "equal-frequency")
        max_len = controls.slider("Most items in a rule", "length", 2, 5, 3)
    with tabs:
        tab = controls.segmented("Show", "tab", {"cuts": "Cuts", "rules": "Browse rules"})
    data = cached(discretise)(loaded.db, cutting)
    rules = _rules(data, min_count, confidence, max_len)
    if tab == "cuts":
        _show_cuts(data, column, rules)
        rules = rules.take(rules.antecedents.how_many_of(np.flatnonzero(data.scale_of >= 0)) > 0)
    if not len(rules):
        st.info(NO_RULES)
        return
    if tab == "cuts":
        st.caption("The rules with an interval among their conditions; click one to draw it.")
        rule_table(rules, on_pick=lambda at: _follow(data, rules, at))
    else:
        rule_browser(rules, data.db)
    download_buttons(lambda _: rules.to_arrow(), "quantitative-rules")


def _cutting(column: str, usual: Method) -> Cutting:
    choice = controls.select("Cut by", "method", _METHODS, usual)
    bins, typed = 6, {}
    if choice == "typed":
        about = f"Up to {_MOST_BINS - 1}. The other columns are cut by equal frequency."
        cuts = parse_cuts(controls.text("Cut points", "cuts", placeholder="30, 50", help=about))
        if len(cuts) >= _MOST_BINS:
            raise FimvizError(
                f"The picture has room for {_MOST_BINS - 1} cut points; use fimviz quantitative for more."
            )
        typed = {column: cuts} if cuts else {}
    else:
        bins = controls.slider("Intervals", "bins", 2, _MOST_BINS, bins)
    widest = controls.slider("Merge up to a support of (%)", "widest", 0, 100, 60, 5)
    method: Method = "equal-width" if choice == "equal-width" else "equal-frequency"
    return Cutting((), method, bins, typed, Fraction(widest, 100))


def _show_cuts(data: Discretised, column: str, rules: Rules) -> None:
    db = data.db
    place = [scale.column for scale in data.scales].index(column)
    usual = cached(telling_outcome)(data, place, rules.min_count)
    with st.sidebar:
        outcome = items.select("Conclusion", "outcome", db.labels, usual, 4, db.item_counts) or usual
        given = items.select("Further conditions", "given", db.labels, (), 4, db.item_counts)

    def of_other_columns(chosen: Itemset) -> Itemset:
        return tuple(item for item in chosen if data.scale_of[item] != place)

    outcome = of_other_columns(outcome) or usual
    if not outcome:
        raise UnsuitableError("A rule needs something to conclude, and this data has nothing but the one column.")
    context = tuple(item for item in of_other_columns(given) if item not in outcome)
    tried = try_intervals(data, data.scales[place], context, outcome, rules)
    say(tried.sentence)
    charts.show(
        interval_figure(tried), alt=f"A histogram of {column} with its cuts. {tried.sentence}", name="intervals"
    )


def _follow(data: Discretised, rules: Rules, at: int) -> None:
    """Draw the clicked rule, on the column of its first interval."""
    left = np.array(rules.antecedents[at])
    interval = left[data.scale_of[left] >= 0][0]
    link.put(
        column=data.scales[data.scale_of[interval]].column,
        given=[rules.labels[item] for item in left if item != interval],
        outcome=[rules.labels[item] for item in rules.consequents[at]],
    )
