"""The command as a whole: its help, its slips, and the core results in each format."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

from fimviz.cli.main import COMMANDS
from tests import oracle

FIMVIZ = Path(sys.executable).with_name("fimviz")
BOOKSHOP = ["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"]


def fimviz(words, **given):
    return subprocess.run([FIMVIZ, *words.split()], capture_output=True, text=True, timeout=300, **given)


def test_the_help_names_every_command_and_loads_no_heavy_library():
    script = (
        "import atexit, sys; from fimviz.cli.main import main; sys.argv = ['fimviz', '--help'];"
        "atexit.register(lambda: print(sorted({'numba', 'pandas', 'pyarrow', 'streamlit'} & {*sys.modules}))); main()"
    )
    lines = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.splitlines()
    assert set(COMMANDS) <= {line.split()[0] for line in lines if line.strip()}
    assert lines[-1] == "[]"


def test_public_signatures_can_be_read_without_dask():
    script = (
        "import inspect, sys, fimviz; sys.modules['distributed'] = None;"
        "public = [getattr(fimviz, name) for name in fimviz.__all__];"
        "print(*map(inspect.signature, filter(inspect.isfunction, public)))"
    )
    assert "scheduler" in subprocess.check_output([sys.executable, "-c", script], text=True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("itemset", "Did you mean 'itemsets'"),
        ("itemsets", "FILE"),
        ("itemsets example:bookshop", "--min-support"),
        ("itemsets example:bookshop --min-count many", "--min-count"),
        ("itemsets example:bookshop --min-support 2", "2"),
        ("rules absent.csv --min-count 2", "absent.csv"),
        ("--prot 8600", "--port"),
    ],
)
def test_a_slip_gets_one_line_and_no_result(words, cause):
    done = fimviz(words)
    assert (done.returncode > 0, done.stdout) == (True, "")
    (line,) = done.stderr.splitlines()
    assert cause in line


def test_baskets_on_standard_input_give_the_oracles_sets_in_each_format():
    text = "\n".join(map(" ".join, BOOKSHOP))
    expected = oracle.itemsets(BOOKSHOP, 3, "closed")
    asked = "itemsets - --min-support 50% --kind closed --format"
    records = json.loads(fimviz(f"{asked} json", input=text).stdout)
    assert {frozenset(record["items"]): record["count"] for record in records} == expected
    rows = list(csv.DictReader(fimviz(f"{asked} csv", input=text).stdout.splitlines()))
    assert sorted(int(row["count"]) for row in rows) == sorted(expected.values())


def test_a_trace_names_the_options_that_it_does_not_use():
    run = fimviz("trace charm example:bookshop --min-count 3 --order support --modulus 5 --min-confidence 0.5")
    assert run.returncode == 0
    assert "makes no use of --modulus or --min-confidence." in run.stderr
