"""The multilevel view: the taxonomy with its supports, and a rule with its children."""

from fractions import Fraction

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fimviz.analysis.generalised.ancestors import DEFAULT_TOLERANCE, drill, prediction_sentence, with_predictions
from fimviz.analysis.generalised.mining import Search
from fimviz.analysis.generalised.multilevel import Hierarchy, multilevel_rules
from fimviz.analysis.typed import Pattern
from fimviz.figures.generalised.drill import MOST_CHILDREN, drill_figure
from fimviz.figures.generalised.flow import taxonomy_flow
from fimviz.io.item_tables import level_columns, read_taxonomy
from fimviz.measures.wording import clipped
from fimviz.model.taxonomy import Taxonomy
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset, Progress
from fimviz.results.annotated import Annotated
from fimviz.results.rules import Rules
from fimviz.scenes.branches import busiest_branches, by_count
from fimviz.ui import charts, controls, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.data import Loaded
from fimviz.ui.extensions.item_files import item_file
from fimviz.ui.extensions.shared import NO_RULES, UnsuitableError, row_limit, say, support
from fimviz.ui.rules import selected
from fimviz.ui.rules.browser import rule_browser
from fimviz.ui.rules.export import download_buttons
from fimviz.ui.rules.table import rule_table
from fimviz.ui.text import plain
from fimviz.ui.work import heavy

_KIOSK_RULE = "snacks", "alcohol"
_TIPS = 16
_MOST_BUTTONS = 3
_MOST_BRANCHES_LISTED = 500
_TAXONOMY_HELP = "A row for each item with its categories, or two columns of child and parent."


@cached
def _extended(db: Transactions, tree: Taxonomy) -> Transactions:
    return tree.extend(db)


@heavy("Mining rules")
def _rules(progress: Progress, hierarchy: Hierarchy, confidence: Fraction, max_len: int) -> Annotated[Rules]:
    search = Search(min(hierarchy.min_counts), max_len, row_limit(), progress)
    return with_predictions(hierarchy, multilevel_rules(hierarchy, search, confidence), DEFAULT_TOLERANCE)


def show(loaded: Loaded, tabs: DeltaGenerator) -> None:
    min_count = support(loaded, 1)
    level_controls = st.sidebar.container()
    confidence = thresholds.confidence(Fraction(1, 2))
    rule_controls = st.sidebar.container()
    tree = _taxonomy(loaded)
    with level_controls:
        min_counts = _min_counts(tree, min_count, loaded.db.total)
    with rule_controls:
        levels = {"all": "Across all levels"} | {
            str(level): f"Level {level} only" for level in range(1, tree.depth + 1)
        }
        level = controls.select("Mine", "level", levels, help="Level 1 is the top.")
        max_len = controls.slider("Most items in a rule", "size", 2, 4, 2)
        surprises = controls.toggle("Hide predicted rules", "surprises")
    with tabs:
        tab = controls.segmented("Show", "tab", {"tree": "Taxonomy", "rules": "Browse rules"})
    hierarchy = Hierarchy(_extended(loaded.db, tree), tree, min_counts, None if level == "all" else int(level))
    mined = _rules(hierarchy, confidence, max_len)
    mined = mined.take(~mined.columns["predicted"].to_numpy(zero_copy_only=False)) if surprises else mined
    if not len(mined):
        st.info(NO_RULES)
        _show_tree(hierarchy, ())
        return
    if tab == "tree":
        is_lesson = loaded.key == "kiosk" and {*_KIOSK_RULE} <= {*tree.labels}
        _show_rule(hierarchy, mined, _KIOSK_RULE if is_lesson else None)
    else:
        rule_browser(mined.found, hierarchy.db)
    download_buttons(lambda _: mined.to_arrow(), "multilevel-rules")


def _taxonomy(loaded: Loaded) -> Taxonomy:
    file = item_file(loaded, "Taxonomy file", _TAXONOMY_HELP)
    own = level_columns(loaded.db)
    if not file and not own:
        raise UnsuitableError("This view needs the items' categories; upload a taxonomy file in the sidebar.")
    with st.sidebar:
        columns = [] if file else controls.multiselect("Columns of categories", "levels", own, own)
        keep_unplaced = controls.toggle("Keep items with no parent", "keep-unplaced")
    return cached(read_taxonomy)(loaded.db, file, columns, keep_unplaced)


