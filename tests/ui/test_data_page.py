"""The Data page, and the overview and the editing grid behind it."""

import numpy as np
import pyarrow as pa
import pytest

from fimviz import Transactions
from fimviz.analysis.overview import by_frequency, item_matrix, size_counts
from fimviz.figures.overview import matrix_figure
from fimviz.io.editing import editable
from fimviz.io.examples import load_example
from tests.apps import checked, open_page, upload
from tests.io.samples import baskets, load, log

VISITS = b"member,date,item\n1,2024-01-01,tea\n1,2024-01-01,jam\n1,2024-01-02,tea\n2,2024-01-02,NONE\n"


def words(app):
    return " ".join(element.value for element in (*app.markdown, *app.caption)).replace("\\", "")


def press(app, label):
    return checked(next(button for button in app.main.button if button.label == label).click().run())


@pytest.mark.parametrize("view", ["picture", "tables", "edit"])
@pytest.mark.parametrize(
    "source",
    [{"data": "titanic"}, {"data": "synthetic"}, {"data": "typed", "rows": "tea"}],
    ids=["table", "large", "one item"],
)
def test_every_view_opens(view, source):
    app = open_page("data", view=view, **source)
    assert not app.error
    assert app.get("plotly_chart") or app.dataframe or app.info


def test_the_untidy_log_is_reported_and_its_placeholder_dropped():
    app = press(open_page("data"), "An untidy till log")
    assert "Read 4 transactions of 4 items as a till log" in words(app)
    assert "a quantity of zero or less" in words(app)
    assert "Read 4 transactions of 3 items" in words(press(app, "Drop NONE"))


def test_an_ambiguous_upload_is_previewed_and_then_chosen():
    app = upload(open_page("data"), "visits.csv", VISITS)
    assert "3 transactions of 3 items" in words(app)
    assert "2,201 transactions" in words(app)
    assert "Read 2 transactions" in words(checked(app.button(key="choice-1").click().run()))


def test_a_choice_is_overruled():
    app = upload(open_page("data"), "log.csv", log().encode())
    next(box for box in app.selectbox if box.label == "Layout").set_value("table")
    assert "Read 8 transactions" in words(press(app, "Read again"))
    assert "Read 4 transactions" in words(press(app, "All automatic"))


def test_a_failed_upload_keeps_the_data():
    app = upload(upload(open_page("data"), "log.csv", log().encode()), "broken.csv", b'tea\n"jam,bread\ntea')
    assert "never closed" in words(app)
    assert "Read 4 transactions" in words(app)


def edited(db, change):
    grid = editable(db, ["new"])
    table = pa.Table.from_pylist(change(grid.table.to_pylist()))
    return load(grid.to_csv(table), **grid.options.given()).db


@pytest.mark.parametrize(
    "db",
    [
        load_example("bookshop"),
        load_example("titanic"),
        Transactions.from_baskets([["id", "0", "=1", "a, b"], ["no", "Tea", "tea"], [], ["age", "2"]], [1, 2, 3, 1]),
    ],
)
def test_an_untouched_grid_reads_back_the_same(db):
    assert edited(db, list).fingerprint == db.fingerprint


def test_a_grid_takes_new_ticks_and_rows():
    db = edited(Transactions.from_baskets(["AB", "B"]), lambda rows: [rows[0] | {"A": False, "new": True}, {"B": True}])
    assert (baskets(db), db.row_ids.to_pylist()) == ([{"B", "new"}, {"B"}], ["1", "2"])


def test_the_overview_respects_weights():
    db = Transactions.from_baskets([["a", "b"], ["b"]], [30, 70])
    assert item_matrix(db, by_frequency(db), 10, grouped=True).held.sum(axis=1).tolist() == [10, 3]
    assert size_counts(db).tolist() == [0, 70, 30]


def test_markup_in_a_name_stays_text_in_the_figure():
    db = Transactions.from_baskets([["<b>$x$</b>"]])
    figure = matrix_figure(db, item_matrix(db, np.array([0]), 10, grouped=False), 400, 13)
    texts = [*figure.layout.yaxis.ticktext, *figure.data[0].text[0], *figure.data[1].hovertext]
    assert not any(sign in text for text in texts for sign in "<$")
