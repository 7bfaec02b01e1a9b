import json
import subprocess
import sys
from pathlib import Path

import pytest

from fimviz import FimvizError, Transactions, count_itemsets, mine_itemsets, open_result
from fimviz.model.types import KINDS
from tests import oracle
from tests.support import labelled

BOOKSHOP = ["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"]


@pytest.fixture
def itemsets(tmp_path):
    (tmp_path / "shop.csv").write_text("".join(",".join(row) + "\n" for row in BOOKSHOP))

    def run(words):
        command = [Path(sys.executable).with_name("fimviz"), "itemsets", *words.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)

    return run


@pytest.mark.parametrize("kind", KINDS)
def test_sizes_match_the_oracle_at_every_threshold(kind):
    for seed in range(15):
        baskets, max_len = oracle.random_baskets(seed), [None, 2][seed % 2]
        table = count_itemsets(Transactions.from_baskets(baskets), min_count=2, kind=kind, max_len=max_len)
        for count in range(2, len(baskets) + 2):
            expected = len(oracle.itemsets(baskets, count, kind, max_len=max_len))
            assert table[table["min_count"] <= count]["itemsets"].iloc[-1] == expected


def test_sets_are_counted_without_being_built():
    assert count_itemsets([[f"p{at}" for at in range(40)]] * 2, min_count=1)["itemsets"].tolist() == [2**40 - 1, 0]


@pytest.mark.parametrize("min_count", [None, 1])
def test_the_top_list_is_taken_after_the_filters(min_count):
    for seed in range(15):
        baskets = [*oracle.random_baskets(seed, items=6), "AB"]
        passing = {key: count for key, count in oracle.itemsets(baskets, 1).items() if "A" in key and "B" not in key}
        passing = {key: count for key, count in passing.items() if len(key) > 1}
        db = Transactions.from_baskets(baskets)
        top = mine_itemsets(db, min_count=min_count, top=3, require="A", exclude=["B"], min_len=2)
        assert top.counts.tolist() == sorted(passing.values(), reverse=True)[:3]
        assert labelled(top.to_counts(), db.labels).items() <= passing.items()


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({}, "No support threshold"),
        ({"min_support": 0}, "above 0"),
        ({"min_support": 0.1, "min_count": 2}, "Two support thresholds"),
        ({"min_count": 1, "kind": "open"}, "no kind 'open'"),
        ({"min_count": 1, "max_len": 0}, "--max-len"),
        ({"min_count": 1, "algorithm": "eclat"}, "no algorithm 'eclat'"),
        ({"min_count": 1, "parts": 3}, "--parts is a setting of --algorithm partition"),
        ({"min_count": 1, "algorithm": "partition", "parts": 0}, "--parts is 0"),
        ({"min_count": 1, "scheduler": "tcp://127.0.0.1:1"}, "add --algorithm partition"),
        ({"min_count": 1, "min_suport": 1}, "no option 'min_suport'"),
        ({"top": 0}, "--top"),
    ],
)
def test_a_slip_is_refused_before_the_file_is_read(tmp_path, asked, words):
    with pytest.raises(FimvizError, match=words):
        mine_itemsets(tmp_path / "absent.csv", **asked)


def test_the_command_prints_the_commonest_first_and_keeps_notes_apart(itemsets):
    done = itemsets("shop.csv --min-support 50% --kind closed")
    assert [line.split()[-2] for line in done.stdout.splitlines()] == ["count", "6", "5", "4", "4", "4", "3", "3"]
    assert "7 closed itemsets at a count of at least 3 of 6." in done.stderr


def test_the_command_prints_sizes(itemsets):
    rows = json.loads(itemsets("shop.csv --min-count 3 --sizes --format json").stdout)
    assert {row["min_count"]: row["itemsets"] for row in rows} == {3: 19, 4: 11, 5: 3, 6: 1, 7: 0}


def test_the_command_saves_a_streamed_result_whole_or_not_at_all(itemsets, tmp_path):
    assert itemsets("*.csv --min-count 3 --algorithm partition --parts 2 -o out.parquet").returncode == 0
    (tmp_path / "torn.csv").write_text('A,"C\nD\n')
    failed = itemsets("*.csv --min-count 4 --algorithm partition -o out.parquet")
    assert failed.returncode == 1
    assert "quote" in failed.stderr
    assert "Traceback" not in failed.stderr
    sets = open_result(tmp_path / "out.parquet")
    assert labelled(sets.to_counts(), sets.labels) == oracle.itemsets(BOOKSHOP, 3)
    assert len(list(tmp_path.iterdir())) == 3
