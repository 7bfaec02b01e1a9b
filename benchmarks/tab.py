"""A Chromium tab that is driven but not watched.

Playwright has every websocket frame of a page copied to two more processes, which on two cores slows the page it times.
"""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import ClientConnection, connect

from tests.browser.driving import PATIENCE_SECONDS, SETTLED


class Tab:
    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection

    def send(self, method: str, **params: object) -> Any:
        """A command of the DevTools protocol."""
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (answer := json.loads(self._connection.recv())):
            pass
        return answer["result"]

    def call(self, function: str, argument: object = None) -> Any:
        answer = self.send("Runtime.evaluate", expression=f"({function})({json.dumps(argument)})", returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"]["description"])
        return answer["result"].get("value")

    def mouse(self, event: str, x: float, y: float) -> None:
        self.send("Input.dispatchMouseEvent", type=event, x=x, y=y, button="left", clickCount=1)

    def settle(self) -> None:
        self.call("() => { window.busyAt = performance.now(); }")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.call(SETTLED):
            if time.monotonic() > deadline:
                raise TimeoutError("The page did not settle.")
            time.sleep(0.1)


@contextmanager
def open_tab(debugging_port: int, url: str) -> Iterator[Tab]:
    with urlopen(Request(f"http://127.0.0.1:{debugging_port}/json/new", method="PUT")) as answer:
        socket = json.load(answer)["webSocketDebuggerUrl"]
    with connect(socket) as connection:
        tab = Tab(connection)
        tab.send("Emulation.setDeviceMetricsOverride", width=1366, height=768, deviceScaleFactor=1, mobile=False)
        tab.send("Page.navigate", url=url)
        tab.settle()
        yield tab
        tab.send("Page.close")
