"""Streaming partition on generated baskets: time, peak memory, and the gain from a second worker.

Each run is a fresh `fimviz itemsets` command, so its time includes starting up. It needs Linux or macOS, and about
60 bytes of free disk for each basket.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyarrow as pa

from fimviz import Itemsets, open_result
from fimviz.io.synthetic import synthetic_baskets
from fimviz.io.writing import write_table

FILE_BASKETS = 500_000
ITEMS, PATTERNS, MEAN_SIZE = 1000, 200, 6
SUPPORT = "0.1%"


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    answer: dict[tuple[int, ...], int]


def generate(folder: Path, baskets: int, start: int) -> None:
    db = synthetic_baskets(min(FILE_BASKETS, baskets - start), ITEMS, PATTERNS, MEAN_SIZE, part=start)
    write_table(pa.table({"items": db.rows.to_arrow(db.labels)}), folder / f"baskets-{start}.parquet")


def mine(folder: Path, workers: int) -> Run:
    result = folder.with_suffix(".parquet")
    options = f"--algorithm partition --min-support {SUPPORT} --threads {workers} -o".split()
    command = [str(Path(sys.executable).with_name("fimviz")), "itemsets", str(folder), *options, str(result)]
    started = time.perf_counter()
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(process.communicate()[1])
    sets = open_result(result)
    assert isinstance(sets, Itemsets)
    return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), sets.to_counts())


def measure(folder: Path, baskets: int) -> list[Run]:
    folder.mkdir()
    # In other processes, since a command's peak memory starts from that of its parent.
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(generate, folder, baskets), range(0, baskets, FILE_BASKETS)))
    runs = [mine(folder, workers) for workers in (1, 2)]
    shutil.rmtree(folder)
    if runs[0].answer != runs[1].answer:
        sys.exit("One worker and two gave different answers.")
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baskets", type=int, nargs="*", default=[5_000_000, 50_000_000])
    sizes = parser.parse_args().baskets
    print(f"Synthetic baskets of about {MEAN_SIZE} of {ITEMS:,} items, in Parquet files, at support {SUPPORT}.\n")
    print("| baskets | itemsets | workers | seconds | seconds per million | peak memory | gain |")
    print("| ---: | ---: | ---: | ---: | ---: | ---: | ---: |")
    with TemporaryDirectory() as scratch:
        measure(Path(scratch, "compile"), 50_000)
        for baskets in sizes:
            runs = measure(Path(scratch, str(baskets)), baskets)
            for workers, run in enumerate(runs, 1):
                times = f"{run.seconds:.1f} | {run.seconds / baskets * 1e6:.2f}"
                rest = f"{run.peak_bytes / 1e9:.2f} GB | {runs[0].seconds / run.seconds:.2f}x"
                print(f"| {baskets:,} | {len(run.answer):,} | {workers} | {times} | {rest} |", flush=True)


if __name__ == "__main__":
    main()
