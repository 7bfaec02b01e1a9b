"""The Data page."""

import streamlit as st

from fimviz.io.examples import EXAMPLES
from fimviz.ui import controls, data, frame
from fimviz.ui.data_page import editor, overview, reading
from fimviz.ui.text import plain

VIEWS = {"reading": "How it was read", "picture": "Picture", "tables": "Items and baskets", "edit": "Edit"}
UNTIDY_LOG = """A made-up sales report

receipt;date;product;quantity
1;2024-05-02;Tea;1
1;2024-05-02;Jam;2
2;2024-05-02;tea ;1
2;2024-05-02;Bread;1
2;2024-05-02;Bread;1
3;2024-05-03;Tea;1
3;2024-05-03;NONE;1
4;2024-05-03;Jam;-1
5;2024-05-03;Bread;1
5;2024-05-03;JAM;1
5;2024-05-03;Jam;1
"""

frame.start(
    hint="Upload or paste your own data in the sidebar, and see how its rows become baskets.",
    idea=(
        "Mining sees only **transactions**: sets of items. A file may hold them as a basket a row, as a till log with "
        "a line for each item, as a one-hot matrix, or as a table whose cells become items such as `Sex=Female`.\n\n"
        "An item counts once in a basket, whatever its quantity or letter case, and a return is no purchase. "
        "Where a file can be read in two ways, you are asked which."
    ),
    tries={
        "An untidy till log": {"data": "typed", "rows": UNTIDY_LOG, "reading": None, "view": "reading"},
        "A table as items": {"data": "titanic", "view": "picture"},
        "Edit the bookshop": {"data": "bookshop", "view": "edit"},
    },
)
loaded = data.choose(default="titanic")

if refusal := data.refusal():
    reading.show_refusal(refusal)
    st.divider()

with frame.toolbar():
    views = {view: title for view, title in VIEWS.items() if loaded.source or view != "reading"}
    view = controls.segmented("View", "view", views)
    if loaded.source is None:
        st.caption(plain(EXAMPLES[loaded.key].credit))

if view == "reading" and loaded.source:
    reading.show_reading(loaded.source)
elif view == "tables":
    overview.show_tables(loaded.db)
elif view == "edit":
    editor.show_editor(loaded.db)
else:
    overview.show_picture(loaded.db)
