"""From the command to the first picture: a new server and an empty browser cache each time."""

import argparse
import time
from statistics import median

from tests.browser.driving import chromium, serving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    starts, paints = [], []
    with chromium() as browser:
        for _ in range(parser.parse_args().runs):
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            typed = time.perf_counter()
            with serving() as url:
                up = time.perf_counter()
                page.goto(url, wait_until="commit")
                page.wait_for_function("document.querySelector('.fv-player .js-plotly-plot text')", timeout=120_000)
                starts.append(up - typed)
                paints.append(time.perf_counter() - up)
                page.close()
    print("| from | to | median s | longest s |\n| --- | --- | --- | --- |")
    print(f"| `fimviz app` | the server listens | {median(starts):.2f} | {max(starts):.2f} |")
    print(f"| the server listens | the lattice is drawn | {median(paints):.2f} | {max(paints):.2f} |")


if __name__ == "__main__":
    main()
