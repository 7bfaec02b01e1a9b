"""The explorer. Start it with `fimviz` or `streamlit run app.py`."""

import streamlit as st

from fimviz.ui import router, server


def explorer() -> None:
    server.begin_run()
    router.show_page()


# Given a function, Streamlit does not scan pages/ by itself, so a deep link cannot bypass the router.
app = st.App(explorer, routes=server.ROUTES, lifespan=server.lifespan)

if __name__ == "__main__":  # AppTest runs this file as a plain script
    explorer()
