"""The views that rank the same patterns by many measures."""

from dataclasses import dataclass

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fimviz.analysis.agreement import AGREEING, Rankings
from fimviz.analysis.settings import Settings
from fimviz.figures.judging.rankings import agreement_map, bump_chart, rank_table
from fimviz.measures.catalogue import MEASURES, MENU, find_measure
from fimviz.measures.contingency import Contingency
from fimviz.measures.published import TEN_TABLES
from fimviz.measures.wording import clipped, format_value
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted, listed
from fimviz.results.rules import Rules
from fimviz.ui import charts, controls, data, frame, link, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.judging.counts import edit_grid, read_grid
from fimviz.ui.player import Pick
from fimviz.ui.text import plain
lazy from fimviz.analysis.selection import within_limit
lazy from fimviz.ui.explore import ground

MOST_RULES = 200_000
MOST_DRAWN = 12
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
        source = controls.radio("Rank", "patterns", {"tables": "Ten published tables", "rules": "Mined rules"})
    rules = _present_rules() if source == "rules" else None
    with st.sidebar:
        above = st.container()
        with st.expander("Measures to draw"):
            chosen = controls.multiselect("Measures", "measures", MENU, _PUBLISHED) or _PUBLISHED
    height = 560 if frame.presenting() else 500
    if view == "agreement":
        _show_agreement(_rankings(rules, [key for key in MENU if key in chosen]), height)
    else:
        _show_ranks(view, rules, chosen, above, height)
    if rules is None:
        st.caption(
            "Tables of Tan, Kumar and Srivastava (2002). Slides often break the ties arbitrarily, rank Laplace for "
            "B → A, and print collective strength with counts where shares belong."
        )
        edit_grid("tables", read_grid("tables", TEN_TABLES), "Table")


def _show_ranks(view: str, rules: Rules | None, chosen: list[str], sidebar: DeltaGenerator, height: int) -> None:
    with sidebar:
        pair = controls.select("Compare", "one", MENU, "phi"), controls.select("with", "other", MENU, "lift")
    keys = [key for key in MENU if key in {*chosen, *pair}]
    one, other = map(keys.index, pair)
    patterns = _patterns(_rankings(rules, keys), rules, one, other)
    disputed = patterns.everything.most_disputed(one, other).tolist()
    most_disputed = patterns.shown.index(disputed[0]) if disputed else None
    with sidebar:
        menu = dict(zip(patterns.tags, patterns.names, strict=True))
        followed = patterns.tags.index(controls.select("Follow", "selected", menu, patterns.tags[most_disputed or 0]))
    part = (
        f" The chart ranks {len(patterns.shown)} of the rules among themselves."
        if rules is not None and len(rules) > MOST_DRAWN
        else ""
    )
    st.markdown(_dispute(patterns, disputed, one, other) + part)
    if view == "bump":
        _show_bump(patterns, followed, most_disputed, height)
    else:
        figure = rank_table(patterns.drawn, patterns.names, followed, height)
        charts.show(figure, f"The rank of each pattern by each measure. {_journey(patterns, followed)}", "ranks")
    if rules is not None:
        _show_key(rules, patterns)


def _present_rules() -> Rules:
    loaded = data.choose(default="titanic")
    opening = ground.opening(loaded.db)
    count, confidence = thresholds.support(loaded, opening.min_count), thresholds.confidence(opening.min_confidence)
    rules = ground.rules_of(loaded.db, Settings(count, confidence, max_len=opening.max_len))
    if len(rules) < 2:
        raise FimvizError(f"These thresholds give {counted(len(rules), 'rule')}; lower one to have rules to rank.")
    if opening.max_len:
        st.sidebar.caption(f"Rules of at most {opening.max_len} items, as this data has too many longer ones.")
    return within_limit(rules, MOST_RULES)


def _rankings(rules: Rules | None, keys: list[str]) -> Rankings:
    if rules is None:
        return _ranked(Contingency.from_rows(list(read_grid("tables", TEN_TABLES).values())), keys)
    return _ranked(rules.contingency, keys)


@cached
def _ranked(tables: Contingency, keys: list[str]) -> Rankings:
    return Rankings.of([*map(find_measure, keys)], tables)


def _patterns(everything: Rankings, rules: Rules | None, one: int, other: int) -> _Patterns:
    if rules is None:
        names = list(read_grid("tables", TEN_TABLES))
        return _Patterns(everything, everything, list(range(len(names))), names, names)
    shown = everything.shortlist(one, other, MOST_DRAWN)
    tags = [f"R{at}" for at in range(1, len(shown) + 1)]
    names = [f"{tag} {rules.name(rule)}" for tag, rule in zip(tags, shown, strict=True)]
    return _Patterns(
        everything, Rankings.of(everything.measures, rules.contingency[np.array(shown)]), shown, tags, names
    )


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
    def follow(pick: Pick) -> None:
        match pick:
            case {"customdata": int(clicked)} if 0 <= clicked < len(patterns.tags):
                link.put(selected=patterns.tags[clicked])

    figure = bump_chart(patterns.drawn, patterns.tags, patterns.names, followed, disputed, height)
    charts.show(figure, f"Bump chart. {_journey(patterns, followed)}", "bump", on_pick=follow)
    also = "" if disputed in (None, followed) else " :orange[**Orange**] is the most disputed."
    st.caption(f":blue[**Blue**] follows {plain(patterns.names[followed])}.{also} Patterns in a gold capsule tie.")


def _show_agreement(rankings: Rankings, height: int) -> None:
    groups = [listed([rankings.measures[row].name for row in group]) for group in rankings.groups() if group[1:]]
    blank = " A measure that ties every pattern is left blank." if np.isnan(rankings.correlations).any() else ""
    st.markdown(
        f"Over {counted(rankings.ranks.shape[1], 'pattern')}, the measures form {counted(len(groups), 'group')} in "
        f"which every two rankings correlate at {AGREEING} or more.{blank}"
    )
    charts.show(agreement_map(rankings, height), f"Rank correlations. These agree: {'; '.join(groups)}.", "agreement")


def _show_key(rules: Rules, patterns: _Patterns) -> None:
    st.caption(
        f"{len(patterns.shown)} of {counted(len(rules), 'rule')}: the most disputed, and each measure's favourites."
    )
    table = rules.take(np.array(patterns.shown)).to_arrow().add_column(0, "rule", [patterns.tags])
    st.dataframe(table.to_pylist(), height="content", alt="The rules that are drawn")
