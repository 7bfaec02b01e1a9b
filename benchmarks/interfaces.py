"""What surrounds a warm search: reading the file, a cold command, compiling, filtering, writing and stopping."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.workloads import PUBLIC, Workload
from fimviz import count_itemsets, mine_itemsets, mine_rules, read_transactions
from fimviz.engine.family import Family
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
    """From Ctrl-C, three seconds into a search that takes about a minute, to the end of the process."""
    words = [FIMVIZ, "itemsets", CHESS.path, "--min-count", "10", "--kind", "maximal"]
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
    family = Family(sets)
    yield f"linking {len(sets):,} sets for filtering, once", seconds(lambda: family.best_superset_counts, runs=1)
    for kind in KINDS:
        yield f"filtering them to a higher threshold: {kind}", seconds(partial(family.at, CHESS.min_count + 2, kind), 7)
    for suffix in ("csv", "jsonl", "parquet"):
        yield f"writing them as {suffix}", seconds(partial(write_table, sets.to_arrow(), folder / f"sets.{suffix}"))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("| workload | Python, from the file, s | cold command to Parquet, s |\n| --- | ---: | ---: |")
        for workload in PUBLIC:
            python = seconds(partial(from_file, workload))
            cold = seconds(partial(cold_command, workload, folder / "result.parquet"), runs=1)
            print(f"| {workload.title} | {python:.2f} | {cold:.2f} |", flush=True)
        print(f"\n| on {CHESS.title} | s |\n| --- | ---: |")
        for step, taken in steps(folder):
            print(f"| {step} | {taken:.3f} |", flush=True)


if __name__ == "__main__":
    main()
