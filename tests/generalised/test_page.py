import pytest

from fimviz.ui.extensions.views import VIEWS
from tests.apps import checked, open_page, upload


def said(app):
    return " ".join(text.value for text in [*app.markdown, *app.info, *app.error]).replace("\\", "")


@pytest.mark.parametrize("settings", [settings for view in VIEWS.values() for settings in view.tries.values()], ids=str)
def test_each_thing_to_try_opens_cleanly(settings):
    app = open_page("extensions", **settings)
    assert not app.error
    assert not app.warning


@pytest.mark.parametrize(
    ("view", "tab"), [("quantitative", "rules"), ("constrained", "answers"), ("multilevel", "rules")]
)
def test_the_second_tabs(view, tab):
    app = open_page("extensions", view=view, tab=tab)
    assert not app.error
    assert app.get("download_button")


@pytest.mark.parametrize("view", VIEWS)
def test_unsuitable_data_gets_a_way_out(view):
    app = open_page("extensions", view=view, data="bookshop")
    assert "This view needs" in said(app)
    checked(next(button for button in app.button if button.label == "Open this view's example").click().run())
    assert app.selectbox(key="setting-data").value == VIEWS[view].example


@pytest.mark.parametrize("view", VIEWS)
def test_nothing_frequent(view):
    assert not open_page("extensions", view=view, support="100%").error


@pytest.mark.parametrize("view", VIEWS)
def test_a_log_of_one_line(view):
    log = b"order,customer,date,item,price,category\n1,7,2024-01-31,tea,2.5,drinks\n"
    assert not upload(open_page("extensions", view=view), "log.csv", log).error


def test_each_view_keeps_to_its_own_example():
    app = open_page("extensions")
    checked(app.button(key="try-No merging").click().run())
    checked(app.segmented_control(key="setting-view").set_value("multilevel").run())
    assert app.selectbox(key="setting-data").value == "kiosk"


def test_an_uploaded_taxonomy():
    app = open_page("extensions", view="multilevel", data="diapers")
    taxonomy = b"Bread,food\nEggs,food\nMilk,drink\nBeer,drink\nCola,drink\n"
    checked(app.file_uploader[-1].set_value(("t.csv", taxonomy, "text/csv")).run())
    assert "no parent for 1 item, such as 'Diapers'" in said(app)
    checked(app.toggle(key="setting-keep-unplaced").set_value(True).run())
    assert "has count" in said(app)


def test_an_uploaded_spmf_file():
    app = upload(open_page("extensions", view="sequential", tab="flow"), "s.txt", b"1 2 -1 3 -1 -2\n1 -1 3 -1 -2\n")
    assert "3 of 3 patterns" in said(app)
