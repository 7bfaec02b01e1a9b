"""A second file about the items. It stays with its data while the visitor moves between views and pages."""

from dataclasses import dataclass, field

import streamlit as st

from fimviz.io.item_tables import with_attributes
from fimviz.io.source import NamedBytes
from fimviz.measures.wording import clipped
from fimviz.model.transactions import Transactions
from fimviz.ui.cache import cached
from fimviz.ui.data import Loaded
from fimviz.ui.session import kept
from fimviz.ui.text import plain
from fimviz.ui.work import limits


@dataclass
class _Files:
    """Under each label: the name of the data, and the file about it."""

    given: dict[str, tuple[str, NamedBytes]] = field(default_factory=dict)
    uploads: int = 0


def item_file(loaded: Loaded, label: str, about: str) -> NamedBytes | None:
    files = kept(_Files)
    key = f"item-file-{files.uploads}"

    def take() -> None:
        if upload := st.session_state[key]:
            file = NamedBytes(upload.name, upload.getvalue(), limits().unpacked_megabytes * 1_000_000)
            files.given[label] = loaded.name, file
            files.uploads += 1

    def remove() -> None:
        files.given.pop(label, None)

    owner, file = files.given.get(label, (None, None))
    if file is None or owner != loaded.name:
        st.sidebar.file_uploader(label, key=key, help=about, on_change=take, max_upload_size=limits().upload_megabytes)
        return None
    with st.sidebar, st.container(border=True, gap="xsmall"):
        st.caption(f"{label}: {plain(clipped(file.name, 28))}")
        st.button("Remove it", on_click=remove, size="small")
    return file


def priced(loaded: Loaded) -> Transactions:
    """The data, with the item attributes of a second file if the visitor gives one."""
    file = item_file(loaded, "Item attributes", "A header, then a row for each item with its price or other values.")
    return cached(with_attributes)(loaded.db, file) if file else loaded.db
