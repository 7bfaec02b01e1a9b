"""Starting the app and Chromium, and acting in them as a visitor does. The benchmarks use it too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from fimviz.ui.link_format import spell
from fimviz.ui.navigation import PAGES

FIMVIZ = Path(sys.executable).with_name("fimviz")
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # No name resolves, so a page that reaches for the internet is noticed and gets nowhere.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
PATIENCE_SECONDS = 120
SETTLED = """() => {
    const idle = document.querySelector('[data-test-script-state="notRunning"] h1')
        && !document.querySelector('[data-testid="stSkeleton"], .fv-host:not(:has([data-ready]))')
        && !document.querySelector('.fv-still:not([data-ready]), .fv-sliders:empty');
    if (!idle) window.busyAt = performance.now();
    return performance.now() - window.busyAt > 500;
}"""
# For a slider of the Explore page: the middle of its thumb, and the pixels from one stop to the next.
THUMB = """(label) => {
    const input = document.querySelector(`.fv-slider input[aria-label^="${label}"]`);
    const box = input.getBoundingClientRect(), thumb = 14, step = (box.width - thumb) / input.max;
    return [box.x + thumb / 2 + step * input.value, box.y + box.height / 2, step];
}"""


def chromium_path() -> str | None:
    return os.environ.get("FIMVIZ_CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=[*CHROMIUM_FLAGS, *flags])


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serving(
    port: int | None = None,
    command: Sequence[str | Path] = (FIMVIZ, "app", "--no-browser", "--port"),
    cwd: Path | None = None,
) -> Iterator[str]:
    """The address of a server that runs for the length of the block. `command` is followed by the port."""
    port = port or free_port()
    server = subprocess.Popen([*command, str(port)], cwd=cwd, stdout=subprocess.DEVNULL)
    try:
        _wait_until_listening(server, port)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(10)
        except subprocess.TimeoutExpired:
            server.kill()


def _wait_until_listening(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError("The server did not start.")


def address(url: str, page: str, **settings: str | float | Fraction | Sequence[str]) -> str:
    query = urlencode({name: spell(value) for name, value in settings.items()})
    return f"{url}/{'' if page == 'lattice' else page}?{query}".removesuffix("?")


def linked(page: Page) -> dict[str, str]:
    """The settings in the address bar."""
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


def settle(page: Page) -> None:
    """Wait until the script has run, and nothing has been running or loading for a moment."""
    page.evaluate("window.busyAt = performance.now()")
    page.wait_for_function(SETTLED, timeout=PATIENCE_SECONDS * 1000)


def upload(page: Page, path: str | Path) -> None:
    uploader = page.get_by_test_id("stSidebar").locator("input[type=file]").first
    with page.expect_response(lambda response: "upload_file" in response.url):
        uploader.set_input_files(path)
    settle(page)


def go_to(page: Page, title: str) -> None:
    """Open a page from the menu."""
    section = next(entry.section for entry in PAGES.values() if entry.title == title)
    if section:
        page.get_by_test_id("stTopNavSection").filter(has_text=section, visible=True).first.click()
    page.get_by_test_id("stTopNavDropdownLink" if section else "stTopNavLink").filter(has_text=title).first.click()
    page.get_by_role("heading", name=title, level=1).wait_for()
    settle(page)
