"""Pages under Streamlit's AppTest."""

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from fimviz.ui.link_format import spell


def open_page(page, **settings):
    """The page opened cold from a link with these settings."""
    app = AppTest.from_string("from fimviz.ui.router import show_page\nshow_page()", default_timeout=180)
    app.query_params.update({name: spell(value) for name, value in settings.items()})
    # AppTest.switch_page works only after a first run, which would not be a cold start.
    app._page_hash = calc_hash(page)
    return checked(app.run())


def upload(app, name, content):
    return checked(app.sidebar.file_uploader[0].set_value((name, content, "application/octet-stream")).run())


def checked(app):
    assert not app.exception, "\n".join([app.exception[0].message, *app.exception[0].stack_trace])
    return app
