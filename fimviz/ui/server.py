"""The web server around the pages: how it starts, what else it serves, and what it prepares meanwhile."""

import gc
import os
import pkgutil
import subprocess
import sys
import threading
import time
import webbrowser
from collections.abc import AsyncIterator, Generator
from contextlib import asynccontextmanager, closing
from http import HTTPStatus
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
lazy from streamlit import net_util
lazy from streamlit.web import cli

from fimviz.model.errors import FimvizError
from fimviz.paths import ASSETS, ASSETS_URL, PLOTLY_URL, SITE
from fimviz.ui.work import IN_A_CLASS, is_loopback
lazy from fimviz.engine import warmup

_EVERY_INTERFACE = ("0.0.0.0", "::")
_FIRST_PAINT_SECONDS = 4
_RUN_SECONDS = 0.5
_LAST_STEP_SECONDS = 2
_RUN_BEGUN = threading.Event()


def serve(host: str, port: int | None, browser: bool) -> None:
    """Run `streamlit run app.py` in this process, until it is interrupted."""
    options = {"server.address": host, "server.port": port, "server.headless": None if browser else "true"}
    if not is_loopback(host):
        options["server.maxUploadSize"] = IN_A_CLASS.upload_megabytes
    if host in _EVERY_INTERFACE:
        # Left to itself, Streamlit would ask a service on the internet for the address to print.
        options["browser.serverAddress"] = net_util.get_internal_ip()
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    try:
        cli.main(["run", str(SITE / "app.py"), *flags], prog_name="streamlit")
    except OSError as error:
        raise FimvizError(
            f"fimviz cannot listen on {host} ({error.strerror}); give --host an address of this machine, or 0.0.0.0."
        ) from None


async def _plotly_script(request: Request) -> FileResponse:
    script = files("plotly") / "package_data" / "plotly.min.js"
    headers = {"Cache-Control": "max-age=86400"}
    if request.client and is_loopback(request.client.host):
        # On this machine, compressing it takes longer than sending it.
        headers["Content-Encoding"] = "identity"
    return FileResponse(str(script), headers=headers)


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # The browser asks each time whether its copy is current, so an upgrade never meets an old script.
        response.headers["Cache-Control"] = "no-cache"
        return response


async def _not_here(_: Request) -> Response:
    """On a deep link Streamlit looks for its endpoints under the page too. A 404 would be an error in the console."""
    return Response(status_code=HTTPStatus.MULTIPLE_CHOICES)


ROUTES = [
    Route(PLOTLY_URL, _plotly_script),
    Mount(ASSETS_URL, _Assets(directory=ASSETS)),
    Route("/{page}/_stcore/{endpoint}", _not_here),
]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=_load_libraries, daemon=True).start()
    if not st.get_option("server.headless"):
        threading.Timer(0.3, _open_browser).start()
    stopping = threading.Event()
    meanwhile = threading.Thread(target=_prepare_between_runs, args=[stopping], daemon=True)
    meanwhile.start()
    try:
        yield
    finally:
        stopping.set()
        meanwhile.join(_LAST_STEP_SECONDS)


def begin_run() -> None:
    _RUN_BEGUN.set()
    _load_libraries()


def _load_libraries() -> None:
    """Starts while the browser is loading, and every run waits for it.

    Plotly uses pandas if it finds it among the loaded modules, so no page may run while pandas is half imported.
    """
    for module in ("pandas", "fimviz.ui.thresholds", "fimviz.ui.player"):
        import_module(module)


def _open_browser() -> None:
    host = st.get_option("server.address")
    if not host or host in _EVERY_INTERFACE:
        host = "localhost"
    webbrowser.open(f"http://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}")


def _start_compiler() -> subprocess.Popen[bytes]:
    """Fill Numba's disk cache from a child of low priority. Compiling in this process would stall every page."""
    command, home = [sys.executable, "-m", "fimviz.engine.warmup"], Path(__file__).parents[2]
    if sys.platform == "win32":
        return subprocess.Popen(command, cwd=home, creationflags=subprocess.IDLE_PRIORITY_CLASS)
    # In a group of its own it does not hear Ctrl-C, which would print its traceback.
    child = subprocess.Popen(command, cwd=home, process_group=0)
    os.setpriority(os.PRIO_PROCESS, child.pid, 19)
    return child


def _prepare_between_runs(stopping: threading.Event) -> None:
    """Python runs one thread at a time, so each step gives way to a run that has just begun."""
    with closing(_preparations()) as steps:
        if stopping.wait(_FIRST_PAINT_SECONDS):
            return
        for _ in steps:
            pause = _RUN_SECONDS if _RUN_BEGUN.is_set() else 0
            _RUN_BEGUN.clear()
            if stopping.wait(pause):
                return


def _preparations() -> Generator[object]:
    """The other pages' modules and the kernels, while the first page is read."""
    compiler = _start_compiler()
    try:
        for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
            yield import_module(module.name)
        while compiler.poll() is None:
            time.sleep(0.1)
            yield None
    finally:
        compiler.terminate()
    if compiler.returncode == 0:
        yield from warmup.steps(warmup.USUAL_ITEM_COUNTS)
    # The libraries' objects would otherwise be walked by every full collection, in the middle of a run.
    gc.freeze()
