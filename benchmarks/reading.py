"""Reading a generated till log, against pandas.read_csv on the same file: time and peak memory.

    python -m benchmarks.reading [--lines 1000000 10000000] [--repeats 3]

Each run is a fresh process, timed after its imports. pandas only parses the cells; fimviz also finds the layout,
leaves out the returns and builds the baskets. It needs Linux or macOS, and about 80 bytes of free disk for each line.
"""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pandas as pd

from fimviz import read_transactions

PRODUCTS, CUSTOMERS, MEAN_SIZE, RETURNS = 4000, 50_000, 10, 0.02
COUNTRIES = np.array(["United Kingdom", "France", "Germany", "Österreich"])
# Every column, and the least that a log can have.
SHAPES = {"8 columns": slice(None), "2 columns": slice(0, 2)}


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    size: tuple[int, int] | None


def generate(path: Path, lines: int, columns: slice) -> tuple[int, int]:
    """Writes the log, with Windows line ends and some quoted names, and counts its baskets and items."""
    random = np.random.default_rng(0)
    basket = np.cumsum(random.random(lines) < 1 / MEAN_SIZE)
    product = (PRODUCTS * random.random(lines) ** 3).astype(int)
    customer = random.integers(CUSTOMERS, size=basket[-1] + 1)[basket]
    minutes = pd.date_range("2024-01-01", "2025-01-01", freq="min").strftime("%Y-%m-%d %H:%M")
    names = [f"Product {number}{', large' * (number % 20 == 0)}" for number in range(PRODUCTS)]
    log = pd.DataFrame(
        {
            "InvoiceNo": 500_000 + basket,
            "Description": pd.Categorical.from_codes(product, pd.Index(names)),
            "StockCode": 20_000 + product,
            "Quantity": random.integers(1, 13, lines) * np.where(random.random(lines) < RETURNS, -1, 1),
            "InvoiceDate": pd.Categorical.from_codes(basket * len(minutes) // (basket[-1] + 1), minutes),
            "UnitPrice": (50 + product % 900) / 100,
            "CustomerID": customer,
            "Country": COUNTRIES[customer % len(COUNTRIES)],
        }
    ).iloc[:, columns]
    log.to_csv(path, index=False, lineterminator="\r\n")
    bought = log[log["Quantity"] > 0] if "Quantity" in log else log
    return bought["InvoiceNo"].nunique(), bought["Description"].nunique()


def with_pandas(path: Path) -> None:
    pd.read_csv(path)


def with_fimviz(path: Path) -> tuple[int, int]:
    db = read_transactions(path)
    return db.total, len(db.labels)


def measure(read: Callable[[Path], tuple[int, int] | None], path: Path) -> Run:
    started = time.perf_counter()
    size = read(path)
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(seconds, peak, size)


def in_fresh_process[Result](function: Callable[..., Result], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--lines", type=int, nargs="+", default=[1_000_000, 10_000_000])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    print("| log | lines | file MB | pandas s | fimviz s | ratio | pandas peak MB | fimviz peak MB |")
    print("| --- |" + " ---: |" * 7)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "log.csv"
        for shape, columns in SHAPES.items():
            for lines in options.lines:
                size = in_fresh_process(generate, path, lines, columns)
                peer, own = (
                    min(in_fresh_process(measure, read, path) for _ in range(options.repeats))
                    for read in (with_pandas, with_fimviz)
                )
                if own.size != size:
                    sys.exit(f"fimviz read {own.size} baskets and items, but the log has {size}.")
                print(
                    f"| {shape} | {lines:,} | {path.stat().st_size / 1e6:,.0f} | {peer.seconds:.2f} "
                    f"| {own.seconds:.2f} | {own.seconds / peer.seconds:.2f} "
                    f"| {peer.peak_bytes / 1e6:,.0f} | {own.peak_bytes / 1e6:,.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