def _min_counts(tree: Taxonomy, of_items: int, total: int) -> tuple[int, ...]:
    """The sidebar's support is that of the items. By default each level up asks for twice as much."""
    above = []
    for level, column in enumerate(st.columns(tree.depth - 1, gap="xsmall") if tree.depth > 1 else [], 1):
        with column:
            usual = min(of_items * 2 ** (tree.depth - level), max(total // 2, of_items))
            above.append(controls.number(f"Level {level} count", f"count-{level}", 1, total, usual))
    return (*above, of_items)


def _show_rule(hierarchy: Hierarchy, mined: Annotated[Rules], opening: tuple[str, str] | None) -> None:
    rules = mined.found
    pattern = selected.wanted(rules.labels) or (
        opening and Pattern(*(hierarchy.db.itemset([side]) for side in opening))
    )
    at = selected.position_of(pattern, rules) if pattern else None
    at = _telling_rule(hierarchy.taxonomy, rules) if at is None else at
    left, right = rules.antecedents[at], rules.consequents[at]
    say(prediction_sentence(mined, at))
    tree_side, drill_side = st.container(key="tree-and-children").columns([1.7, 1])
    with tree_side:
        _show_tree(hierarchy, left + right)
    with drill_side:
        _show_children(cached(drill)(hierarchy, left, right, rules.min_confidence, DEFAULT_TOLERANCE), rules)
    rule_table(rules, extra=_marks(mined), selected=at, on_pick=lambda picked: selected.select(rules, picked))


def _telling_rule(tree: Taxonomy, rules: Rules) -> int:
    """The strongest of those that have a category, and so children to show."""
    order = rules.best_first("leverage")
    has_category = rules.itemsets.how_many_of(np.unique(tree.parents)) > 0
    return int(order[np.argmax(has_category[order])])


def _marks(mined: Annotated[Rules]) -> dict[str, list[object]]:
    return {
        "Level": mined.columns["level"].to_pylist(),
        "Predicted": mined.columns["predicted"].to_pylist(),
        "Nearest ancestor": mined.columns["ancestor"].fill_null("").to_pylist(),
    }


def _show_children(children: Annotated[Rules], rules: Rules) -> None:
    if not len(children):
        st.caption("This rule has only items, so there is nothing below it. Choose another in the table.")
        return
    charts.show(drill_figure(children), alt="The count of each child rule beside its prediction.", name="children")
    holding = [at for at in by_count(children.found.counts) if children.columns["holds"][at].as_py()]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(f"{min(len(children), MOST_CHILDREN)} of {len(children):,} children.", width="content")
        for at in holding[:_MOST_BUTTONS]:
            child = children.found.take(np.array([at]))
            pattern = Pattern(child.antecedents[0], child.consequents[0])
            if selected.position_of(pattern, rules) is not None:
                label = plain(clipped(children.columns["child"][at].as_py(), 16))
                st.button(
                    label,
                    key=f"drill-{at}",
                    icon=":material/south:",
                    on_click=selected.select,
                    args=(child, 0),
                    size="small",
                )


def _show_tree(hierarchy: Hierarchy, marked: Itemset) -> None:
    tree, counts = hierarchy.taxonomy, hierarchy.db.item_counts
    picture = st.container()
    ranking = np.append(np.array(marked, np.int64), by_count(counts))
    root = -1
    if len(tree.leaves) > _TIPS:
        forks = ranking[np.isin(ranking, tree.parents)][:_MOST_BRANCHES_LISTED]
        options = {"": "The whole taxonomy"} | {tree.labels[node]: tree.labels[node] for node in forks}
        branch = controls.select("Open a branch", "branch", options, compact=True)
        root = tree.labels.index(branch) if branch else -1
        # Two levels leave room for long names; the rule's own nodes are drawn at any depth.
        near = tree.levels[ranking] <= 2 + (tree.levels[root] if branch else 0)
        ranking = ranking[near | np.isin(ranking, marked)]
    branches = busiest_branches(tree.parents, counts, ranking, _TIPS, root)
    with picture:
        alt = "The taxonomy as a tree, with the count of each category and item."
        charts.show(taxonomy_flow(hierarchy, branches, marked), alt=alt, name="taxonomy")
        if len(branches) <= len(tree.labels):
            st.caption(
                f"{len(branches) - (root < 0)} of {len(tree.labels):,} categories and items, the commonest first."
            )
