"""Each way to start the app: from the checkout, from a wheel, and from a git address."""

import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from fimviz.ui.navigation import PAGES
from tests.browser.driving import FIMVIZ, address, free_port, serving
from tests.support import ROOT

SIDEBAR_COLOUR = "rgb(245, 247, 250)"


def run(*words, cwd=None):
    return subprocess.run([*map(str, words)], cwd=cwd, check=True, capture_output=True, text=True).stdout


def install(what, folder):
    """The command of a new environment that has this fimviz, and borrows only its dependencies from ours."""
    venv.create(folder)
    places = {"base": str(folder), "platbase": str(folder)}
    scripts, packages = (Path(sysconfig.get_path(name, "venv", places)) for name in ("scripts", "purelib"))
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    python = shutil.which("python", path=scripts)
    run(python, "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", what)
    assert str(folder) in run(python, "-c", "import fimviz.paths as paths; print(paths.SITE)", cwd=folder)
    return scripts / "fimviz", "app", "--no-browser", "--port"


def listening_on(url):
    port = urlsplit(url).port
    sockets = []
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            sockets += child.net_connections()
    return {each.laddr.ip for each in sockets if each.status == "LISTEN" and each.laddr.port == port}


def check_first_visit(visit_at, url, page):
    opened = visit_at(address(url, page))
    expect(opened.get_by_role("heading", level=1)).to_have_text(PAGES[page].title)
    expect(opened.get_by_test_id("stSidebar")).to_have_css("background-color", SIDEBAR_COLOUR)
    expect(opened.locator(".js-plotly-plot, [data-testid=stDataFrame]").first).to_be_visible(timeout=60_000)
    expect(opened.get_by_test_id("stException")).to_have_count(0)
    expect(opened.get_by_test_id("stAlertContentError")).to_have_count(0)
    expect(opened.get_by_text("Deploy")).to_have_count(0)
    opened.close()


def test_streamlit_run_from_another_folder_with_a_deep_link_first(visit_at, tmp_path):
    command = sys.executable, "-m", "streamlit", "run", ROOT / "app.py", "--server.headless=true", "--server.port"
    with serving(command=command, cwd=tmp_path) as url:
        check_first_visit(visit_at, url, "hash-tree")
        assert listening_on(url) == {"127.0.0.1"}


def test_the_wheel_shows_every_page(visit_at, tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    with serving(command=install(next(tmp_path.glob("*.whl")), tmp_path / "env"), cwd=tmp_path) as url:
        for page in PAGES:
            check_first_visit(visit_at, url, page)
        assert listening_on(url) == {"127.0.0.1"}


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This copy is not a git checkout.")
def test_an_install_from_git_opens_on_a_file(visit_at, tmp_path):
    fimviz, app, *options = install(f"git+{ROOT.as_uri()}", tmp_path / "env")
    (tmp_path / "mine.csv").write_text("tea,jam\ntea,milk\ntea,jam,milk\n")
    with serving(command=(fimviz, app, "mine.csv", *options), cwd=tmp_path) as url:
        check_first_visit(visit_at, url, "lattice")
        with visit_at(url) as page:
            expect(page.get_by_test_id("stSidebar")).to_contain_text("3 transactions, 3 items")


def test_a_missing_file_gets_one_sentence():
    done = subprocess.run(
        [FIMVIZ, "app", "absent.csv", "--port", str(free_port())], capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot read 'absent.csv'")
    assert len(done.stderr.splitlines()) == 1
