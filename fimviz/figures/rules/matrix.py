"""The grouped matrix: groups of antecedents against consequents, with a bubble for the rules of each pair."""

import math

import numpy as np

from fimviz.analysis.grouping import Grouping, group_rules
from fimviz.figures.geometry import clipped
from fimviz.figures.rules.common import (
    TICK_SIZE,
    Drawing,
    Part,
    canvas,
    coloured,
    hover_texts,
    outlines,
    rule_marks,
    widest,
)
from fimviz.figures.theme import INK, plain
from fimviz.measures.catalogue import find_measure
from fimviz.model.names import counted
from fimviz.model.types import Bools, Ints, Itemset
from fimviz.results.rules import Rules

MOST_GROUPS = 14
MOST_CONSEQUENTS = 12
_SLANT = 35


def matrix_groups(rules: Rules) -> Grouping:
    return group_rules(rules, MOST_GROUPS, MOST_CONSEQUENTS)


def grouped_matrix(rules: Rules, grouping: Grouping, by: str, selected: int | None = None) -> Drawing:
    """A bubble carries the position of its best rule, and rows and columns run from the best rule down."""
    ranked = rules.best_first(by)
    ranked = ranked[grouping.groups[ranked] >= 0]
    cells = grouping.groups[ranked] * MOST_CONSEQUENTS + grouping.columns[ranked]
    _, firsts, sizes = np.unique(cells, return_index=True, return_counts=True)
    best, sizes = ranked[np.sort(firsts)], sizes[np.argsort(firsts)]
    rows, columns = (list(dict.fromkeys(along[best].tolist())) for along in (grouping.groups, grouping.columns))
    leaders = rules.take(best)

    uses = np.bincount(rules.antecedents.items)
    row_labels = [_group_label(rules, grouping.groups == group, uses) for group in rows]
    column_labels = [_set_label(rules, grouping.consequents[at], 170) for at in columns]
    bubbles = rule_marks(
        [columns.index(column) for column in grouping.columns[best]],
        [rows.index(group) for group in grouping.groups[best]],
        best,
        [f"{counted(size, 'rule')}, led by<br>{text}" for size, text in zip(sizes, hover_texts(leaders), strict=True)],
        {
            **coloured(leaders.measure(by), by),
            "size": 9 + 16 * np.log1p(sizes - 1) / np.log(max(sizes.max(), 4)),
            "line": outlines([False] * len(best) if selected is None else grouping.beside(selected)[best].tolist()),
        },
    )
    figure = canvas(
        [bubbles],
        left=widest(row_labels) + 14,
        top=math.sin(math.radians(_SLANT)) * widest(column_labels) + 24,
        bottom=6,
        annotations=[_corner()],
        xaxis={**_labelled(column_labels), "side": "top", "tickangle": -_SLANT, "range": [-0.6, len(columns)]},
        yaxis={**_labelled(row_labels), "range": [len(rows) - 0.4, -0.6]},
    )
    part = "All rules"
    if len(ranked) < len(rules):
        part = f"The {len(ranked):,} of {len(rules):,} rules that have the {len(columns)} commonest consequents"
    return Drawing(
        figure,
        f"{part}. A row groups antecedents that act alike, and is named for its most typical items. "
        f"Size is the number of rules, and colour their best {find_measure(by).name.lower()}.",
    )


def _labelled(labels: list[str]) -> Part:
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": [*map(plain, labels)],
        "tickfont": {"color": INK},
        "zeroline": False,
        "fixedrange": True,
    }


def _corner() -> Part:
    place = {"x": 0, "y": 1, "xref": "paper", "yref": "paper", "xanchor": "right", "yanchor": "bottom"}
    return {"text": "<b>if ↓   then →</b>", "showarrow": False, **place}


def _group_label(rules: Rules, members: Bools, all_uses: Ints) -> str:
    """Named for the items that it has most often beyond its share."""
    uses = np.bincount(rules.antecedents.take(members).items, minlength=len(all_uses))
    excess = np.where(uses > 0, uses - all_uses * members.mean(), -np.inf)
    typical = np.argsort(-excess, kind="stable")[: np.count_nonzero(uses)]
    return _set_label(rules, tuple(typical.tolist()), 210)


def _set_label(rules: Rules, items: Itemset, width: int) -> str:
    """The first two items, within `width` pixels, and how many more there are."""
    named = [rules.labels[item] for item in items[:2]]
    first = clipped(named[0], max(width / 2, width - widest(["", *named[1:]])), TICK_SIZE)
    text = ", ".join([first, *(clipped(label, width - widest([first]), TICK_SIZE) for label in named[1:])])
    return text + (f" +{len(items) - 2}" if len(items) > 2 else "")
