"""One run of the app: the menu, the link, and the page that was asked for."""

from collections import defaultdict

import streamlit as st

from fimviz.paths import ASSETS
from fimviz.ui import frame, link, navigation


def show_page() -> None:
    sections: dict[str, list[st.Page]] = defaultdict(list)
    for name, entry in navigation.PAGES.items():
        sections[entry.section].append(navigation.streamlit_page(name))
    page = st.navigation(sections, position="top")
    st.set_page_config(
        page_title=f"{page.title} · fimviz",
        page_icon=str(ASSETS / "icon.svg"),
        layout="wide",
        initial_sidebar_state=270,
    )
    st.logo(ASSETS / "logo.svg", icon_image=ASSETS / "icon.svg")
    link.enter(page.url_path or navigation.HOME)
    with frame.around_page():
        page.run()
    link.write_address()
