"""The place of a picture and of the card beside it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

_WIDTHS = (2.05, 1)


def picture_and_side(side_first: bool = False) -> tuple[DeltaGenerator, DeltaGenerator]:
    """In a narrow window, card.css puts one under the other."""
    columns = st.container(key="picture-and-side").columns(_WIDTHS[::-1] if side_first else _WIDTHS)
    picture, side = reversed(columns) if side_first else columns
    return picture, side
