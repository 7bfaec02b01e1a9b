"""The pages that `benchmarks.frames` times: one lattice in the player, and the same one behind a plain slider."""

import numpy as np
import streamlit as st

from fimviz.analysis.lattice.views import View, full_view
from fimviz.figures.film import Film
from fimviz.figures.lattice import lattice_figure, lattice_film
from fimviz.model.transactions import Transactions
from fimviz.scenes.support_sweep import thresholds_of
from fimviz.ui.cache import cached
from fimviz.ui.player import play
from fimviz.ui.server import ROUTES


def synthetic(rows: int, items: int) -> Transactions:
    held = np.random.default_rng(0).random((rows, items)) < np.linspace(0.8, 0.4, items)
    return Transactions.from_baskets([chr(ord("A") + item) for item in np.flatnonzero(row)] for row in held)


@cached
def lattice(items: int) -> tuple[Transactions, View]:
    db = synthetic(1000, items)
    return db, full_view(db, tuple(range(items)))


@cached
def film(items: int) -> Film:
    return lattice_film(*lattice(items), 1)


def page() -> None:
    st.set_page_config(layout="wide")
    way, items = st.query_params["way"], int(st.query_params["items"])
    if way == "slider":
        db, view = lattice(items)
        thresholds = thresholds_of(view, db.total, 1)
        at = st.slider("Minimum support", 0, len(thresholds) - 1)
        st.plotly_chart(lattice_figure(db, view, thresholds[at]), theme=None, width="content", key="lattice")
    else:
        play(film(items), "timed")


app = st.App(page, routes=ROUTES)
