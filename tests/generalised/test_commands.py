import json
import subprocess
import sys
from pathlib import Path

import pytest


def fimviz(*words):
    command = [Path(sys.executable).with_name("fimviz"), *words, "--format", "jsonl"]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        (
            ["quantitative", "example:residents", "--cuts=age=30,50", "--min-support=25%", "--min-confidence=0.75"],
            {"antecedent": ["age=[30, 50)"], "consequent": ["status=married"]},
        ),
        (
            ["constrained", "example:deli", "--where=mean(price) <= 7", "--min-count=3"],
            {"items": ["Bread", "Cheese", "Wine"], "count": 5, "lost_by_pruning": True},
        ),
        (
            ["aggregates", "example:shoppers", "--target=age", "--where=sum(price) > 50", "--min-count=20"],
            {"conditions": ["sum(price) > 50"]},
        ),
        (
            [
                "multilevel",
                "example:kiosk",
                "--min-count=80",
                "--min-count=40",
                "--min-count=20",
                "--min-confidence=.5",
            ],
            {"antecedent": ["chips"], "consequent": ["alcohol"], "predicted": True},
        ),
        (["sequences", "example:camping", "--min-count=3"], {"sequence": [["Tent"], ["Gas", "Stove"]], "count": 3}),
    ],
)
def test_each_command_finds_the_point_of_its_example(words, wanted):
    done = fimviz(*words)
    assert any(wanted.items() <= json.loads(line).items() for line in done.stdout.splitlines()), done.stderr


def test_ambiguous_dates_are_refused_with_the_option(tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("customer,date,item\n1,01/02/2024,a\n1,02/01/2024,b\n")
    done = fimviz("sequences", log, "--min-count=1")
    assert done.returncode == 1
    assert "--date-order day-first" in done.stderr
    assert '[["b"],["a"]]' in fimviz("sequences", log, "--min-count=1", "--date-order=day-first").stdout
