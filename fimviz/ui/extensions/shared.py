"""What several views of the Extensions page have in common."""

import streamlit as st

from fimviz.ui import thresholds
from fimviz.ui.data import Loaded
from fimviz.ui.text import plain
from fimviz.ui.work import limits

NO_RULES = "No rule reaches the thresholds; lower the support or the confidence in the sidebar."
_MOST_ROWS = 500_000


class UnsuitableError(Exception):
    """The data lacks what a view needs. The message is our own text."""


def row_limit() -> int:
    return min(limits().rows, _MOST_ROWS)


def support(loaded: Loaded, usual_percent: int) -> int:
    """The support control. It opens on an example's own threshold, and on the visitor's data at this share."""
    usual = max(2, -(-loaded.db.total * usual_percent // 100))
    return thresholds.support(loaded, None if loaded.source is None else usual)


def say(sentence: str) -> None:
    """The sentence over a picture."""
    st.markdown(plain(sentence))
