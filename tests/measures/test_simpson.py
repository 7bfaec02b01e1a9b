import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fimviz
from fimviz.analysis.simpson.adjustment import adjusted_interval
from fimviz.analysis.simpson.examples import CASES
from fimviz.analysis.simpson.mix import sweep_mix
from fimviz.analysis.simpson.strata import item_columns
from fimviz.analysis.simpson.stratified import Stratified, group_rates
from fimviz.analysis.simpson.trials import telling_splits
from fimviz.io.examples import load_example
from fimviz.model.transactions import Transactions
from tests import oracle
from tests.support import public_data

CELLS = (("x", "y"), ("x",), ("y",), ())


def stratified(*strata):
    return Stratified("x", "y", "z", tuple(map(str, range(len(strata)))), np.array(strata))


def published(key):
    return stratified(*CASES[key].strata.values())


def frequency_table(strata):
    rows = [
        (name, "x" if "x" in cell else "other", "yes" if "y" in cell else "no", count)
        for name, counts in strata.items()
        for cell, count in zip(CELLS, counts, strict=True)
    ]
    return pd.DataFrame(rows, columns=["stratum", "group", "outcome", "Freq"])


def run(*words):
    command = [Path(sys.executable).with_name("fimviz"), *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize(
    ("key", "verdict", "against", "rates"),
    [
        ("hdtv", "reversal", 2, (99 / 180, 54 / 120)),
        ("kidney", "reversal", 2, (273 / 350, 289 / 350)),
        ("berkeley", "partial", 4, (1198 / 2691, 557 / 1835)),
    ],
)
def test_published_cases(key, verdict, against, rates):
    found = fimviz.simpson(frequency_table(CASES[key].strata), "group=x", "outcome=yes", "stratum")
    assert (found.verdict, found.against.sum(), group_rates(found.pooled)) == (verdict, against, rates)


def test_berkeley_has_the_known_mantel_haenszel_statistics():
    found = published("berkeley")
    assert (found.odds_ratio, found.adjusted_odds_ratio) == pytest.approx((1.84108, 0.904697), rel=1e-5)
    assert adjusted_interval(found.tables) == pytest.approx((0.7719074, 1.0603298))
    assert found.to_dict()["adjusted_p"] == pytest.approx(0.2169, abs=1e-4)
    assert "4 of 6 strata point the other way: the odds ratio of 1.84 becomes 0.905" in found.sentence


@pytest.mark.parametrize(
    ("strata", "verdict"),
    [
        ([(1, 9, 4, 30), (98, 72, 50, 36), (3, 1, 0, 0)], "reversal"),
        ([(1, 9, 4, 30), (98, 72, 50, 36), (1, 1, 2, 2)], "partial"),
        ([(5, 1, 1, 5), (1, 5, 5, 1)], "consistent"),
        ([(5, 1, 0, 0), (0, 0, 1, 5)], "consistent"),
        ([(5, 1, 0, 0)], "consistent"),
    ],
    ids=["one group absent", "a tie is not against", "pooled tie", "nothing to compare", "one group only"],
)
def test_verdicts_at_the_edges(strata, verdict):
    assert stratified(*strata).to_dict()["verdict"] == verdict


@pytest.mark.parametrize("seed", range(10))
def test_tables_by_an_item_equal_brute_force(seed):
    baskets = [*oracle.random_baskets(seed, rows=25, items=4), "ABCD", "A"]
    weights = random.Random(seed).choices(range(1, 9), k=len(baskets))
    wanted = np.zeros((2, 2, 2), int)
    for basket, weight in zip(map(set, baskets), weights, strict=True):
        wanted[int("D" not in basket), int(not basket >= {"A", "B"}), int("C" not in basket)] += weight
    found = fimviz.simpson(Transactions.from_baskets(baskets, weights), "A,B", "C", "D")
    assert (found.strata, found.cells.tolist()) == (("with D", "without D"), wanted.reshape(2, 4).tolist())


def test_numbered_strata_are_not_binned_and_blanks_are_a_stratum():
    strata = {number: (number, 2, 3, 4) for number in range(1, 16)} | {None: (1, 1, 1, 1)}
    found = fimviz.simpson(frequency_table(strata), "group=x", "outcome=yes", "STRATUM")
    assert found.strata == (*map(str, range(1, 16)), "(missing)")
    assert found.cells.tolist() == [list(cells) for cells in strata.values()]


def test_a_till_log_splits_by_a_column_that_is_no_item():
    lines = [(1, "tea", "UK"), (1, "milk", "UK"), (2, "tea", "Peru"), (3, "milk", "UK"), (3, "jam", "UK")]
    log = pd.DataFrame(lines, columns=["invoice", "item", "country"])
    found = fimviz.simpson(fimviz.read_transactions(log, id="invoice", item="item"), "tea", "milk", "country")
    assert (found.strata, found.cells.tolist()) == (("Peru", "UK"), [[0, 1, 0, 0], [1, 0, 1, 0]])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("Gender=Male", "Admit=Admitted", "Dep"), "did you mean 'Dept'"),
        (("Gender=Male", "Admit=Admitted", "Gender"), "part of the rule"),
        (("Gender=Male", "Gender=Male", "Dept"), "both sides"),
        (([], "Admit=Admitted", "Dept"), "each side"),
    ],
)
def test_bad_questions_are_refused(arguments, words):
    with pytest.raises(fimviz.FimvizError, match=words):
        fimviz.simpson(load_example("berkeley"), *arguments)


