"""What several views of the Extensions page have in common."""

import streamlit as st

from fimviz.io.item_tables import with_attributes
from fimviz.io.source import NamedBytes
from fimviz.model.transactions import Transactions
from fimviz.ui.cache import cached
from fimviz.ui.data import Loaded
from fimviz.ui.text import plain
from fimviz.ui.work import limits

NO_RULES = "No rule reaches the thresholds; lower the support or the confidence in the sidebar."
_MOST_ROWS = 500_000


class UnsuitableError(Exception):
    """The data lacks what a view needs. The message is our own text."""


def row_limit() -> int:
    return min(limits().rows, _MOST_ROWS)


def say(sentence: str) -> None:
    """The sentence over a picture."""
    st.markdown(plain(sentence))


def second_table(label: str, key: str, help: str) -> NamedBytes | None:
    """A file about the items, from the sidebar."""
    file = st.sidebar.file_uploader(label, key=key, help=help, max_upload_size=limits().upload_megabytes)
    return NamedBytes(file.name, file.getvalue(), limits().unpacked_megabytes * 1_000_000) if file else None


def priced(loaded: Loaded) -> Transactions:
    """The data, with the item attributes of a second file if the visitor gives one."""
    about = "A header, then a row for each item with its price or other values."
    file = second_table("Item attributes", f"attributes-{loaded.key}", about)
    return cached(with_attributes)(loaded.db, file) if file else loaded.db
