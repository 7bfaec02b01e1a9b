"""The Extensions page: quantitative, constrained, aggregation, multilevel and sequential rules."""

import streamlit as st

from fimviz.ui import controls, data, frame
from fimviz.ui.extensions.views import VIEWS, open_view

view = open_view()
frame.start(hint=view.hint, idea=view.idea, tries=view.tries)
loaded = data.choose(default=view.example)
with frame.toolbar():
    controls.segmented("Kind of rule", "view", {key: each.title for key, each in VIEWS.items()})
    st.space("stretch")
    tabs = st.container(width="content")
view.show(loaded, tabs)
