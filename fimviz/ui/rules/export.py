"""Buttons that download a table. Nothing is built until one is clicked."""

from collections.abc import Callable

import pyarrow as pa
import streamlit as st

from fimviz.io.targets import MIME_TYPES, Format
from fimviz.io.writing import table_bytes

_FORMATS: dict[Format, str] = {"csv": "CSV", "parquet": "Parquet", "json": "JSON"}


def download_buttons(make_table: Callable[[Format], pa.Table], stem: str) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for format, label in _FORMATS.items():
            download_button(label, make_table, stem, format)


def download_button(label: str, make_table: Callable[[Format], pa.Table], stem: str, format: Format = "csv") -> None:
    st.download_button(
        label,
        lambda: table_bytes(make_table(format), format),
        file_name=f"{stem}.{format}",
        mime=MIME_TYPES[format],
        icon=":material/download:",
        on_click="ignore",
        key=f"download-{stem}-{format}",
    )
