"""The views that rank the same patterns by many measures."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import streamlit as st

from fimviz.analysis.agreement import AGREEING, Rankings
from fimviz.figures.judging.rankings import agreement_map, bump_chart, rank_table
from fimviz.measures.catalogue import MEASURES, find_measure
from fimviz.measures.contingency import Contingency
from fimviz.measures.published import TEN_TABLES
from fimviz.measures.wording import clipped, format_value
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted, listed
from fimviz.model.transactions import Transactions
from fimviz.model.types import Progress
from fimviz.results.rules import Rules
from fimviz.ui import charts, controls, data, frame, link, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.judging.counts import edit_grid, read_grid
from fimviz.ui.text import plain
from fimviz.ui.work import heavy

MOST_RULES = 200_000
MOST_DRAWN = 12
_MENU = {measure.key: measure.name for measure in MEASURES}
# The measures of the published rank table.
_PUBLISHED = [measure.key for measure in MEASURES[2:19]]


@dataclass(frozen=True)
class _Patterns:
    """`everything` ranks all the patterns, and `drawn` those at the positions `shown` among themselves."""

    everything: Rankings
    drawn: Rankings
    shown: list[int]
    tags: list[str]
    names: list[str]


def show_rankings(view: str) -> None:
    with st.sidebar:
        mined = (
            controls.radio("Rank", "patterns", {"tables": "Ten published tables", "rules": "Mined rules"}) == "rules"
        )
    rules = _present_rules() if mined else None
    with st.sidebar:
        follow_slot = st.container()
        pair = [controls.select(*each) for each in (("Compare", "one", _MENU, "phi"), ("with", "other", _MENU, "lift"))]
        with st.expander("Measures to draw"):
            keys = controls.multiselect("Measures", "measures", _MENU, _PUBLISHED)
    keys = [key for key in _MENU if key in {*keys, *pair}]
    one, other = map(keys.index, pair)
    patterns = _tables(keys) if rules is None else _rules(rules, keys, one, other)
    disputed = patterns.everything.most_disputed(one, other).tolist()
    most_disputed = patterns.shown.index(disputed[0]) if disputed else None
    with follow_slot:
        menu = dict(zip(patterns.tags, patterns.names, strict=True))
        followed = patterns.tags.index(controls.select("Follow", "selected", menu, patterns.tags[most_disputed or 0]))

    height = 560 if frame.presenting() else 500
    if view == "agreement":
        _show_agreement(patterns.everything, height)
    else:
        st.markdown(_dispute(patterns, disputed, one, other))
        if view == "bump":
            _show_bump(patterns, followed, most_disputed, height)
        else:
            figure = rank_table(patterns.drawn, patterns.names, followed, height)
            charts.show(figure, f"The rank of each pattern by each measure. {_journey(patterns, followed)}", "ranks")
    if rules is None:
        st.caption(
            "Tables of Tan, Kumar and Srivastava (2002). Slides often break the ties arbitrarily, rank Laplace for "
            "B → A, and print collective strength with counts where shares belong."
        )
        edit_grid("tables", read_grid("tables", TEN_TABLES), "Table")
    elif view != "agreement":
        _show_key(rules, patterns)


def _present_rules() -> Rules:
    loaded = data.choose(default="titanic")
    rules = _mine(loaded.db, thresholds.support(loaded), thresholds.confidence())
    if len(rules) < 2:
        raise FimvizError(f"These thresholds give {counted(len(rules), 'rule')}; lower one to have rules to rank.")
    return rules


@heavy("Mining rules")
def _mine(progress: Progress, db: Transactions, min_count: int, confidence: Fraction) -> Rules:
    from fimviz.api.rules import mine_rules

    return mine_rules(db, min_count=min_count, min_confidence=confidence, limit=MOST_RULES, progress=progress)


def _tables(keys: list[str]) -> _Patterns:
    tables = read_grid("tables", TEN_TABLES)
    rankings = Rankings([*map(find_measure, keys)], Contingency.from_rows(list(tables.values())))
    return _Patterns(rankings, rankings, list(range(len(tables))), list(tables), list(tables))


@cached
def _rules(rules: Rules, keys: list[str], one: int, other: int) -> _Patterns:
    everything = Rankings([*map(find_measure, keys)], rules.contingency)
    shown = everything.shortlist(one, other, MOST_DRAWN)
    tags = [f"R{at}" for at in range(1, len(shown) + 1)]
    names = [f"{tag} {rules.name(rule)}" for tag, rule in zip(tags, shown, strict=True)]
    return _Patterns(everything, Rankings(everything.measures, everything.tables[np.array(shown)]), shown, tags, names)


def _dispute(patterns: _Patterns, disputed: list[int], one: int, other: int) -> str:
    rankings = patterns.everything
    first, second = rankings.measures[one].name, rankings.measures[other].name
    if not disputed:
        return f"{first} and {second} rank every pattern alike."
    name = plain(clipped(patterns.names[patterns.shown.index(disputed[0])], 90))
    ranks, values = rankings.ranks[:, disputed[0]], rankings.values[:, disputed[0]]
    equals = f" They are as far apart on {counted(len(disputed) - 1, 'other')}." if disputed[1:] else ""
    return (
        f"{first} and {second} disagree most on **{name}**: rank {ranks[one]:,} of {rankings.ranks.shape[1]:,} "
        f"at {format_value(values[one])}, against rank {ranks[other]:,} at {format_value(values[other])}.{equals}"
    )


def _journey(patterns: _Patterns, followed: int) -> str:
    ranks = zip(patterns.drawn.measures, patterns.drawn.ranks[:, followed].tolist(), strict=True)
    return f"{patterns.names[followed]} ranks {listed([f'{rank} by {measure.name}' for measure, rank in ranks])}."


def _show_bump(patterns: _Patterns, followed: int, disputed: int | None, height: int) -> None:
    figure = bump_chart(patterns.drawn, patterns.tags, patterns.names, followed, disputed, height)
    # A chart keeps its last click, so each followed pattern gets a fresh one.
    points = charts.show(figure, f"Bump chart. {_journey(patterns, followed)}", f"bump-{followed}", select=True)
    match points:
        case [{"customdata": int(clicked)}] if clicked != followed and 0 <= clicked < len(patterns.tags):
            link.put(selected=patterns.tags[clicked])
            st.rerun()
    also = "" if disputed in (None, followed) else " :orange[**Orange**] is the most disputed."
    st.caption(f":blue[**Blue**] follows {plain(patterns.names[followed])}.{also} Patterns in a gold capsule tie.")


def _show_agreement(rankings: Rankings, height: int) -> None:
    groups = [listed([rankings.measures[row].name for row in group]) for group in rankings.groups() if group[1:]]
    st.markdown(
        f"Over {counted(rankings.ranks.shape[1], 'pattern')}, {counted(len(groups), 'group')} of measures in which "
        f"every two rankings correlate at {AGREEING} or more. A blank cell is a measure that ties them all."
    )
    charts.show(agreement_map(rankings, height), f"Rank correlations. These agree: {'; '.join(groups)}.", "agreement")


def _show_key(rules: Rules, patterns: _Patterns) -> None:
    st.caption(
        f"{len(patterns.shown)} of {counted(len(rules), 'rule')}, ranked among themselves: the most disputed, and "
        "each measure's favourites."
    )
    table = rules.take(np.array(patterns.shown)).to_arrow().add_column(0, "rule", [patterns.tags])
    st.dataframe(table.to_pylist(), height="content")
