"""Times of the measures, the search for correlated sets, and the search for reversals."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import fimviz
from benchmarks.workloads import DATA
from fimviz.measures.catalogue import MEASURES, find_measure
from fimviz.measures.contingency import Contingency
from fimviz.model.types import Ints

Job = tuple[str, Callable[[], str]]


def random_counts(tables: int, most: int) -> tuple[Ints, ...]:
    table = Contingency.from_rows(np.random.default_rng(0).integers(1, most, (tables, 4)))
    return table.both, table.left, table.right, table.total


def measured(keys: list[str], counts: tuple[Ints, ...]) -> str:
    table = Contingency.from_counts(*counts)
    return f"{sum(find_measure(key).of(table).size for key in keys):,} values"


def correlated(db: fimviz.Transactions, min_support: str) -> str:
    found = fimviz.mine_correlated(db, min_support=min_support)
    return f"{len(found):,} sets of {found.candidates:,} candidates"


def reversals(*options: str) -> str:
    command = [str(Path(sys.executable).with_name("fimviz")), "simpson", str(DATA / "real" / "adult.data"), *options]
    done = subprocess.run([*command, "--top", "1000", "--format", "jsonl"], capture_output=True, check=True)
    return f"{len(done.stdout.splitlines()):,} findings"


def jobs(rules: int) -> Iterator[Job]:
    common, every = ["support", "confidence", "lift"], [measure.key for measure in MEASURES]
    yield (
        f"Support, confidence and lift of {30 * rules:,} tables",
        partial(measured, common, random_counts(30 * rules, 3_000)),
    )
    yield f"All {len(every)} measures of {rules:,} tables", partial(measured, every, random_counts(rules, 3_000))
    for most in (3_000, 3_000_000_000):
        title = f"Fisher's p of {rules:,} tables, cells up to {most:,}"
        yield title, partial(measured, ["fisher_p"], random_counts(rules, most))
    groceries = fimviz.read_transactions(DATA / "real" / "groceries.csv")
    for support in ("1%", "0.5%"):
        yield f"Correlated sets of Groceries at {support}", partial(correlated, groceries, support)
    yield "`fimviz simpson adult.data`, with start-up and reading", reversals
    yield "`fimviz simpson adult.data --pairs`, likewise", partial(reversals, "--pairs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=100_000, help="How many synthetic tables to measure.")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print("| job | result | median seconds |\n| --- | --- | ---: |")
    for title, job in jobs(options.rules):
        seconds = []
        for _ in range(options.runs):
            started = time.perf_counter()
            result = job()
            seconds.append(time.perf_counter() - started)
        print(f"| {title} | {result} | {np.median(seconds):.3f} |", flush=True)


if __name__ == "__main__":
    main()
