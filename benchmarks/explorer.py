"""The Explore page in Chromium: from letting go of a slider to the painted page, at thresholds not seen before."""

import argparse
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.tab import Tab, open_tab
from fimviz.io.examples import available_examples
from tests.browser.driving import FIMVIZ, THUMB, address, chromium, free_port, serving

VIEWS = ("scatter", "table", "matrix", "network", "parallel", "map")
# The way that each is moved. A lower confidence gives more rules than before.
SLIDERS = {"Confidence": -1, "Support": 1, "Lift": 1, "Most items": -1}
# These start where a move changes the result.
STARTS: dict[str, dict[str, float]] = {"Lift": {"min_lift": 2}, "Most items": {"max_len": 6}}

# The page is painted at the second frame after the last change to what it shows.
_WATCH = """() => {
    const main = document.querySelector('[data-testid="stMain"]');
    const stamp = () => { window.painted = performance.now(); };
    const mark = () => requestAnimationFrame(() => requestAnimationFrame(stamp));
    // What a table keeps inside its canvas is for screen readers. It follows later, and is never painted.
    const seen = ({target}) => !(target.closest ? target : target.parentElement)?.closest("canvas");
    const observer = new MutationObserver((changes) => changes.some(seen) && mark());
    observer.observe(main, {childList: true, characterData: true, subtree: true});
    addEventListener("pointerup", (event) => { window.released = event.timeStamp; }, true);
}"""


class Workload(NamedTuple):
    name: str
    data: str
    min_count: int
    percent: int
    target_ms: int


WORKLOADS = (
    Workload("Groceries at support 0.001", "file", 10, 50, 300),
    Workload("Supermarket", "supermarket", 110, 20, 1000),
)


def release_slider(tab: Tab, label: str) -> float | None:
    """Drag the thumb by one stop, and let go before the page would follow it. None if the result stays the same."""
    x, y, step = tab.call(THUMB, label)
    before = tab.call("() => location.href")
    tab.mouse("mousePressed", x, y)
    tab.mouse("mouseMoved", x + SLIDERS[label] * step, y)
    time.sleep(0.1)
    tab.mouse("mouseReleased", x + SLIDERS[label] * step, y)
    # Watching for the end of the run would take the browser's time while it is being measured.
    time.sleep(1)
    tab.settle()
    if tab.call("() => location.href") == before:
        raise RuntimeError("The slider did not move.")
    painted: float | None = tab.call("() => window.painted > window.released ? window.painted - window.released : null")
    return painted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groceries", type=Path, nargs="?", default=Path("../shared/data/real/groceries.csv"))
    parser.add_argument("--moves", type=int, default=5)
    parser.add_argument("--views", nargs="+", choices=VIEWS, default=VIEWS)
    parser.add_argument("--slider", choices=SLIDERS, default="Confidence")
    options = parser.parse_args()
    at_hand = {"file", *(example.key for example in available_examples())}
    workloads = [workload for workload in WORKLOADS if workload.data in at_hand]
    print("| data | view | rules | median ms | longest ms | target ms |\n| --- | --- | --- | --- | --- | --- |")
    command = FIMVIZ, "app", options.groceries, "--no-browser", "--port"
    port = free_port()
    with serving(command=command) as url, chromium(f"--remote-debugging-port={port}"):
        for workload in workloads:
            for place, view in enumerate(options.views):
                # A lift bar this low hides next to nothing, and keeps one view from reusing another's cached rules.
                settings: dict[str, str | float] = {
                    "support": workload.min_count,
                    "confidence": f"{workload.percent}%",
                    "min_lift": (place + 1) / 1e3,
                    **STARTS.get(options.slider, {}),
                }
                with open_tab(port, address(url, "explore", data=workload.data, show=view, **settings)) as tab:
                    tab.call(_WATCH)
                    times = list(filter(None, (release_slider(tab, options.slider) for _ in range(options.moves))))
                    rules = tab.call("() => document.querySelector('.st-key-headline').innerText.split(' ')[0]")
                cells = workload.name, view, rules, f"{median(times):.0f}", f"{max(times):.0f}", workload.target_ms
                print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
