"""Milliseconds from input to paint in Chromium: the player's sweep and steps, against a plain `st.slider`.

Every time runs from the browser's stamp on a real mouse or key event until the frame that shows the change has been
drawn and the next one begins. On a 60 Hz clock no time can be much under 17 ms.
"""

import argparse
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Locator, Page

from tests.browser.driving import chromium, serving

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
    """From the middle of Apriori's film."""
    track = page.locator(".fv-player[data-ready] input[type=range]")
    track.fill(str(int(track.get_attribute("max") or 0) // 2))
    page.get_by_label("Size of a step").select_option(label="By detail")
    page.locator(".fv-picture").focus()
    return timed(page, "keydown", ".fv-controls", moves, lambda _: page.keyboard.press("ArrowRight"))


def slider(page: Page, moves: int) -> list[float]:
    """Timed from the release of the thumb, as nothing is drawn before it."""
    page.locator(".shapelayer path").first.wait_for(state="attached")
    track = page.get_by_test_id("stSlider").get_by_role("group").locator("> div").first

    def move(share: float) -> None:
        point_at(page, track, share)
        page.mouse.down()
        page.mouse.up()

    return timed(page, "pointerup", ".shapelayer", moves, move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, nargs="+", default=[5, 8, 10])
    parser.add_argument("--moves", type=int, default=15)
    arguments = parser.parse_args()
    print("| nodes | sweep: median (worst) | step: median (worst) | `st.slider`: median (worst) | slider / sweep |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    with serving(command=(*_SERVER, *_OPTIONS)) as url, chromium() as browser:
        for items in arguments.items:
            results = []
            for way in (sweep, steps, slider):
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.goto(f"{url}/?way={way.__name__}&items={items}")
                results.append(way(page, arguments.moves))
                page.close()
            cells = " | ".join(f"{statistics.median(times):.0f} ({max(times):.0f})" for times in results)
            ratio = statistics.median(results[2]) / statistics.median(results[0])
            print(f"| {2**items:,} | {cells} | {ratio:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