@pytest.mark.parametrize(
    "data",
    [
        *map(published, CASES),
        stratified((8, 2, 14, 6), (3, 7, 4, 16)),
        stratified((8, 2, 9, 9), (1, 9, 1, 1), (2, 2, 0, 0)),
    ],
)
def test_the_mix_holds_rates_and_sizes_and_moves_the_pooled_table(data):
    sweep = sweep_mix(data)
    assert sweep.mixes[sweep.observed] is data
    for mix in sweep.mixes:
        assert mix.cells.min() >= 0
        np.testing.assert_allclose(group_rates(mix.tables), group_rates(data.tables))
        np.testing.assert_allclose([*mix.tables.n, mix.pooled.a], [*data.tables.n, data.pooled.a])
    assert {np.sign(mix.pooled.cross).item() for mix in sweep.mixes} >= {-1, 1}


@pytest.mark.parametrize("key", ["hdtv", "kidney"])
def test_an_even_mix_has_no_paradox(key):
    sweep = sweep_mix(published(key))
    assert sweep.mixes[sweep.even].verdict == "consistent"


def test_berkeleys_department_is_found_unaided():
    db = load_example("berkeley")
    (found,) = fimviz.find_reversals(db).best
    assert (found.name, found.evidence) == ("Gender=Male → Admit=Admitted, by Dept", "vanishes")
    assert telling_splits(db, found.x, found.y, lambda share: None) == ["Dept"]


def noisy_baskets(seed, planted):
    """Thirty independent items, beside one reversal if it is `planted`."""
    chance = np.random.default_rng(seed)
    z = chance.random(6_000) < 0.5
    x = chance.random(len(z)) < (np.where(z, 0.8, 0.2) if planted else 0.5)
    y = chance.random(len(z)) < np.where(z, 0.8, 0.3) - (0.12 * x if planted else 0)
    noise = {f"noise {at}": chance.random(len(z)) < 0.4 / (1 + at) for at in range(30)}
    return fimviz.read_transactions(pd.DataFrame({"x": x, "y": y, "z": z, **noise}))


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_reversal_is_found_and_chance_flips_are_not(seed):
    assert fimviz.find_reversals(noisy_baskets(seed, planted=False)).to_pandas().empty
    for pairs in (False, True):
        (found,) = fimviz.find_reversals(noisy_baskets(seed, planted=True), pairs=pairs).best
        assert (found.name, found.counts.verdict, found.evidence) == ("x → y, by z", "reversal", "reverses")


def test_tiny_strata_make_no_finding():
    table = frequency_table({f"s{at}": (12, 2, 1, 0) if at % 2 else (0, 1, 2, 12) for at in range(40)})
    assert fimviz.simpson(table, "group=x", "outcome=yes", "stratum").verdict == "reversal"
    assert not len(fimviz.find_reversals(table))


def test_adult_findings_are_ranked_distinct_and_true():
    db = fimviz.read_transactions(public_data("real/adult.data"))
    found = fimviz.find_reversals(db)
    assert len(found) == len({each.name for each in found.best}) == 20 < found.found
    assert [each.strength for each in found.best] == sorted((each.strength for each in found.best), reverse=True)
    assert all((each.counts.odds_ratio - 1) * (each.counts.adjusted_odds_ratio - 1) < 0 for each in found.best)
    narrowed = fimviz.find_reversals(db, consequent="Salary=>50K")
    assert {each.counts.y for each in narrowed.best} == {"Salary=>50K"}


def test_the_commands(tmp_path):
    path = tmp_path / "stones.csv"
    frequency_table(CASES["kidney"].strata).to_csv(path, index=False)
    rule = ("simpson", path, "--antecedent", "group=x", "--consequent", "outcome=yes", "--by", "stratum")
    record = json.loads(run(*rule, "--format", "json").stdout)
    assert (record["verdict"], [row["f11"] for row in record["strata"]]) == ("reversal", [192, 81])
    assert "every stratum points the other way" in run(*rule).stdout
    path.write_text(frequency_table(CASES["berkeley"].strata).to_csv(index=False))
    assert json.loads(run("simpson", path, "--format", "jsonl").stdout)["by"] == "stratum"
    measures = json.loads(run("measures", "--table", "2,0,1,0", "--format", "json").stdout)
    assert (measures["confidence"], measures["conviction"]) == (1, None)


def test_items_that_share_a_row_are_no_column():
    db = Transactions.from_baskets([["size=S", "tag=new", "tag=sale"], ["size=M", "tag=new", "tea"]])
    assert item_columns(db) == {"size": db.itemset(["size=M", "size=S"])}
