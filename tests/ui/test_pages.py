"""Every page through the router, opened cold."""

import pytest
from streamlit.testing.v1 import AppTest

from fimviz.ui.navigation import PAGES, script_of
from tests.apps import checked, open_page
from tests.support import ROOT


def tries_of(app):
    return [button.key for button in app.button if (button.key or "").startswith("try-")]


def test_every_script_is_in_the_menu():
    assert set((ROOT / "pages").glob("*.py")) == set(map(script_of, PAGES))


def test_app_py_opens_on_the_lattice():
    assert checked(AppTest.from_file(ROOT / "app.py", default_timeout=180).run()).title[0].value == "Lattice"


@pytest.mark.parametrize("page", PAGES)
def test_a_page_opens_cold_and_each_try_works(page):
    app = open_page(page)
    assert app.title[0].value == PAGES[page].title
    assert not app.error
    assert len(tries_of(app)) in (2, 3)
    for key in tries_of(app):
        if key in tries_of(app):
            before = dict(app.query_params)
            checked(app.button(key=key).click().run())
            assert dict(app.query_params) != before


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize(
    "rows", ["a, b", "a\na", "<b>日本茶</b>, *$x$*\n*$x$*, [a](b) :smile:"], ids=["row", "item", "markup"]
)
def test_a_page_stands_odd_data(page, rows):
    assert open_page(page, rows=rows).title[0].value == PAGES[page].title


@pytest.mark.parametrize("page", PAGES)
def test_a_page_stands_a_link_of_nonsense(page):
    names = {key.removeprefix("setting-") for key in open_page(page).session_state if key.startswith("setting-")}
    app = open_page(page, **dict.fromkeys([*names, "step", "selected"], "-1e999"))
    assert any("does not fit this page" in warning.value for warning in app.warning)
