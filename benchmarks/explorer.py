"""The Explore page in Chromium: from letting go of a slider to the painted page, at thresholds not seen before."""

import argparse
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page

from fimviz.io.examples import available_examples
from tests.browser.driving import FIMVIZ, address, chromium, serving, settle, thumb_of

VIEWS = ("scatter", "table", "matrix", "network", "parallel", "map")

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


def release_slider(page: Page, pixels: int) -> float:
    """Drag the confidence a little to the left, so that there are more rules than before."""
    x, y = thumb_of(page.get_by_role("slider", name="Confidence threshold"))
    before = page.url
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - pixels, y, steps=2)
    page.wait_for_timeout(100)
    page.mouse.up()
    # Watching for the end of the run would take the browser's time while it is being measured.
    page.wait_for_timeout(1000)
    page.wait_for_url(lambda url: url != before, wait_until="commit")
    settle(page)
    return float(page.evaluate("window.painted - window.released"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groceries", type=Path, nargs="?", default=Path("../shared/data/real/groceries.csv"))
    parser.add_argument("--moves", type=int, default=5)
    parser.add_argument("--views", nargs="+", choices=VIEWS, default=VIEWS)
    options = parser.parse_args()
    at_hand = {"file", *(example.key for example in available_examples())}
    workloads = [workload for workload in WORKLOADS if workload.data in at_hand]
    print("| data | view | rules | median ms | longest ms | target ms |\n| --- | --- | --- | --- | --- | --- |")
    command = FIMVIZ, "app", options.groceries, "--no-browser", "--port"
    with serving(command=command) as url, chromium() as browser:
        for workload in workloads:
            for place, view in enumerate(options.views):
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                # A lift bar this low hides next to nothing, and keeps one view from reusing another's cached rules.
                settings: dict[str, str | float] = {
                    "support": workload.min_count,
                    "confidence": f"{workload.percent}%",
                    "min_lift": (place + 1) / 1e3,
                }
                page.goto(address(url, "explore", data=workload.data, show=view, **settings))
                settle(page)
                page.evaluate(_WATCH)
                times = [release_slider(page, 3) for _ in range(options.moves)]
                rules = page.locator(".st-key-headline").inner_text().removesuffix(" rules")
                cells = workload.name, view, rules, f"{median(times):.0f}", f"{max(times):.0f}", workload.target_ms
                print(f"| {' | '.join(map(str, cells))} |", flush=True)
                page.close()


if __name__ == "__main__":
    main()
