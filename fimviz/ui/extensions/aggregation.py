"""The aggregation view: a rule's transactions against the rest."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fimviz.analysis.generalised.aggregation import Study, aggregate_rules
from fimviz.analysis.generalised.histograms import bulk, split_histogram
from fimviz.analysis.generalised.mining import Search
from fimviz.analysis.generalised.quantities import quantity_names
from fimviz.figures.generalised.differences import MOST_MEANS, distribution_figure, means_figure
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Progress
from fimviz.results.differences import AggregateRules
from fimviz.ui import charts, controls
from fimviz.ui.cache import cached
from fimviz.ui.data import Loaded
from fimviz.ui.extensions.item_files import priced
from fimviz.ui.extensions.shared import UnsuitableError, row_limit, say, support
from fimviz.ui.rules.export import download_buttons
from fimviz.ui.work import heavy

_MOST_LISTED = 200
_CONDITION_HELP = (
    "A bound on a column or on an aggregate of the items: `age < 30`, `sum(price) > 50`, "
    "`mean(price of wine, beer) >= 10`. Put `;` between several."
)


@cached
def _study(db: Transactions, target: str, where: str) -> Study:
    return Study.of(db, target, [text for text in where.split(";") if text.strip()])


@heavy("Testing rules")
def _rules(progress: Progress, study: Study, min_count: int, max_len: int) -> AggregateRules:
    return aggregate_rules(study, Search(min_count, max_len, row_limit(), progress))


def show(loaded: Loaded, tabs: DeltaGenerator) -> None:
    min_count = support(loaded, 2)
    rule_controls = st.sidebar.container()
    db = priced(loaded)
    quantities = quantity_names(db)
    if not quantities:
        raise UnsuitableError("This view needs a column of numbers, or a number for each item such as its price.")
    with rule_controls:
        target = controls.select("Conclude on the mean of", "target", quantities)
        usual = "sum(price) > 50" if loaded.key == "shoppers" else ""
        where = controls.text("Condition", "where", usual, placeholder=f"{quantities[-1]} > 50", help=_CONDITION_HELP)
        max_len = controls.slider("Most items in a rule", "items-in-rule", 0, 3, 1)
    study = _study(db, target, where)
    rules = _rules(study, min_count, max_len)
    if not len(rules):
        st.info("No rule reaches the minimum support; lower it, loosen the condition, or allow items in a rule.")
        return
    plainest = int(np.argmin(rules.conditions.lengths))
    listed = {rules.name(at): at for at in [plainest, *range(min(len(rules), _MOST_LISTED))]}
    with tabs:
        chosen = listed[controls.select("Rule", "rule", list(listed), compact=True)]
    _show_rule(study, rules, chosen)
    _show_table(rules)


def _show_rule(study: Study, rules: AggregateRules, chosen: int) -> None:
    say(rules.sentence(chosen))
    values, matching = study.values, study.matching(rules.conditions[chosen])
    split = split_histogram(values, study.db.weights, matching, *bulk(values[matching], values[~matching]))
    left, right = st.columns([1.3, 1])
    with left:
        alt = f"Histograms of the matching transactions and of the rest. {rules.sentence(chosen)}"
        charts.show(distribution_figure(rules, chosen, split), alt=alt, name="distribution")
    with right:
        charts.show(means_figure(rules, chosen), alt="Each rule's mean beside the overall mean.", name="means")
        if len(rules) >= MOST_MEANS:
            st.caption(f"The chosen rule and the {MOST_MEANS - 1} clearest of {len(rules):,}.")


def _show_table(rules: AggregateRules) -> None:
    shown = np.arange(min(len(rules), _MOST_LISTED))
    columns = {
        "Count": (rules.counts, "localized"),
        "Sum": (rules.sums, "localized"),
        "Mean": (rules.means, "localized"),
        "Mean of the rest": (rules.rest_means, "localized"),
        "t": (rules.t_values, "%.2f"),
        "p": (rules.p_values, "%.4f"),
        "Adjusted p": (rules.adjusted_p_values, "%.4f"),
    }
    st.dataframe(
        {"If": list(map(rules.name, shown.tolist()))} | {name: values[shown] for name, (values, _) in columns.items()},
        column_config={name: st.column_config.NumberColumn(format=form) for name, (_, form) in columns.items()},
        hide_index=True,
        placeholder="undefined",
        alt="Aggregation rules with their tests",
    )
    st.caption(f"{len(shown):,} of {counted(len(rules), 'rule')}, the largest |t| first.")
    download_buttons(lambda _: rules.to_arrow(), "aggregation-rules")
