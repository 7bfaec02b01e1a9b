"""What surrounds a warm search: reading the file, a cold command, compiling, filtering, writing and stopping."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.workloads import PUBLIC, Workload
from fimviz import count_itemsets, mine_itemsets, mine_rules, read_transactions
from fimviz.io.writing import write_table
from fimviz.model.types import KINDS

FIMVIZ = Path(sys.executable).with_name("fimviz")
CHESS = PUBLIC[0]


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command(*words: object, **environment: str) -> None:
    subprocess.run(list(map(str, words)), check=True, capture_output=True, env=os.environ | environment)


def from_file(workload: Workload) -> object:
    if workload.kind == "rules":
        return mine_rules(
            workload.path, min_count=workload.min_count, min_confidence=workload.min_confidence
        ).to_pandas()
    kind = next(kind for kind in KINDS if kind == workload.kind)
    return mine_itemsets(workload.path, min_count=workload.min_count, kind=kind).to_pandas()


def cold_command(workload: Workload, target: Path, **environment: str) -> None:
    is_rules = workload.kind == "rules"
    options = ["--min-confidence", workload.min_confidence] if is_rules else ["--kind", workload.kind]
    verb = "rules" if is_rules else "itemsets"
    command(FIMVIZ, verb, workload.path, "--min-count", workload.min_count, *options, "-o", target, **environment)


def time_to_stop() -> float:
    """From Ctrl-C, three seconds into a long search, to the end of the process."""
    words = [FIMVIZ, "itemsets", CHESS.path, "--min-count", "100", "--kind", "maximal"]
    # A job in the background ignores the signal, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as search:
        time.sleep(3)
        search.send_signal(signal.SIGINT)
        return seconds(search.wait, runs=1)


def steps(folder: Path) -> Iterator[tuple[str, float]]:
    yield "`fimviz --help`", seconds(partial(command, FIMVIZ, "--help"), runs=5)
    first_ever = partial(cold_command, CHESS, folder / "first.parquet", NUMBA_CACHE_DIR=str(folder / "first"))
    yield "the first command ever, which compiles what it needs", seconds(first_ever, runs=1)
    warm_up = partial(command, sys.executable, "-m", "fimviz.engine.warmup", NUMBA_CACHE_DIR=str(folder / "all"))
    yield "compiling every kernel", seconds(warm_up, runs=1)
    yield "stopping after Ctrl-C", time_to_stop()

    db = read_transactions(CHESS.path)
    sets = mine_itemsets(db, min_count=CHESS.min_count)
    yield "the number of sets at every threshold", seconds(partial(count_itemsets, db, min_count=CHESS.min_count))
    higher = partial(mine_itemsets, sets, min_count=CHESS.min_count + 2)
    yield f"linking {len(sets):,} sets, at the first filter by kind", seconds(partial(higher, kind="closed"), runs=1)
    for kind in KINDS:
        yield f"filtering them to a higher threshold: {kind}", seconds(partial(higher, kind=kind), runs=7)
    for suffix in ("csv", "jsonl", "parquet"):
        yield f"writing them as {suffix}", seconds(partial(write_table, sets.to_arrow(), folder / f"sets.{suffix}"))


def with_weights(workload: Workload) -> tuple[int, float]:
    """The sets and seconds when each row stands for up to two million, at the same share of the total."""
    db = read_transactions(workload.path)
    heavy = replace(db, weights=np.random.default_rng(0).integers(1, 2_000_000, len(db)))
    mine = partial(mine_itemsets, heavy, min_support=Fraction(workload.min_count, db.total))
    return len(mine()), seconds(lambda: mine().to_pandas(), runs=7)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("| workload | Python, from the file, s | cold command to Parquet, s |\n| --- | ---: | ---: |")
        for workload in PUBLIC:
            python = seconds(partial(from_file, workload))
            cold = seconds(partial(cold_command, workload, folder / "result.parquet"), runs=1)
            print(f"| {workload.title} | {python:.2f} | {cold:.2f} |", flush=True)
        print("\n| with heavy weights | results | s |\n| --- | ---: | ---: |")
        for workload in PUBLIC[0], PUBLIC[4]:
            print("| {} | {:,} | {:.3f} |".format(workload.title, *with_weights(workload)), flush=True)
        print(f"\n| on {CHESS.title} | s |\n| --- | ---: |")
        for step, taken in steps(folder):
            print(f"| {step} | {taken:.3f} |", flush=True)


if __name__ == "__main__":
    main()
