"""Times one tool on one workload, in a process of its own, and prints the outcome as JSON.

The peers run this in their own environment, where fimviz is not installed.
"""

import gzip
import json
import resource
import signal
import statistics
import sys
import time
from collections.abc import Callable
from importlib import import_module
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks.workloads import Workload

RUNS = 7
SECONDS_OF_RUNS = 3


class Entry(NamedTuple):
    """`mine` is what is timed. `columns` gives the lists of items and the counts in its result."""

    mine: Callable[[], Any]
    columns: Callable[[Any], tuple[list[Any], Any]]


def fimviz_entry(_function: str, workload: Workload) -> Entry:
    fimviz = import_module("fimviz")
    db = fimviz.read_transactions(workload.path)
    if workload.kind == "rules":
        return Entry(
            lambda: fimviz.mine_rules(
                db, min_count=workload.min_count, min_confidence=workload.min_confidence
            ).to_pandas(),
            lambda frame: ([frame["antecedent"], frame["consequent"]], frame["count"]),
        )
    return Entry(
        lambda: fimviz.mine_itemsets(db, min_count=workload.min_count, kind=workload.kind).to_pandas(),
        lambda frame: ([frame["items"]], frame["count"]),
    )


def pyfim_entry(function: str, workload: Workload) -> Entry:
    miner = getattr(import_module("fim"), function)
    # pyfim leaves out the sets that every row holds, unless one row is empty.
    rows = [*_read_rows(workload), []]
    return Entry(
        lambda: miner(
            rows, target={"frequent": "s", "closed": "c", "maximal": "m"}[workload.kind], supp=-workload.min_count
        ),
        lambda found: ([[itemset for itemset, _ in found]], [count for _, count in found]),
    )


def frame_entry(package: str, function: str, workload: Workload) -> Entry:
    """rusket and mlxtend, which share an interface."""
    module = import_module(package)
    rows = _read_rows(workload)
    items = np.fromiter(chain.from_iterable(rows), np.int32)
    offsets = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    total = len(rows)
    del rows
    matrix = import_module("scipy.sparse").csr_matrix((np.ones(len(items), bool), items, offsets))
    names = [str(item) for item in range(matrix.shape[1])]
    prepared = matrix if package == "rusket" else pd.DataFrame(matrix.toarray(), columns=names)
    labelling = {"column_names": names} if package == "rusket" else {}
    # Half a row below, so that rounding cannot drop a set that is exactly at the threshold.
    support = (workload.min_count - 0.5) / total

    def mine() -> Any:
        sets = getattr(module, function)(prepared, min_support=support, use_colnames=True, **labelling)
        if workload.kind != "rules":
            return sets
        threshold, measures = workload.min_confidence - 1e-12, ["support", "confidence", "lift"]
        return module.association_rules(sets, total, min_threshold=threshold, return_metrics=measures)

    sides = ["antecedents", "consequents"] if workload.kind == "rules" else ["itemsets"]
    return Entry(mine, lambda frame: ([frame[side] for side in sides], (frame["support"] * total).round()))


def _read_rows(workload: Workload) -> list[list[int]]:
    content = workload.path.read_bytes()
    lines = (gzip.decompress(content) if workload.file.endswith(".gz") else content).splitlines()
    return [sorted(set(map(int, line.split()))) for line in lines if line.strip()]


def _scrambled(values: Any) -> Any:
    return pd.util.hash_array(np.asarray(values, np.uint64))


def digest(sides: list[Any], counts: Any) -> int:
    """The same for equal results, in any order of rows and of items."""
    rows = _scrambled(np.asarray(counts, np.int64))
    for side in sides:
        in_arrow = isinstance(getattr(side, "dtype", None), pd.ArrowDtype)
        lists = (
            pa.chunked_array(side.array.__arrow_array__()).combine_chunks() if in_arrow else pa.array(map(list, side))
        )
        labels = lists.flatten().dictionary_encode()
        hashes = _scrambled(labels.dictionary.cast(pa.int64()).to_numpy() + 1)[labels.indices.to_numpy()]
        rows = _scrambled(rows + np.add.reduceat(hashes, lists.offsets.to_numpy()[:-1]))
    return int(rows.sum())


def main(tool: str, workload: Workload, patience: int) -> None:
    package, _, function = tool.partition(".")
    if package == "fimviz":
        entry = fimviz_entry(function, workload)
    elif package == "pyfim":
        entry = pyfim_entry(function, workload)
    else:
        entry = frame_entry("mlxtend.frequent_patterns" if package == "mlxtend" else package, function, workload)

    signal.alarm(patience)
    result = entry.mine()
    signal.alarm(0)
    peak_megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    seconds: list[float] = []
    while len(seconds) < RUNS and sum(seconds) < SECONDS_OF_RUNS:
        del result
        start = time.perf_counter()
        result = entry.mine()
        seconds.append(time.perf_counter() - start)
    outcome = {"seconds": statistics.median(seconds), "megabytes": peak_megabytes, "rows": len(result)}
    print(json.dumps({**outcome, "digest": digest(*entry.columns(result))}))


if __name__ == "__main__":
    main(sys.argv[1], Workload(*json.loads(sys.argv[2])), int(sys.argv[3]))
