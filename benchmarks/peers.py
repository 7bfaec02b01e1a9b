"""fimviz against rusket, pyfim and mlxtend, side by side. Linux only."""

import argparse
import json
import math
import statistics
import subprocess
import sys
import venv
from pathlib import Path
from typing import NamedTuple

from benchmarks.workloads import GENERATED, PUBLIC, ROOT, SCRATCH, Workload

PACKAGES = ["mlxtend", "prefixspan", "pyarrow", "pyfim", "rusket", "scipy"]
# The likeliest winner comes first, so that the others can be stopped early.
PEERS = {
    "frequent": ["rusket.fpgrowth", "rusket.eclat", "pyfim.fpgrowth", "pyfim.eclat", "mlxtend.fpgrowth"],
    "closed": ["pyfim.fpgrowth", "pyfim.eclat"],
    "maximal": ["pyfim.fpgrowth", "pyfim.eclat", "mlxtend.fpmax"],
    # pyfim gives one-item consequents only.
    "rules": ["rusket.fpgrowth", "mlxtend.fpgrowth"],
}
_FIRST_PATIENCE = 120


class Outcome(NamedTuple):
    seconds: float
    megabytes: float
    rows: int
    digest: int


def peer_python() -> Path:
    """The interpreter of the peers' own environment, which is made on first use."""
    folder = SCRATCH / "peers"
    python, ready = folder / "bin" / "python", folder / "ready"
    if not ready.exists():
        venv.create(folder, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PACKAGES], check=True)
        ready.touch()
    return python


def contend(python: Path, tool: str, workload: Workload, patience: int) -> Outcome | None:
    """None if the first run takes over `patience` seconds, or the tool fails."""
    command = [str(python), "-m", "benchmarks.contender", tool, json.dumps(workload), str(patience)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode > 0:
        print(f"{tool} failed on {workload.title}: {done.stderr.splitlines()[-1]}", file=sys.stderr)
    return None if done.returncode else Outcome(**json.loads(done.stdout))


def fastest_peer(workload: Workload) -> tuple[str, Outcome]:
    outcomes: dict[str, Outcome] = {}
    patience = _FIRST_PATIENCE
    for tool in PEERS[workload.kind]:
        if outcome := contend(peer_python(), tool, workload, patience):
            outcomes[tool] = outcome
            patience = min(patience, math.ceil(1.5 * outcome.seconds))
    return min(outcomes.items(), key=lambda entry: entry[1].seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generated", action="store_true", help="generated data of other shapes, not the FIMI files")
    parser.add_argument("--only", default="", help="the workloads whose title holds this text")
    options = parser.parse_args()

    print("| workload | results | fimviz, s | fastest peer | its time, s | ratio | peak MB, fimviz | peak MB, peer |")
    print("| --- | ---: | ---: | --- | ---: | ---: | ---: | ---: |")
    ratios = []
    for workload in GENERATED if options.generated else PUBLIC:
        if options.only not in workload.title:
            continue
        if not workload.path.exists():
            sys.exit(f"{workload.path} is absent; set FIMVIZ_DATA to the folder that holds benchmark/{workload.file}.")
        ours = contend(Path(sys.executable), "fimviz", workload, _FIRST_PATIENCE)
        tool, theirs = fastest_peer(workload)
        if not ours or (ours.rows, ours.digest) != (theirs.rows, theirs.digest):
            sys.exit(f"The results differ on {workload.title}: fimviz {ours}, {tool} {theirs}.")
        ratios.append(theirs.seconds / ours.seconds)
        print(
            f"| {workload.title} | {ours.rows:,} | {ours.seconds:.3f} | {tool} | {theirs.seconds:.3f} "
            f"| {ratios[-1]:.1f} | {ours.megabytes:.0f} | {theirs.megabytes:.0f} |",
            flush=True,
        )
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}; least {min(ratios):.1f}.")


if __name__ == "__main__":
    main()
