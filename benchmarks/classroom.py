"""A class on one server: visitors who change page or data every few seconds, and one who asks for too much.

Each visitor is a websocket client that asks for a page as a browser does, and waits until its script has finished.
"""

import argparse
import asyncio
import random
import time
from dataclasses import dataclass, field
from urllib.parse import urlencode

import numpy as np
import psutil
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from fimviz.ui import link_format
from fimviz.ui.navigation import HOME, PAGES
from tests.browser.driving import serving

EXAMPLES = ("bookshop", "five-baskets", "nine-orders", "diapers", "breakfast")
LARGER = ("titanic", "synthetic")
PATIENCE_SECONDS = 120


@dataclass
class Log:
    seconds: dict[str, list[float]] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)


async def ask(socket: ClientConnection, page: str, settings: dict[str, str], log: Log) -> None:
    request = BackMsg()
    request.rerun_script.page_name = "" if page == HOME else page
    request.rerun_script.query_string = urlencode(link_format.encode(settings))
    started = time.perf_counter()
    await socket.send(request.SerializeToString())
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            reply = ForwardMsg.FromString(await socket.recv(decode=False))
            element = reply.delta.new_element
            if element.HasField("exception"):
                log.errors.append(f"{page} {settings}: {element.exception.message}")
            elif element.HasField("alert") and element.alert.format == Alert.ERROR:
                log.messages.append(f"{page}: {element.alert.body}".replace("\\", ""))
            elif reply.HasField("script_finished") and reply.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                break
    log.seconds.setdefault(page, []).append(time.perf_counter() - started)


def usual_request(chance: random.Random) -> tuple[str, dict[str, str]]:
    """One request in six brings data that nobody has sent before, so no cache can answer it."""
    page, roll = chance.choice(list(PAGES)), chance.random()
    if roll < 1 / 6:
        rows = (",".join(chance.sample("ABCDE", chance.randint(2, 4))) for _ in range(8))
        return page, {"data": "typed", "rows": "\n".join(rows)}
    if roll < 2 / 6:
        return page, {"data": chance.choice(LARGER)}
    if roll < 4 / 6:
        return page, {"data": chance.choice(EXAMPLES), "support": str(chance.randint(2, 3))}
    return page, {}


def huge_request(chance: random.Random) -> tuple[str, dict[str, str]]:
    """Rows of 40 items at a count of 1 hold 10^12 sets each."""
    rows = (",".join(f"i{item}" for item in chance.sample(range(60), 40)) for _ in range(8))
    return "explore", {"data": "typed", "rows": "\n".join(rows), "support": "1"}


def open_socket(url: str) -> connect:
    return connect(f"{url.replace('http', 'ws')}/_stcore/stream", max_size=None, proxy=None, ping_interval=None)


async def visitor(url: str, number: int, until: float, pause: float, log: Log, greedy: bool) -> None:
    chance = random.Random(number)
    await asyncio.sleep(chance.uniform(0, pause))
    async with open_socket(url) as socket:
        while time.monotonic() < until:
            try:
                await ask(socket, *(huge_request if greedy else usual_request)(chance), log)
            except TimeoutError:
                log.errors.append(f"visitor {number} had no answer in {PATIENCE_SECONDS} s")
                return
            await asyncio.sleep(pause * chance.uniform(0.5, 1.5) * (3 if greedy else 1))


async def memory_over(seconds: float, samples: int) -> list[float]:
    (server,) = psutil.Process().children()
    megabytes = []
    for _ in range(samples):
        await asyncio.sleep(seconds / samples)
        megabytes.append(server.memory_info().rss / 1e6)
    return megabytes


async def lesson(url: str, visitors: int, seconds: float, pause: float) -> None:
    teacher, usual, greedy = Log(), Log(), Log()
    async with open_socket(url) as socket:
        for page in PAGES:
            await ask(socket, page, {}, teacher)
    until = time.monotonic() + seconds
    async with asyncio.TaskGroup() as room:
        memory = room.create_task(memory_over(seconds, 8))
        room.create_task(visitor(url, -1, until, pause, greedy, greedy=True))
        for number in range(visitors):
            room.create_task(visitor(url, number, until, pause, usual, greedy=False))
    print(f"{visitors} visitors, a request every {pause:g} s each, for {seconds:g} s, after one visit to each page.\n")
    print("| requests | number | median s | 95th percentile s | longest s |\n| --- | --- | --- | --- | --- |")
    everything = [each for times in usual.seconds.values() for each in times]
    rows = {
        "all": everything,
        **dict(sorted(usual.seconds.items())),
        "huge, by one more": greedy.seconds.get("explore"),
    }
    for name, times in rows.items():
        if times:
            print(
                f"| {name} | {len(times)} | "
                + " | ".join(f"{t:.2f}" for t in np.percentile(times, [50, 95, 100]))
                + " |"
            )
    errors = teacher.errors + usual.errors + greedy.errors
    print(f"\nErrors: {len(errors)}. Plain refusals: {len(usual.messages)}, and {len(greedy.messages)} of the huge.")
    print("Server memory in MB, at eight even times: " + ", ".join(f"{size:.0f}" for size in memory.result()))
    for line in [*errors[:10], *sorted(set(usual.messages))[:10]]:
        print(f"- {line}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--pause", type=float, default=5, help="mean seconds between one visitor's requests")
    options = parser.parse_args()
    with serving() as url:
        asyncio.run(lesson(url, options.visitors, options.seconds, options.pause))


if __name__ == "__main__":
    main()
