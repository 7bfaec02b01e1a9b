"""The web server around the pages: how it starts, what else it serves, and what it prepares meanwhile."""

import os
import subprocess
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib import import_module
from importlib.resources import files

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from fimviz.model.errors import FimvizError
from fimviz.paths import ASSETS, ASSETS_URL, PLOTLY_URL, SITE
from fimviz.ui.work import IN_A_CLASS, is_loopback

_EVERY_INTERFACE = ("0.0.0.0", "::")
_WARM_UP = "from fimviz.engine.warmup import warm_up; warm_up()"


def serve(host: str, port: int | None, browser: bool) -> None:
    """Run `streamlit run app.py` in this process, until it is interrupted."""
    from streamlit import net_util
    from streamlit.web import cli

    options = {"server.address": host, "server.port": port, "server.headless": None if browser else "true"}
    if not is_loopback(host):
        options["server.maxUploadSize"] = options["server.maxMessageSize"] = IN_A_CLASS.upload_megabytes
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


async def _plotly_script(_: Request) -> FileResponse:
    script = files("plotly") / "package_data" / "plotly.min.js"
    return FileResponse(str(script), headers={"Cache-Control": "max-age=86400"})


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # The browser asks each time whether its copy is current, so an upgrade never meets an old script.
        response.headers["Cache-Control"] = "no-cache"
        return response


ROUTES = [Route(PLOTLY_URL, _plotly_script), Mount(ASSETS_URL, _Assets(directory=ASSETS))]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=_greet, daemon=True).start()
    with _compiling_kernels():
        yield


def _greet() -> None:
    """Open the browser, and load the first page's modules while it starts."""
    if not st.get_option("server.headless"):
        host = st.get_option("server.address")
        host = "localhost" if not host or host in _EVERY_INTERFACE else f"[{host}]" if ":" in host else host
        threading.Timer(0.3, webbrowser.open, [f"http://{host}:{st.get_option('server.port')}"]).start()
    import_module("fimviz.ui.thresholds")


@contextmanager
def _compiling_kernels() -> Iterator[None]:
    """Fill Numba's disk cache from a child of low priority. Compiling in this process would stall every page."""
    if sys.platform == "win32":
        child = subprocess.Popen([sys.executable, "-c", _WARM_UP], creationflags=subprocess.IDLE_PRIORITY_CLASS)
    else:
        child = subprocess.Popen([sys.executable, "-c", _WARM_UP], stderr=subprocess.DEVNULL)
        os.setpriority(os.PRIO_PROCESS, child.pid, 19)
    threading.Thread(target=child.wait, daemon=True).start()
    try:
        yield
    finally:
        child.terminate()
