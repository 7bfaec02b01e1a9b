"""One server and one Chromium for all browser tests. A visit fails on anything that a visitor should never meet."""

import os
from urllib.parse import urlsplit

import pytest

from tests.browser.driving import PATIENCE_SECONDS, address, chromium, chromium_path, serving, settle


@pytest.fixture(scope="session")
def browser():
    if chromium_path() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium was found; install it, or set FIMVIZ_CHROMIUM to its path.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser):
    with serving() as url:
        yield url


@pytest.fixture
def visit_at(browser):
    """Opens an address as a new visitor."""
    pages, faults = [], []

    def note_request(request):
        parts = urlsplit(request.url)
        if parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def note_console(message):
        if message.type == "error":
            faults.append(f"console error: {message.text} at {message.location['url']}")

    def open_address(url, *, dark=False, width=1366, height=768):
        page = browser.new_page(viewport={"width": width, "height": height}, color_scheme="dark" if dark else "light")
        pages.append(page)
        page.set_default_timeout(PATIENCE_SECONDS * 1000 / 2)
        page.on("request", note_request)
        page.on("console", note_console)
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.goto(url)
        settle(page)
        return page

    yield open_address
    for page in pages:
        if not page.is_closed():
            faults += page.get_by_test_id("stException").all_inner_texts()
            page.close()
    assert not faults


@pytest.fixture
def visit(server, visit_at):
    """Opens a page, with settings in its link, as a new visitor."""

    def open_page(page="lattice", *, dark=False, width=1366, height=768, **settings):
        return visit_at(address(server, page, **settings), dark=dark, width=width, height=height)

    return open_page
