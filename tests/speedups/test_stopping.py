"""A streaming run that is cut short leaves no scratch file, and the earlier output as it was."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="These are POSIX signals and limits.")

RUN = """
import os, resource, signal, pyarrow.parquet
from fimviz.analysis.streaming.stores import DiskStore
from fimviz.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
{mishap}
main()
"""
FULL_DISK = "signal.signal(signal.SIGXFSZ, signal.SIG_IGN); resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))"


def signalled(method, name):
    return f"{method} = lambda *_, **__: signal.raise_signal(signal.{name})"


@pytest.mark.parametrize(
    ("mishap", "status", "words"),
    [
        (signalled("DiskStore.map", "SIGINT"), 130, "Read 1,200 transactions"),
        (signalled("DiskStore.map", "SIGKILL"), -getattr(signal, "SIGKILL", 0), "Read 1,200 transactions"),
        (signalled("pyarrow.parquet.ParquetWriter.write_table", "SIGTERM"), 143, "Read 1,200 transactions"),
        (FULL_DISK, 1, "Cannot write scratch files"),
    ],
    ids=["interrupted", "killed", "ended while writing", "out of room"],
)
def test_nothing_is_left_behind(tmp_path, mishap, status, words):
    data, elsewhere = tmp_path / "data", tmp_path / "elsewhere"
    data.mkdir()
    elsewhere.mkdir()
    for day in "12":
        (data / f"{day}.csv").write_text("tea,jam\nbread\ntea,salt,jam\n" * 200)
    output = elsewhere / "sets.parquet"
    output.write_text("earlier")
    # -B, or the limit on file sizes would cut cached bytecode short.
    python = [sys.executable, "-B", "-c", RUN.format(mishap=mishap)]
    command = [*python, "itemsets", data, "--min-count", "100", "-o", output]
    run = subprocess.run(command, env=os.environ | {"TMPDIR": str(elsewhere)}, capture_output=True, text=True)
    assert (run.returncode, words in run.stderr, "Traceback" in run.stderr) == (status, True, False), run.stderr
    assert {file.name: file.read_text() for file in elsewhere.iterdir()} == {"sets.parquet": "earlier"}
