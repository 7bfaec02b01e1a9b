"""The constrained view: the region that a bound cuts from the lattice, and all the answers."""

from fractions import Fraction

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fimviz.analysis.generalised.constraints import Constraint, constrained_sets
from fimviz.analysis.generalised.mining import Search
from fimviz.figures.film import Film, scene_film
from fimviz.figures.layouts import layered
from fimviz.model.aggregates import AGGREGATES, RELATIONS
from fimviz.model.columns import item_numbers, numeric_columns
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.model.types import Itemset, Progress
from fimviz.results.annotated import Annotated
from fimviz.results.itemsets import Itemsets
from fimviz.scenes.constraints import constraint_scene
from fimviz.ui import controls, items, link, thresholds
from fimviz.ui.cache import cached
from fimviz.ui.data import Loaded
from fimviz.ui.extensions.item_files import priced
from fimviz.ui.extensions.shared import UnsuitableError, row_limit, say
from fimviz.ui.player import Playback, play
from fimviz.ui.rules.export import download_buttons
from fimviz.ui.rules.table import itemset_table
from fimviz.ui.work import heavy

_LARGEST_BOUND = 1e15


@cached
def _film(db: Transactions, drawn: Itemset, min_count: int, constraint: Constraint) -> Film:
    return scene_film(constraint_scene(db, drawn, min_count, constraint), layered)


@heavy("Mining itemsets")
def _answers(progress: Progress, db: Transactions, min_count: int, constraint: Constraint) -> Annotated[Itemsets]:
    return constrained_sets(db, [constraint], Search(min_count, None, row_limit(), progress))


def show(loaded: Loaded, tabs: DeltaGenerator) -> None:
    min_count = thresholds.support(loaded)
    bound_controls = st.sidebar.container()
    db = priced(loaded)
    if not numeric_columns(db.item_attributes):
        raise UnsuitableError("This view needs a number for each item, such as its price; upload one in the sidebar.")
    with bound_controls:
        text = _constraint_text(db)
    with tabs:
        tab = controls.segmented("Show", "tab", {"lattice": "Lattice", "answers": "All answers"})
    if tab == "lattice":
        drawn = items.pick(db, default=5, most=7)
        constraint = Constraint.parse(text, db, np.isin(np.arange(len(db.labels)), drawn))
        _show_lattice(_film(db, drawn, min_count, constraint), constraint.bound.limit)
    else:
        constraint = Constraint.parse(text, db, db.item_counts >= min_count)
        _show_answers(_answers(db, min_count, constraint), constraint)


def _constraint_text(db: Transactions) -> str:
    left, right = st.columns(2, gap="xsmall")
    with left:
        aggregate = controls.select("Aggregate", "aggregate", AGGREGATES)
        relation = controls.select("Relation", "relation", list(RELATIONS))
    with right:
        attribute = controls.select("Attribute", "attribute", numeric_columns(db.item_attributes))
        values = np.nan_to_num(item_numbers(db, attribute)[1][list(db.most_frequent(5))])
        usual = float(f"{values.sum() / 2 if aggregate == 'sum' else values.mean():.2g}")
        bound = controls.number("Limit", "bound", -_LARGEST_BOUND, _LARGEST_BOUND, usual, 1.0)
    return f"{aggregate}({attribute}) {relation} {bound!r}"


def _show_lattice(film: Film, limit: Fraction) -> None:
    def keep(playback: Playback) -> None:
        link.put(bound=film.frames[playback.cursor].value, node=playback.selected)

    play(film, "constrained", film.frame_at(float(limit)), link.text("node"), on_change=keep)


def _show_answers(answers: Annotated[Itemsets], constraint: Constraint) -> None:
    lost = answers.columns.get("lost_by_pruning")
    loss = "" if lost is None else f", of which pruning would have lost {lost.true_count:,}"
    say(f"{constraint.verdict} In the whole data it leaves {counted(len(answers), 'frequent set')}{loss}.")
    if len(answers):
        itemset_table(answers.found, extra={name: column.to_pylist() for name, column in answers.columns.items()})
        download_buttons(lambda _: answers.to_arrow(), "constrained-itemsets")
