"""Milliseconds from input to paint in Chromium: the support drag against a plain `st.slider`, and each lesson page.

Every time runs from the browser's stamp on a real mouse or key event until the frame that shows the change has been
drawn and the next one begins.
"""

import argparse
import statistics
import sys
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page

from tests.browser.driving import PATIENCE_SECONDS, address, chromium, serving

Settings = dict[str, str | int | list[str]]

_EXAMPLES: dict[str, tuple[str, Settings]] = {
    "Apriori": ("apriori", {}),
    "Hash tree": ("hash-tree", {}),
    "CHARM": ("charm", {}),
    "Rule lattice, steps": ("rule-lattice", {"view": "steps"}),
    "Rule lattice, slider": ("rule-lattice", {}),
}
_SERVER = (sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("frames_app.py")))
_OPTIONS = ("--server.headless", "true", "--server.port")
_STOPWATCH = """([trigger, watched]) => {
    window.times = [];
    let began = null;
    document.addEventListener(trigger, (event) => (began = event.timeStamp), true);
    new MutationObserver((changes) => {
        if (began === null || !changes.some(({ target }) => target.closest?.(watched))) return;
        const start = began;
        began = null;
        requestAnimationFrame(() => requestAnimationFrame(() => times.push(performance.now() - start)));
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def timed(page: Page, trigger: str, watched: str, moves: int, move: Callable[[float], None]) -> list[float]:
    """`move` gets the share of the way. The first move is a warm-up."""
    page.wait_for_timeout(1500)
    page.evaluate(_STOPWATCH, [trigger, watched])
    for done in range(1, moves + 2):
        move(done / (moves + 2))
        page.wait_for_function(f"times.length >= {done}", polling=20)
        page.wait_for_timeout(60)
    times: list[float] = page.evaluate("times")
    return times[1:]


def point_at(page: Page, track: Locator, share: float) -> None:
    box = track.bounding_box()
    assert box
    page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)


def sweep(page: Page, moves: int) -> list[float]:
    """The thumb is dragged from end to end and never released."""
    track = page.locator(".fv-player[data-ready] input[type=range]")
    point_at(page, track, 0.005)
    page.mouse.down()
    return timed(page, "pointermove", ".fv-controls", moves, lambda share: point_at(page, track, share))


def steps(page: Page, moves: int) -> list[float]:
    """The smallest steps, back and forth from the middle of the film."""
    track = page.locator(".fv-player[data-ready] input[type=range]")
    track.fill(str(int(track.get_attribute("max") or 0) // 2))
    track.focus()
    keys = cycle(["ArrowRight"] * 4 + ["ArrowLeft"] * 4)
    return timed(page, "keydown", ".fv-controls", moves, lambda _: page.keyboard.press(next(keys)))


def slider(page: Page, moves: int) -> list[float]:
    """Timed from the release of the thumb, as nothing is drawn before it."""
    page.locator(".shapelayer path").first.wait_for(state="attached")
    track = page.get_by_test_id("stSlider").get_by_role("group").locator("> div").first

    def move(share: float) -> None:
        point_at(page, track, share)
        page.mouse.down()
        page.mouse.up()

    return timed(page, "pointerup", ".shapelayer", moves, move)


def large_lessons() -> dict[str, tuple[str, Settings]]:
    """Each lesson on 8 items, all of whose 255 sets are frequent; the hash tree has the 70 sets of four."""
    letters = "ABCDEFGH"
    rows = "\n".join([",".join(letters), *(",".join(letters.replace(letter, "")) for letter in letters)])
    data: Settings = {"rows": rows, "support": 1, "items": list(letters)}
    rules: Settings = {**data, "itemset": list(letters), "confidence": "0.2"}
    return {
        "Apriori, 255 nodes": ("apriori", data),
        "Hash tree, 70 candidates": ("hash-tree", {**data, "source": "level", "level": 4}),
        "CHARM, 255 nodes": ("charm", data),
        "Rule lattice, 254 rules, steps": ("rule-lattice", {**rules, "view": "steps"}),
        "Rule lattice, 254 rules, slider": ("rule-lattice", rules),
    }


def measured(browser: Browser, url: str, way: Callable[[Page, int], list[float]], moves: int) -> list[float]:
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(url)
        return way(page, moves)


def cell(times: list[float]) -> str:
    return f"{statistics.median(times):.0f} ({max(times):.0f})"


def compare_with_a_slider(browser: Browser, item_counts: list[int], moves: int) -> None:
    print("| nodes | player: median (worst) | `st.slider`: median (worst) | ratio |\n| ---: | ---: | ---: | ---: |")
    with serving(command=(*_SERVER, *_OPTIONS)) as url:
        for items in item_counts:
            ours, plain = (
                measured(browser, f"{url}/?way={way.__name__}&items={items}", way, moves) for way in (sweep, slider)
            )
            ratio = statistics.median(plain) / statistics.median(ours)
            print(f"| {2**items:,} | {cell(ours)} | {cell(plain)} | {ratio:.1f}× |", flush=True)


def time_the_pages(browser: Browser, moves: int) -> None:
    print("\n| page | median (worst) |\n| --- | ---: |")
    with serving() as url:
        for title, (name, settings) in (_EXAMPLES | large_lessons()).items():
            way = sweep if title.endswith("slider") else steps
            print(f"| {title} | {cell(measured(browser, address(url, name, **settings), way, moves))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, nargs="+", default=[5, 8, 10])
    parser.add_argument("--moves", type=int, default=15)
    arguments = parser.parse_args()
    with chromium() as browser:
        compare_with_a_slider(browser, arguments.items, arguments.moves)
        time_the_pages(browser, arguments.moves)


if __name__ == "__main__":
    main()
