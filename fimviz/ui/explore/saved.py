"""A saved result that was uploaded, in the place of the data."""

import streamlit as st

from fimviz.io.saved import read_saved
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted
from fimviz.results.itemsets import Itemsets
from fimviz.results.qualified import caveat_of
from fimviz.results.rules import Rules
from fimviz.ui import data, link
from fimviz.ui.cache import cached
from fimviz.ui.session import kept
from fimviz.ui.text import plain
from fimviz.ui.work import limits

_VALUES_A_ROW = 16


class _Opened:
    source: data.Source | None = None


def open_saved() -> Itemsets | Rules | None:
    """It opens on its own thresholds, not on those of the data that was there before."""
    source = data.saved_result()
    if source is not kept(_Opened).source:
        kept(_Opened).source = source
        link.start_over({})
    if source is None:
        return None
    try:
        result = _read(source, _VALUES_A_ROW * limits().rows)
    except FimvizError as error:
        data.close_saved_result()
        st.error(f"{plain(str(error))} The data that was loaded stays.")
        return None
    noun = "rule" if isinstance(result, Rules) else "itemset"
    with st.sidebar, st.container(border=True, gap="xsmall"):
        st.markdown(f"Showing the saved result **{plain(source.name)}**")
        size = (
            f"{counted(len(result), noun)} from {counted(result.total, 'transaction')}, whose rows are not in the file."
        )
        st.caption(plain(f"{size} {caveat_of(result) or ''}"))
        st.button("Close it", on_click=data.close_saved_result, size="small")
    return result


@cached
def _read(source: data.Source, max_values: int) -> Itemsets | Rules:
    return read_saved(source.content, max_values)
