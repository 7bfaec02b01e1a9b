"""Typed state of one visitor."""

import streamlit as st


def kept[State](kind: type[State]) -> State:
    """This visitor's one instance of `kind`, made on first use."""
    key = f"{kind.__module__}.{kind.__qualname__}"
    if key not in st.session_state:
        st.session_state[key] = kind()
    state: State = st.session_state[key]
    return state
