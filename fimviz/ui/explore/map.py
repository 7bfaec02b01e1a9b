"""The map of rule counts, on which a click sets both thresholds."""

from fractions import Fraction

import numpy as np
import streamlit as st

from fimviz.analysis.rule_counts import RuleCounts
from fimviz.analysis.settings import Settings
from fimviz.figures.rules.count_map import count_map
from fimviz.ui import charts, link
from fimviz.ui.player import Pick

_COLUMNS = 11


def show_map(counts: RuleCounts, settings: Settings, total: int) -> None:
    """The present thresholds take the place of the row and the column nearest to them."""
    spread = np.geomspace(counts.floor, counts.ceiling, _COLUMNS)
    min_counts = sorted({int(np.clip(float(f"{count:.2g}"), counts.floor, counts.ceiling)) for count in spread})
    percents = list(range(0, 101, 10))
    percent, rest = divmod(100 * settings.min_confidence, 1)
    present = None
    if settings.min_count >= counts.floor and not rest:
        present = _replace_nearest(percents, percent), _replace_nearest(min_counts, settings.min_count)
    sizes = np.array([[counts.at(count, percent) for count in min_counts] for percent in percents])

    def take(pick: Pick) -> None:
        match pick:
            case {"x": int(column), "y": int(row)} if column in range(len(min_counts)) and row in range(len(percents)):
                link.put(support=min_counts[column], confidence=Fraction(percents[row], 100))

    alt = f"The number of rules by minimum support and confidence, from {sizes.min():,} to {sizes.max():,}."
    charts.show(count_map(sizes, min_counts, percents, total, present), alt, "rule-counts", on_pick=take)
    filtered = ", before filters" if set(settings.filters_in_use()) - {"max_len"} else ""
    st.caption(f"The number of rules at each pair of thresholds{filtered}. Click a cell to go there.")


def _replace_nearest(values: list[int], value: int) -> int:
    place = min(range(len(values)), key=lambda at: abs(values[at] - value))
    values[place] = value
    return place
