"""Data and thresholds: from page to page, in links, and between visitors."""

import gzip
import json

import pytest

from fimviz.ui import sources, work
from fimviz.ui.navigation import script_of
from tests.apps import checked, open_page, upload

BASKETS = b"tea,jam\ntea,milk\ntea,jam,milk\njam\n"
TWO_READINGS = "Member,Date,Item\n" + "".join(
    f"{1000 + member},2024-01-0{day},{item}\n"
    for member in range(30)
    for day in (1, 2, 3)
    for item in ["tea", "jam", "milk", "bread"][(member + day) % 3 :][:2]
)


def go(app, page):
    app.query_params.clear()
    return checked(app.switch_page(script_of(page)).run())


def data(app):
    return app.selectbox(key="setting-data")


def support(app):
    return app.select_slider(key="setting-support")


def messages(elements):
    return " ".join(element.value for element in elements).replace("\\", "").replace("\u2060", "")


def paste(app, text, letters=False):
    app.text_area(key="pasted").set_value(text)
    app.checkbox(key="pasted-letters").set_value(letters)
    return checked(next(button for button in app.button if button.label == "Use this data").click().run())


def test_each_page_has_its_own_example_until_one_is_chosen():
    app = open_page("lattice")
    assert [data(app).value, data(go(app, "apriori")).value] == ["bookshop", "nine-orders"]
    data(app).set_value("diapers").run()
    support(app).set_value(4).run()
    go(app, "charm")
    assert (data(app).value, support(app).value) == ("diapers", 4)
    assert data(app.button(key="reset-data").click().run()).value == "bookshop"


def test_each_data_set_keeps_its_own_threshold():
    app = open_page("charm", support=5)
    assert support(data(app).set_value("five-baskets").run()).value == 2
    assert support(data(app).set_value("bookshop").run()).value == 5


def test_a_try_leaves_other_pages_their_data():
    app = upload(open_page("apriori"), "mine.csv", BASKETS)
    next(button for button in app.button if button.key.startswith("try-")).click().run()
    assert data(app).value != "upload"
    assert data(go(app, "charm")).value == "upload"


@pytest.mark.parametrize(("typed", "count"), [("4", 4), ("50%", 3), ("0.51", 4), ("1.0", 6)])
def test_a_link_gives_support_as_a_count_or_a_share(typed, count):
    assert support(open_page("charm", support=typed)).value == count


def test_an_exact_support_can_be_typed_on_large_data():
    app = open_page("charm", data="titanic")
    assert support(app.text_input(key="exact-support").set_value("7%").run()).value == 155
    assert support(app.text_input(key="exact-support").set_value("lots").run()).value == 155
    assert "'lots' is no support" in messages(app.warning)


def test_typed_data_travels_in_the_link():
    first = paste(open_page("charm"), "ABC\nAB\nBC", letters=True)
    support(first).set_value(3).run()
    second = open_page("charm")
    second.query_params = dict(first.query_params)
    checked(second.run())
    assert "3 transactions, 3 items" in messages(second.sidebar.caption)
    assert support(second).value == 3


def test_an_upload_stays_with_its_visitor():
    first = upload(open_page("charm"), "secret.csv", BASKETS)
    assert "tea" not in json.dumps(dict(first.query_params))
    second = open_page("charm", data="upload")
    assert data(second).value == "bookshop"
    assert "secret.csv" not in data(second).options
    assert "does not travel" in messages(second.warning)


def test_a_path_is_never_opened(tmp_path):
    secret = tmp_path / "secret.csv"
    secret.write_bytes(BASKETS)
    assert data(open_page("charm", data=str(secret))).value == "bookshop"
    assert data(open_page("charm", data="file")).value == "bookshop"
    for app in (paste(open_page("charm"), str(secret)), upload(open_page("charm"), str(secret), b"a\n")):
        assert "1 transaction, 1 item" in messages(app.sidebar.caption)


@pytest.mark.parametrize("reading", ["[", "[1]", '{"bins":"x"}', '{"header":"x"}', '{"separator":3}', '{"path":"x"}'])
def test_damaged_reading_options_are_set_aside(reading):
    app = open_page("charm", rows="a,b\nb,c", reading=reading)
    assert data(app).value == "typed"
    assert "does not fit" in messages(app.warning)


def test_a_damaged_link_gives_the_default_view():
    app = open_page("charm", rows="~broken", support=5)
    assert (data(app).value, support(app).value) == ("bookshop", 3)
    assert "damaged" in messages(app.warning)


def test_a_failed_upload_keeps_the_data():
    app = upload(open_page("charm"), "good.csv", BASKETS)
    support(app).set_value(3).run()
    upload(app, "bad.csv.gz", gzip.compress(BASKETS)[:-9])
    assert "damaged" in messages(app.sidebar.error)
    assert (data(app).options[0], support(app).value) == ("good.csv", 3)


def test_a_class_may_not_upload_what_unpacks_past_its_limit(monkeypatch):
    monkeypatch.setattr(sources, "limits", lambda: work.IN_A_CLASS._replace(unpacked_megabytes=1))
    app = upload(open_page("charm"), "big.csv.gz", gzip.compress(BASKETS * 100_000))
    assert "limit of 1 MB" in messages(app.sidebar.error)


def test_an_ambiguous_file_offers_its_readings():
    app = upload(open_page("charm"), "log.csv", TWO_READINGS.encode())
    assert data(app).value == "bookshop"
    readings = [button for button in app.sidebar.button if button.key.startswith("reading-")]
    next(button for button in readings if "Date" in button.label).click().run()
    assert "90 transactions, 4 items" in messages(app.sidebar.caption)


def test_a_served_file_is_every_page_s_default(monkeypatch):
    monkeypatch.setitem(sources.SERVED, sources.FILE, sources.Source("class.csv", BASKETS))
    assert data(open_page("apriori")).value == "file"
    monkeypatch.setitem(sources.SERVED, sources.FILE, sources.Source("log.csv", TWO_READINGS.encode()))
    assert open_page("apriori").button(key="reading-0")


def test_a_saved_result_opens_in_explore():
    from fimviz import mine_itemsets
    from fimviz.io.saved import saved_table
    from fimviz.io.writing import table_bytes

    saved = table_bytes(saved_table(mine_itemsets([["a", "b"], ["a"]], min_count=1)), "parquet")
    assert upload(open_page("charm"), "result.parquet", saved).title[0].value == "Explore"
