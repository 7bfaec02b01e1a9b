"""Sequential patterns on SPMF's SIGN data, against PyPI's prefixspan in the peers' environment.

    python -m benchmarks.sequences [--min-count 183] [--repeats 5]

Both sides are timed from sequences in memory to the full list of patterns, after one run to warm up.
"""

import argparse
import json
import subprocess
import timeit

import fimviz
from benchmarks.peers import peer_python
from benchmarks.workloads import DATA

_PEER = """
import json, sys, timeit
from prefixspan import PrefixSpan
sequences, min_count, repeats = json.load(sys.stdin)
mine = lambda: PrefixSpan(sequences).frequent(min_count)
print(json.dumps([mine(), min(timeit.repeat(mine, number=1, repeat=repeats))]))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--min-count", type=int, default=183)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()

    db = fimviz.read_sequences(DATA / "spmf" / "SIGN.txt")
    # The peer knows only elements of one item, which is all that SIGN has.
    request = [[[item for (item,) in sequence] for sequence in db.lists], options.min_count, options.repeats]
    reply = subprocess.run(
        [peer_python(), "-c", _PEER], input=json.dumps(request), stdout=subprocess.PIPE, text=True, check=True
    )
    found, peer_seconds = json.loads(reply.stdout)
    expected = {tuple((item,) for item in pattern): count for count, pattern in found}
    if fimviz.mine_sequences(db, min_count=options.min_count).to_counts() != expected:
        raise SystemExit("The two miners disagree.")

    def seconds(threads: int | None) -> float:
        def mine() -> object:
            return fimviz.mine_sequences(db, min_count=options.min_count, threads=threads).to_arrow()

        return min(timeit.repeat(mine, number=1, repeat=options.repeats))

    print(f"SIGN at count {options.min_count}: {len(expected):,} patterns, equal on both sides.\n")
    print("| miner | seconds | times faster |\n| --- | ---: | ---: |")
    for name, taken in ("prefixspan", peer_seconds), ("fimviz, one thread", seconds(1)), ("fimviz", seconds(None)):
        print(f"| {name} | {taken:.3f} | {peer_seconds / taken:.1f} |")


if __name__ == "__main__":
    main()
