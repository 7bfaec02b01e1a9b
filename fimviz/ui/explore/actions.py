"""The buttons above a result: filters and the export."""

from dataclasses import replace
from typing import Literal

import streamlit as st

from fimviz.analysis.settings import Settings
from fimviz.model.names import counted
from fimviz.results.itemsets import Itemsets
from fimviz.results.rules import Rules
from fimviz.ui import data, link
from fimviz.ui.explore.ground import Ground
from fimviz.ui.explore.recipe import Recipe, exported_table
from fimviz.ui.explore.settings import FOLDED, draw_filters
from fimviz.ui.rules.browser import ranking_measure
from fimviz.ui.rules.export import download_buttons
from fimviz.ui.rules.views import extra_measures

_TYPED_FILE = "baskets.txt"


def filters_button(ground: Ground, settings: Settings, for_rules: bool) -> None:
    in_use = [name for name in settings.filters_in_use() if name in FOLDED]
    label = f"Filters · {len(in_use)}" if in_use else "Filters"
    kind: Literal["primary", "secondary"] = "primary" if in_use else "secondary"
    panel = st.popover(label, icon=":material/filter_list:", type=kind, size="small", key="filters", on_change="rerun")
    if panel.open:
        with panel:
            draw_filters(ground, settings, for_rules)
            st.button("Clear these filters", on_click=link.put, kwargs=dict.fromkeys(FOLDED), disabled=not in_use)


def export_button(result: Itemsets | Rules, settings: Settings, loaded: data.Loaded) -> None:
    panel = st.popover("Export", icon=":material/download:", size="small", key="export", on_change="rerun")
    if not panel.open:
        return
    recipe = _recipe(result, settings, loaded)
    with panel, st.container(width=520, gap="xsmall"):
        whole = counted(len(result), recipe.noun.removesuffix("s"))
        st.markdown(f"The whole result, **{whole}**, whatever part a view draws.")
        download_buttons(lambda format: exported_table(result, recipe, format), recipe.noun)
        python, command = st.tabs(["Python", "Command"])
        python.code(recipe.python(), "python", wrap_lines=True)
        command.code(recipe.command(), "bash", wrap_lines=True)
        if recipe.file == _TYPED_FILE and loaded.source:
            st.download_button(
                f"The typed data, as {_TYPED_FILE}", loaded.source.content, _TYPED_FILE, on_click="ignore"
            )


def _recipe(result: Itemsets | Rules, settings: Settings, loaded: data.Loaded) -> Recipe:
    recipe = Recipe(f"example:{loaded.key}", result.labels, settings.for_itemsets())
    if isinstance(result, Rules):
        recipe = replace(recipe, settings=settings, sort=ranking_measure(), measures=extra_measures())
    if saved := data.saved_result():
        return replace(recipe, file=saved.name)
    if loaded.source is None:
        return recipe
    return replace(
        recipe, file=_TYPED_FILE if loaded.source.typed else loaded.source.name, reading=loaded.source.options
    )
