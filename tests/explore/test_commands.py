"""The command, and the lines that the page offers for copying."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import fimviz
from fimviz.analysis.settings import Settings
from fimviz.cli.main import build_cli
from fimviz.io.writing import table_bytes
from fimviz.results.frames import to_frame
from fimviz.ui.explore.ground import itemsets_of, rules_of
from fimviz.ui.explore.recipe import Recipe, exported_table
from tests.explore.reference import random_problem

BOOKSHOP = "example:bookshop"
AWKWARD = dict(zip("ABCDE", ["it's $HOME", "salt, coarse", "-x `id`", 'a "b" -> c', "牛乳"], strict=True))


def run(*words):
    build_cli(words[0])(list(words), standalone_mode=False)


@pytest.mark.parametrize("sort", ["lift", "conviction", None])
@pytest.mark.parametrize("seed", range(12))
def test_the_export_the_python_lines_and_the_command_agree(seed, sort, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    baskets, weights, keywords = random_problem(seed)
    rows = [
        [AWKWARD[item] for item in basket] for basket, times in zip(baskets, weights, strict=True) for _ in range(times)
    ]
    pd.DataFrame({"items": rows}).to_parquet("-my data.parquet")
    db = fimviz.read_transactions("-my data.parquet")
    keywords = {
        name: [AWKWARD[item] for item in value] if isinstance(value, list) else value
        for name, value in keywords.items()
    }
    settings = Settings.read(db.labels, **keywords)
    on_page = rules_of(db, settings) if sort else itemsets_of(db, settings)
    recipe = Recipe("-my data.parquet", db.labels, settings if sort else settings.for_itemsets(), sort, ["phi"])
    exported = exported_table(on_page, recipe, "csv")

    run(*shlex.split(recipe.command())[1:])
    assert Path(f"{recipe.noun}.csv").read_bytes() == table_bytes(exported, "csv")
    exec(recipe.python(), names := {})
    pd.testing.assert_frame_equal(names["table"].map(str), to_frame(exported).map(str))


def test_measures_and_order(capsys):
    run("rules", BOOKSHOP, "--min-count", "4", "--measure", "phi,jaccard", "--sort", "leverage", "--format", "jsonl")
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert list(rows[0])[-3:] == ["phi", "jaccard", "leverage"]
    assert [row["leverage"] for row in rows] == sorted((row["leverage"] for row in rows), reverse=True)


def test_saved_rules_are_filtered_again(tmp_path):
    saved = str(tmp_path / "rules.parquet")
    run("rules", BOOKSHOP, "--min-count", "3", "--min-confidence", "0.5", "-o", saved)
    again, direct = (fimviz.mine_rules(source, min_count=4, min_confidence=0.5) for source in (saved, BOOKSHOP))
    assert again.to_arrow().to_pylist() == direct.to_arrow().to_pylist()


def test_explain_as_text_and_as_json(capsys):
    run("explain", BOOKSHOP, "A,D", "--min-count", "3")
    assert capsys.readouterr().out.splitlines()[-1] == "To bring it back, change the minimum count from 3 to 2."
    run("explain", BOOKSHOP, "W -> D", "--min-count", "3", "--format", "json")
    answer = json.loads(capsys.readouterr().out)
    assert (answer["status"], answer["count"], answer["remedy"]) == ("unconfident", 3, {"min_confidence": "0.6"})


def test_explaining_does_not_load_the_engine():
    script = (
        f"import sys, fimviz; fimviz.explain({BOOKSHOP!r}, 'A -> D', min_count=3); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
